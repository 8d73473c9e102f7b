//! Decides which files go in a page: those that the sketch uses, and none from outside its folder unasked.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use crate::api::FileRules;
use crate::canvas::BundledFont;
use crate::diagnostic::{Checked, Diagnostic, Place};
use crate::files::{disk, is_hidden, read_bytes, read_text};
use crate::script::{MAX_FILE_BYTES, Mentions, Origin, Tweaks, files_of};

/// A browser holds a page as one string, and that has a limit of about 500 MB.
const MAX_ASSET_BYTES: u64 = 200_000_000;

/// Names are as the sketch gives them, from its folder.
#[derive(Default)]
pub struct Contents {
    pub name: String,
    /// The main one first.
    pub scripts: Vec<(String, String)>,
    pub assets: BTreeMap<String, Vec<u8>>,
    pub warnings: Vec<Diagnostic>,
}

/// The sketch's folder, and what the user has asked for besides.
struct Reach {
    folder: PathBuf,
    /// The real path of each file.
    asked: BTreeSet<PathBuf>,
}

impl Contents {
    /// `loaded` is what a run of the sketch has tried to load. `asked` are files and folders that the user has named.
    pub fn gather(origin: &Origin, tweaks: &Tweaks, loaded: &[PathBuf], asked: &[PathBuf]) -> Checked<Self> {
        let (main, mut contents) = (origin.main_file(), Self { name: origin.title(), ..Self::default() });
        // An exercise may be handed out with a mistake in it.
        let mentions = Mentions::of(origin, tweaks).or_else(|error| {
            let read = |path: PathBuf| Some((path.display().to_string(), read_text(&path, MAX_FILE_BYTES).ok()?));
            let scripts: Vec<_> = files_of(origin).into_iter().filter_map(read).collect();
            let message = "While the code cannot be read, the files that it loads are not known.";
            contents.warn(None, message.to_owned(), "Add each with --embed FILE.");
            if scripts.is_empty() { Err(error) } else { Ok(Mentions { scripts, ..Mentions::default() }) }
        })?;
        let asked: Vec<_> = asked.iter().map(|path| files_under(path)).collect::<Checked<Vec<_>>>()?.concat();
        let reach = Reach {
            folder: origin.folder().unwrap_or_else(|| ".".into()),
            asked: asked.iter().map(|path| disk::real_path(path)).collect(),
        };
        for (index, (path, text)) in mentions.scripts.iter().enumerate() {
            if index > 0 && origin.file().is_some() {
                reach.check(path.as_ref(), None)?;
            }
            contents.scripts.push((name_from(main.parent().unwrap_or(&main), path.as_ref()), text.clone()));
        }
        let mut wanted = contents.wanted(&mentions, &reach, loaded)?;
        wanted.extend(asked.iter().map(|path| (name_from(&reach.folder, &reach.relative(path)), path.clone())));
        wanted.retain(|name, _| contents.scripts.iter().all(|script| script.0 != *name));
        contents.read(wanted).map(|()| contents)
    }

    /// The paths of the files that the sketch loads or may load, by their names.
    fn wanted(&mut self, mentions: &Mentions, reach: &Reach, loaded: &[PathBuf]) -> Checked<BTreeMap<String, PathBuf>> {
        let path_of = |name: &str| reach.folder.join(name.replace('\\', "/"));
        let (mut wanted, mut paths) = (BTreeMap::new(), Vec::new());
        for (place, name) in &mentions.loads {
            match name.as_deref().map(|name| (name_from("".as_ref(), name.replace('\\', "/").as_ref()), path_of(name)))
            {
                Some((name, path)) if path.is_file() => {
                    _ = wanted.insert(name, reach.check(&path, Some(place)).map(|()| path)?)
                }
                Some((name, _)) => {
                    let message = format!("There is no file {name}, so the page lacks it.");
                    self.warn(Some(place), message, "That does no harm if the sketch saves it first.");
                }
                None => self.warn(
                    Some(place),
                    "This file's name is only known when the sketch runs.".to_owned(),
                    "If the list below lacks a file that it may load, add that with --embed FILE or --embed FOLDER.",
                ),
            }
        }
        for path in loaded.iter().filter(|path| path.is_file()) {
            paths.push(reach.check(path, None).map(|()| path.clone())?);
        }
        if mentions.loads.iter().any(|load| load.1.is_none()) {
            let named = mentions.strings.iter().map(|name| path_of(name));
            paths.extend(named.filter(|path| reach.check(path, None).is_ok() && path.is_file()));
        }
        wanted.extend(paths.into_iter().map(|path| (name_from(&reach.folder, &path), path)));
        Ok(wanted)
    }

