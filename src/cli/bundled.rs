//! The sketches inside the binary: every `.rhai` file and every folder in `sketches/`.
//!
//! Each opens with the line `// Topic: A summary.`

use std::path::Path;

use include_dir::{Dir, DirEntry, File, include_dir};

use crate::files::MAIN_FILE;
use crate::script::Origin;
use crate::ui::gallery::Card;

static SKETCHES: Dir = include_dir!("$CARGO_MANIFEST_DIR/sketches");
static THUMBNAILS: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/gallery");

pub struct Bundled {
    pub name: &'static str,
    /// The main one first. Paths are from `sketches/`.
    pub(super) files: Vec<&'static File<'static>>,
}

/// Sorted by topic, then by name.
pub fn bundled() -> Vec<Bundled> {
    let mut sketches: Vec<_> = SKETCHES.entries().iter().filter_map(Bundled::of).collect();
    sketches.sort_by_key(|sketch| (sketch.topic(), sketch.name));
    sketches
}

fn add_files(entry: &'static DirEntry, files: &mut Vec<&'static File<'static>>) {
    files.extend(entry.as_file());
    entry.children().iter().for_each(|child| add_files(child, files));
}

impl Bundled {
    fn of(entry: &'static DirEntry) -> Option<Self> {
        let path = entry.path();
        let main = if entry.as_dir().is_some() { path.join(MAIN_FILE) } else { path.with_extension("rhai") };
        let mut files = Vec::new();
        add_files(entry, &mut files);
        files.sort_by_key(|file| file.path() != main);
        (files.first()?.path() == main).then_some(Self { name: path.file_stem()?.to_str()?, files })
    }

    /// `.rhai` may be left off.
    pub fn named(name: &Path) -> Option<Self> {
        let name = name.to_str()?;
        bundled().into_iter().find(|sketch| sketch.name == name.strip_suffix(".rhai").unwrap_or(name))
    }

    fn heading(&self) -> (&'static str, &'static str) {
        let line = self.files[0].contents_utf8().and_then(|text| text.lines().next()?.strip_prefix("//"));
        let line = line.unwrap_or_default().trim();
        line.split_once(": ").unwrap_or(("", line))
    }

    pub fn topic(&self) -> &'static str {
        self.heading().0
    }

    pub fn summary(&self) -> &'static str {
        self.heading().1
    }

    pub fn card(&self) -> Card {
        let thumbnail = THUMBNAILS.get_file(format!("{}.png", self.name)).map_or(&[][..], File::contents);
        Card { name: self.name, topic: self.topic(), summary: self.summary(), thumbnail }
    }

    pub fn origin(&self) -> Origin {
        let texts =
            self.files.iter().filter_map(|file| Some((file.path().to_str()?.to_owned(), file.contents_utf8()?)));
        Origin::Bundled { name: self.name.to_owned(), files: texts.collect() }
    }
}
