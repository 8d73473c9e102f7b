//! Writes a sketch as a web page, and the gallery and the reference as a site. `page_host` is what runs in them.

mod contents;
mod packing;
mod page;
mod runtime;
mod site;

pub use contents::Contents;
pub use page::{Page, PageSettings, is_page};
pub use runtime::Runtime;
pub use site::{Example, write_site};
