//! The fonts installed on the machine. They are first listed when the bundled ones fall short.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use fontdb::{Database, FaceInfo, Query, Source, Style, Weight};
use rustc_hash::{FxHashMap, FxHashSet};
use skrifa::MetadataProvider;

use super::file::{Bytes, FontFile};
use super::font::Cut;

/// Families that sit well beside a sans-serif, by the start of their names. They are tried first, in this order.
#[rustfmt::skip]
const PREFERRED: &[&str] = &[
    "Noto Sans Thai", "Loma", "Thonburi", "Leelawadee", "Noto Sans CJK", "PingFang", "Hiragino Sans",
    "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "DejaVu Sans", "Segoe UI", "Noto Sans",
];

struct Installed {
    database: Database,
    /// One face of each file, best first, with the sorted characters it has once they have been asked for.
    stand_ins: Vec<(FaceInfo, OnceLock<Vec<u32>>)>,
    in_use: Mutex<FxHashMap<PathBuf, Bytes>>,
}

static INSTALLED: LazyLock<Installed> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database.faces().collect();
    faces.sort_by_cached_key(|face| {
        let rank = PREFERRED.iter().position(|name| family_of(face).starts_with(name)).unwrap_or(PREFERRED.len());
        (rank, face.style != Style::Normal, face.weight.0.abs_diff(Cut::REGULAR), face.index, family_of(face))
    });
    let mut paths = FxHashSet::default();
    faces.retain(|face| paths.insert(path_of(face)));
    let stand_ins = faces.into_iter().map(|face| (face.clone(), OnceLock::new())).collect();
    Installed { database, stand_ins, in_use: Mutex::default() }
});

/// The files of those that any canvas has drawn with.
pub fn installed_fonts_in_use() -> Vec<PathBuf> {
    let in_use = LazyLock::get(&INSTALLED).and_then(|installed| installed.in_use.lock().ok());
    in_use.iter().flat_map(|files| files.keys().cloned()).collect()
}

/// The installed family called `name`, in the system's spelling.
pub(super) fn family(name: &str) -> Option<&'static str> {
    let mut names = INSTALLED.database.faces().flat_map(|face| &face.families).map(|family| family.0.as_str());
    names.find(|known| known.eq_ignore_ascii_case(name))
}

/// The member of `family` that is nearest to `cut`.
pub(super) fn file_of(family: &str, cut: Cut) -> Option<FontFile> {
    let id = INSTALLED.database.query(&Query {
        families: &[fontdb::Family::Name(family)],
        weight: Weight(cut.weight),
        style: if cut.italic { Style::Italic } else { Style::Normal },
        ..Query::default()
    })?;
    keep(INSTALLED.database.face(id)?)
}

/// A font that has all of `cluster`, or failing that its first character.
pub(super) fn file_covering(cluster: &str, cut: Cut) -> Option<FontFile> {
    let first = &cluster[..cluster.chars().next()?.len_utf8()];
    [cluster, first].into_iter().find_map(|wanted| {
        let (face, _) = INSTALLED.stand_ins.iter().find(|(face, characters)| {
            let characters = characters.get_or_init(|| characters_of(face).unwrap_or_default());
            wanted.chars().all(|character| characters.binary_search(&character.into()).is_ok())
        })?;
        let has_all = |file: &FontFile| {
            file.tables().is_some_and(|tables| wanted.chars().all(|it| tables.charmap().map(it).is_some()))
        };
        file_of(family_of(face), cut).filter(has_all).or_else(|| keep(face))
    })
}

fn characters_of(face: &FaceInfo) -> Option<Vec<u32>> {
    let file = read(face)?;
    let mappings = file.tables()?.charmap().mappings();
    let mut characters: Vec<_> = mappings.filter(|(_, id)| id.to_u32() != 0).map(|(character, _)| character).collect();
    characters.sort_unstable();
    Some(characters)
}

fn read(face: &FaceInfo) -> Option<FontFile> {
    let path = path_of(face)?;
    let kept = INSTALLED.in_use.lock().ok()?.get(path).cloned();
    let bytes = kept.or_else(|| Some(Arc::new(std::fs::read(path).ok()?)))?;
    Some(FontFile { bytes, index: face.index }).filter(FontFile::is_usable)
}

/// Reads a face's file once for all canvases.
fn keep(face: &FaceInfo) -> Option<FontFile> {
    let file = read(face)?;
    INSTALLED.in_use.lock().ok()?.insert(path_of(face)?.clone(), Arc::clone(&file.bytes));
    Some(file)
}

fn family_of(face: &FaceInfo) -> &str {
    face.families.first().map_or("", |family| &family.0)
}

fn path_of(face: &FaceInfo) -> Option<&PathBuf> {
    match &face.source {
        Source::File(path) => Some(path),
        Source::Binary(_) => None,
    }
}
