//! The gallery of bundled sketches.
