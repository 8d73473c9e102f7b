//! Drawing.
pub struct Canvas;
