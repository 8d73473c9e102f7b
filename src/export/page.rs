//! Sheets of paper.

#[derive(Clone, Copy)]
pub struct Page;
