//! Lasting settings.
