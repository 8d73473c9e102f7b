//! Random edits and rewinds, compared with a fresh run.
