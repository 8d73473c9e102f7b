//! `sketch import`: versions.
