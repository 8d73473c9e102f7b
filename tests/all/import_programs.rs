//! `sketch import`: programs.
