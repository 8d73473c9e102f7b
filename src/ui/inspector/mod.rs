//! A sketch's values, as a tree.
