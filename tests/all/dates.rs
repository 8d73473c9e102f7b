//! `Date`.
