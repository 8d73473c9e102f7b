//! Reads an SVG file that may come from anyone.
//!
//! usvg copies whatever is referred to, so a small file can ask for any amount of time and memory. Each stage is
//! therefore weighed before it is begun: the text, then the style sheets and the references.

mod error;
mod expansion;
mod size;
mod styles;
mod text;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use crate::canvas::text::BundledFonts;
pub use error::SvgError;
use expansion::{Budget, MAX_DEPTH};

/// How deeply SVG files may be embedded in each other.
const MAX_EMBEDDING: u32 = 4;

pub(super) struct Loaded {
    pub tree: Tree,
    /// Roughly the tree's memory.
    pub bytes: usize,
    pub linked_file: Option<String>,
}

pub(super) fn load(file: &[u8]) -> Result<Loaded, SvgError> {
    let loader = Loader::default();
    let tree = loader.parse(file)?;
    match loader.embedded_error.into_inner() {
        Some(error) => Err(SvgError::Embedded(Box::new(error))),
        None => Ok(Loaded { tree, bytes: loader.budget.spent(), linked_file: loader.linked_file.into_inner() }),
    }
}

/// What a file shares with those that are embedded in it.
#[derive(Default)]
struct Loader {
    budget: Budget,
    embedding: AtomicU32,
    embedded_error: OnceLock<SvgError>,
    linked_file: OnceLock<String>,
}

impl Loader {
    fn parse(&self, file: &[u8]) -> Result<Tree, SvgError> {
        let source = text::decode(file)?;
        self.budget.spend(source.len() as f64).ok_or(SvgError::TooLong)?;
        let xml = text::parse(&source, &self.budget)?;
        expansion::check(&xml, &self.budget)?;
        let sized = size::with_natural_size(&xml)?;
        drop(xml);
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| self.embedded(data)),
            resolve_string: Box::new(|link, _, _| {
                self.linked_file.get_or_init(|| link.chars().take(100).collect());
                None
            }),
        };
        let options = Options { font_size: size::FONT_SIZE as f32, max_depth: 2 * MAX_DEPTH, ..Options::default() };
        Tree::from_str(&sized, &options, &Resolvers { image_href, font: &BundledFonts }).map_err(|_| SvgError::Unusable)
    }

    /// Like a browser, this goes by what the data is and not by the type that it claims.
    fn embedded(&self, data: Arc<Vec<u8>>) -> Option<ImageKind> {
        match image::guess_format(&data) {
            Ok(image::ImageFormat::Png) => Some(ImageKind::PNG(data)),
            Ok(image::ImageFormat::Jpeg) => Some(ImageKind::JPEG(data)),
            Ok(image::ImageFormat::Gif) => Some(ImageKind::GIF(data)),
            Ok(image::ImageFormat::WebP) => Some(ImageKind::WEBP(data)),
            Ok(_) => None,
            Err(_) if data.is_empty() || self.embedded_error.get().is_some() => None,
            Err(_) => {
                let has_room = self.embedding.fetch_add(1, Relaxed) < MAX_EMBEDDING;
                let tree = if has_room { self.parse(&data) } else { Err(SvgError::TooDeep { line: 1 }) };
                self.embedding.fetch_sub(1, Relaxed);
                tree.map(ImageKind::SVG).map_err(|error| self.embedded_error.set(error)).ok()
            }
        }
    }
}
