//! Looking into a sketch's values, and changing them.
