//! A sketch that is played live among the panels, in a window or in a web page.
//!
//! The `Player` runs the sketch, and the `Stage` shows it and takes the user's input. They talk only through a `Link`,
//! so they may be on two threads or take turns on one.

mod capture;
mod link;
mod pacer;
mod stage;
mod turns;

use std::sync::Arc;

pub use link::{Link, Request};
#[cfg(target_family = "wasm")]
pub use stage::{PATIENCE, SAVE_PATIENCE, still_running};
pub use stage::{Stage, Surface};
pub use turns::Player;

use crate::runtime::Launch;
use crate::ui::LineKind;
use capture::Capture;

/// What a player and its stage share.
#[derive(Clone)]
pub struct Show {
    pub launch: Launch,
    pub link: Arc<Link>,
    capture: Arc<Capture>,
}

impl Show {
    pub fn new(launch: &Launch) -> Self {
        let link = Arc::new(Link::new(launch.control.clone()));
        let launch = Launch { window: Some(Arc::default()), ..with_console(launch, &link) };
        Self { capture: Arc::new(Capture::new(&launch.origin)), launch, link }
    }

    /// Tells the player to end, and saves what there is of each recording. It does not wait for the player, which may
    /// be deep in a built-in.
    pub fn end(&self) {
        self.link.close();
        self.launch.file_rules.end_recordings();
        self.capture.finish_gif().into_iter().for_each(|ending| self.link.tell(ending));
    }
}

/// What the sketch prints or is warned of goes to the console, as well as where it went before.
fn with_console(launch: &Launch, link: &Arc<Link>) -> Launch {
    let (print, warn) = (launch.print.clone(), launch.warn.clone());
    let (printing, warning) = (link.clone(), link.clone());
    Launch {
        print: Arc::new(move |line| {
            print(line);
            printing.log(|console| console.push(LineKind::Printed, line));
        }),
        warn: Arc::new(move |doubt| {
            warn(doubt);
            warning.log(|console| console.push_diagnostic(doubt));
        }),
        ..launch.clone()
    }
}
