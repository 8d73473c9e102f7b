//! What the window itself can be told to do, and the keys for it.

use crate::api::Key;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shortcut {
    Pause,
    StepBack,
    StepForward,
    Restart,
    PreviousSeed,
    NewSeed,
    NextSeed,
    Inspector,
    WriteTweaks,
    Console,
    Graphs,
    Screenshot,
    Gif,
    FullScreen,
    Toolbar,
    Status,
    Help,
    Gallery,
}

pub(super) struct Binding {
    pub shortcut: Shortcut,
    pub function_key: Option<&'static str>,
    /// Pressed with Ctrl or Cmd. No letter is one that edits text on every system, such as A, C, V, X or Z.
    letter: &'static str,
    pub meaning: &'static str,
}

const fn bind(shortcut: Shortcut, key: Option<&'static str>, letter: &'static str, meaning: &'static str) -> Binding {
    Binding { shortcut, function_key: key, letter, meaning }
}

/// In the order of [`Shortcut`].
pub(super) const BINDINGS: [Binding; 18] = [
    bind(Shortcut::Pause, Some("F5"), "P", "Pause, or carry on"),
    bind(Shortcut::StepBack, Some("F6"), "B", "Step back a frame"),
    bind(Shortcut::StepForward, Some("F7"), "F", "Step forward a frame"),
    bind(Shortcut::Restart, None, "R", "Restart with the same seed"),
    bind(Shortcut::PreviousSeed, None, "ArrowLeft", "Restart with the previous seed"),
    bind(Shortcut::NewSeed, None, "N", "Restart with a random seed"),
    bind(Shortcut::NextSeed, None, "ArrowRight", "Restart with the next seed"),
    bind(Shortcut::Inspector, Some("F2"), "I", "Inspect and tweak values"),
    bind(Shortcut::WriteTweaks, None, "S", "Write tweaks to the file"),
    bind(Shortcut::Console, Some("F12"), "J", "Show or hide the console"),
    bind(Shortcut::Graphs, Some("F10"), "D", "Show or hide the graphs"),
    bind(Shortcut::Screenshot, Some("F8"), "E", "Save a screenshot"),
    bind(Shortcut::Gif, Some("F9"), "G", "Start or stop a GIF"),
    bind(Shortcut::FullScreen, Some("F11"), "L", "Fill the screen, or stop"),
    bind(Shortcut::Toolbar, Some("F4"), "T", "Show or hide the toolbar"),
    bind(Shortcut::Status, Some("F3"), "U", "Show or hide the timeline"),
    bind(Shortcut::Help, Some("F1"), "H", "Show or hide the keys"),
    bind(Shortcut::Gallery, None, "O", "Go back to the gallery"),
];

impl Binding {
    pub fn control_key(&self) -> String {
        format!("Ctrl+{}", self.letter.replace("ArrowLeft", "←").replace("ArrowRight", "→"))
    }
}

impl Shortcut {
    pub fn of(key: &Key, with_control: bool) -> Option<Self> {
        let matches = |binding: &&Binding| {
            binding.function_key == Some(&key.name)
                || with_control && (binding.letter.as_bytes() == [key.number] || binding.letter == key.name)
        };
        BINDINGS.iter().find(matches).map(|binding| binding.shortcut)
    }

    /// Whether a text field has a use of its own for the key.
    pub fn moves_caret(self) -> bool {
        matches!(self, Self::PreviousSeed | Self::NextSeed)
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::StepBack | Self::StepForward)
    }

    pub(super) fn binding(self) -> &'static Binding {
        &BINDINGS[self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shortcut_has_keys_of_its_own() {
        for binding in &BINDINGS {
            let of = |name: &str, with_control| Shortcut::of(&Key::named(name).unwrap(), with_control);
            assert_eq!(binding.shortcut.binding().meaning, binding.meaning);
            assert_eq!(of(binding.letter, true), Some(binding.shortcut));
            assert_eq!(of(binding.letter, false), None);
            assert!(binding.function_key.is_none_or(|key| of(key, false) == Some(binding.shortcut)));
        }
    }
}
