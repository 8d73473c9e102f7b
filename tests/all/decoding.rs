//! Image files as cameras and editors save them.
