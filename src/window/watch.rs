//! Notices when a sketch's files are saved.
//!
//! What counts is that a file's content has changed, so each save is seen once, however the editor makes it.
//! The system's events only say when to look, and a slow poll covers the drives that send none.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::files::read_bytes;
use crate::player::{Link, Request};
use crate::runtime::Assets;
use crate::script::{Origin, files_of};

const POLL: Duration = Duration::from_millis(250);
/// A file is taken as saved when it has stayed the same for this long.
const SETTLING: Duration = Duration::from_millis(8);
/// Editors empty or remove a file on the way to saving it, so that has to last longer to be believed.
const SETTLING_WHEN_GONE: Duration = Duration::from_millis(400);
/// How often loaded files are looked at. Large ones are written in pieces, so two looks have to agree.
const ASSET_POLL: Duration = Duration::from_millis(80);
const MAX_FILE_BYTES: u64 = 16_000_000;

/// Each file with its content, which is empty if it cannot be read.
type Contents = Vec<(PathBuf, Vec<u8>)>;

struct Watch {
    origin: Origin,
    contents: Contents,
    nudge: SyncSender<()>,
    nudged: Receiver<()>,
    folders: BTreeSet<PathBuf>,
    watcher: Option<RecommendedWatcher>,
}

/// Asks for a reload after every save until the link is closed.
pub fn spawn(origin: Origin, link: Arc<Link>) {
    let contents = read(files_of(&origin));
    if contents.is_empty() {
        return;
    }
    _ = crate::room::deep_thread().spawn(move || {
        let (nudge, nudged) = sync_channel(1);
        let mut watch = Watch { origin, contents, nudge, nudged, folders: BTreeSet::new(), watcher: None };
        while !link.is_closed() {
            watch.follow_folders();
            watch.wait_for_save(&link);
            // Read before the player does, so that a save in between is seen as another.
            watch.contents = read(files_of(&watch.origin));
            link.request(Request::Reload);
        }
    });
}

/// Tells the player whenever a file that the sketch loaded has changed and come to rest.
pub fn spawn_for_assets(assets: Arc<Assets>, link: Arc<Link>) {
    std::thread::spawn(move || {
        let (mut seen, mut since) = (Vec::new(), Instant::now());
        while !link.is_closed() {
            std::thread::sleep(ASSET_POLL);
            let now = assets.changes();
            if now != seen {
                (seen, since) = (now, Instant::now());
            } else if !seen.is_empty()
                && (seen.iter().all(|(_, stamp)| !stamp.is_empty()) || since.elapsed() > SETTLING_WHEN_GONE)
            {
                link.request(Request::CheckAssets);
            }
        }
    });
}

fn read(paths: impl IntoIterator<Item = PathBuf>) -> Contents {
    let content = |path: &Path| read_bytes(path, MAX_FILE_BYTES).unwrap_or_default();
    paths.into_iter().map(|path| (path.clone(), content(&path))).collect()
}

impl Watch {
    /// Saving by rename would end a watch on the file itself. A link's target has a folder of its own.
    fn follow_folders(&mut self) {
        let files = self.contents.iter().flat_map(|(path, _)| [std::path::absolute(path), path.canonicalize()]);
        let folders: BTreeSet<_> = files.flatten().filter_map(|file| file.parent().map(Path::to_owned)).collect();
        if folders == self.folders {
            return;
        }
        let nudge = self.nudge.clone();
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        // Whatever cannot be watched is left to the poll.
        self.watcher = RecommendedWatcher::new(move |_| _ = nudge.try_send(()), config).ok();
        if let Some(watcher) = &mut self.watcher {
            folders.iter().for_each(|folder| _ = watcher.watch(folder, RecursiveMode::NonRecursive));
        }
        self.folders = folders;
    }

    fn wait_for_save(&self, link: &Link) {
        let look = || read(self.contents.iter().map(|(path, _)| path.clone()));
        let (mut seen, mut since) = (look(), Instant::now());
        while !link.is_closed() {
            if seen == self.contents {
                _ = self.nudged.recv_timeout(POLL);
            } else {
                std::thread::sleep(SETTLING);
            }
            let now = look();
            if now != seen {
                (seen, since) = (now, Instant::now());
            } else if seen == self.contents {
                // Another file in the folder changed, and may go on changing.
                std::thread::sleep(SETTLING);
            } else {
                let is_gone = seen.iter().zip(&self.contents).any(|(new, old)| new.1.is_empty() && !old.1.is_empty());
                if !is_gone || since.elapsed() > SETTLING_WHEN_GONE {
                    return;
                }
            }
        }
    }
}
