//! The canvas at any size of window.