    fn read(&mut self, paths: BTreeMap<String, PathBuf>) -> Checked<()> {
        let bytes: u64 = paths.values().flat_map(|path| path.metadata()).map(|file| file.len()).sum();
        if bytes > MAX_ASSET_BYTES {
            let [has, most] = [bytes, MAX_ASSET_BYTES].map(|bytes| bytes.div_ceil(1_000_000));
            return Err(Diagnostic::error(format!(
                "The sketch's files take {has} MB, and a page holds at most {most} MB."
            ))
            .into());
        }
        for (name, path) in paths {
            self.assets.insert(name, read_bytes(&path, MAX_ASSET_BYTES).map_err(|error| unreadable(&path, &error))?);
        }
        Ok(())
    }

    fn warn(&mut self, place: Option<&Place>, message: String, hint: &str) {
        self.warnings.push(Diagnostic::error(message).at(place.cloned()).hint(hint).into_warning());
    }

    /// The bundled fonts that the sketch may use.
    pub fn fonts(&self) -> BTreeSet<BundledFont> {
        let data = self.assets.values().filter_map(|bytes| str::from_utf8(bytes).ok());
        let texts = self.scripts.iter().map(|script| &*script.1).chain(data);
        BundledFont::named_by(texts.flat_map(|text| text.split(|it: char| !it.is_ascii_alphabetic())))
    }
}

impl Reach {
    /// Refuses a file that is hidden or outside the folder, wherever links put it, unless it was asked for.
    fn check(&self, path: &Path, place: Option<&Place>) -> Checked<()> {
        if FileRules::default().check_text(&self.folder, path).is_ok() || self.asked.contains(&disk::real_path(path)) {
            return Ok(());
        }
        let path = path.strip_prefix(".").unwrap_or(path).display();
        let message =
            format!("{path} is hidden or outside the sketch's folder, so it goes in the page only if you ask.");
        let hint = "Anyone who gets the page can read it. If that is fine, name the file or its folder after --embed.";
        Err(Diagnostic::error(message).at(place.cloned()).hint(hint).into())
    }

    /// The way to a file from the sketch's folder.
    fn relative(&self, path: &Path) -> PathBuf {
        let folder = disk::real_path(&self.folder);
        // A link keeps its own name.
        let file = disk::real_path(path.parent().unwrap_or(path)).join(path.file_name().unwrap_or_default());
        let way = folder.ancestors().enumerate().find_map(|(ups, common)| Some((ups, file.strip_prefix(common).ok()?)));
        way.map_or(file.clone(), |(ups, rest)| self.folder.join("../".repeat(ups)).join(rest))
    }
}

/// `path` is `folder` and then a name, or else is absolute.
fn name_from(folder: &Path, path: &Path) -> String {
    let name = path.strip_prefix(folder).unwrap_or(path).components().filter(|part| *part != Component::CurDir);
    name.collect::<PathBuf>().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The file itself, or those in a folder and below. Hidden files, links and other pages in a folder are left out.
fn files_under(path: &Path) -> Checked<Vec<PathBuf>> {
    let (mut files, mut waiting) = (Vec::new(), vec![path.to_owned()]);
    while let Some(path) = waiting.pop() {
        if !path.metadata().map_err(|error| unreadable(&path, &error))?.is_dir() {
            files.push(path);
            continue;
        }
        let entries = path.read_dir().map_err(|error| unreadable(&path, &error))?.flatten();
        let visible = entries.filter(|entry| !is_hidden(&entry.file_name()));
        waiting.extend(visible.map(|entry| entry.path()).filter(|path| !path.is_symlink() && !super::is_page(path)));
    }
    Ok(files)
}

fn unreadable(path: &Path, error: &std::io::Error) -> Box<Diagnostic> {
    Diagnostic::error(format!("{} cannot be read: {error}.", path.display())).into()
}
