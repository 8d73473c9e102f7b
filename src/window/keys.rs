//! The keys that belong to the window rather than to the sketch.

use crate::api::Key;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shortcut {
    Help,
    Tweaks,
    Status,
    Pause,
    StepBack,
    StepForward,
    Screenshot,
    Gif,
    WriteTweaks,
    Restart,
}

/// Each key as it is shown, with what it does.
pub const KEYS: [(&str, Shortcut, &str); 10] = [
    ("F1", Shortcut::Help, "Show or hide these keys"),
    ("F2", Shortcut::Tweaks, "Tweak the sketch's values"),
    ("F3", Shortcut::Status, "Frame, rate and seed"),
    ("F5", Shortcut::Pause, "Pause, or carry on"),
    ("F6", Shortcut::StepBack, "Step back; hold to rewind"),
    ("F7", Shortcut::StepForward, "Step forward"),
    ("F8", Shortcut::Screenshot, "Save a screenshot"),
    ("F9", Shortcut::Gif, "Start or stop a GIF"),
    ("Ctrl+S", Shortcut::WriteTweaks, "Write tweaks to the file"),
    ("Ctrl+R", Shortcut::Restart, "Restart with the same seed"),
];

impl Shortcut {
    pub fn of(key: &Key, with_control: bool) -> Option<Self> {
        let matches = |shown: &str| match shown.strip_prefix("Ctrl+") {
            Some(letter) => with_control && key.code.strip_prefix("Key") == Some(letter),
            None => key.code == shown,
        };
        KEYS.iter().find(|(shown, ..)| matches(shown)).map(|&(_, command, _)| command)
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::StepBack | Self::StepForward)
    }
}
