//! The controls that a sketch makes.
