//! Shows the gallery in the window.

use std::time::Duration;

use glam::UVec2;

use super::Window;
use crate::diagnostic::Checked;
use crate::ui::gallery::{GALLERY_SIZE, Gallery, GalleryAction};
use crate::ui::{Shortcut, UserInput};

const TICK: Duration = Duration::from_millis(12);

impl Window {
    /// Waits for the user to choose something. `None` means that the window is to close.
    pub fn browse(&mut self, gallery: &mut Gallery, must_stop: impl Fn() -> bool) -> Checked<Option<GalleryAction>> {
        let density = self.screen.density() as f32;
        let wanted = GALLERY_SIZE * density;
        self.screen.open(UVec2::new(wanted.x as u32, wanted.y as u32))?;
        let (mut action, mut is_first) = (None, true);
        while action.is_none() && self.screen.is_open() && !must_stop() {
            for input in self.screen.take_input()? {
                if let UserInput::KeyDown { key, modifiers, is_repeat: false } = &input
                    && Shortcut::of(key, modifiers.is_command()) == Some(Shortcut::FullScreen)
                {
                    self.screen.set_fullscreen(!self.screen.is_fullscreen())?;
                }
                self.gui.hear(&input);
            }
            let size = self.screen.size().unwrap_or(UVec2::ONE).to_array().map(|side| side as usize);
            if std::mem::take(&mut is_first) || self.gui.is_stale(size, density) {
                self.gui.run(size, density, |ui| action = gallery.show(ui).or(action.take()));
            }
            self.present(self.gui.cursor)?;
            std::thread::sleep(TICK);
        }
        Ok(action)
    }
}
