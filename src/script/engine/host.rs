//! Calls the functions that the host program has added.
