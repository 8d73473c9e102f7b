//! `sketch import`: pages.
