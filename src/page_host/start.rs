//! Takes in what the page holds.

use std::sync::Arc;

use egui::Vec2;
use glam::UVec2;
use serde_json::Value as Json;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{Page, panicked, pulse, saved};
use crate::api::FileRules;
use crate::canvas::BundledFont;
use crate::export::Exports;
use crate::files::disk;
use crate::player::{Show, Stage, Surface};
use crate::runtime::{Launch, Pace, Replay, random_seed, report};
use crate::script::{Control, Origin, Tier};
use crate::ui::{Gui, Keyboard, Panels, Shortcut};

#[wasm_bindgen]
pub fn add_font(number: usize, bytes: Vec<u8>) {
    BundledFont::supply(number, bytes);
}

#[wasm_bindgen]
pub fn add_file(name: &str, bytes: &[u8]) {
    disk::put(name.as_ref(), bytes);
}

#[wasm_bindgen]
impl Page {
    /// `settings` is the JSON that `web::page` wrote. The fonts and the files have been added.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &str) -> Result<Page, String> {
        std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
        disk::listen(|path, bytes| saved(&path.to_string_lossy(), bytes));
        let settings: Json = serde_json::from_str(settings).map_err(|error| error.to_string())?;
        let text = |name: &str| settings[name].as_str().unwrap_or_default();
        let is_on = |name: &str| settings[name] == true;
        let assets: Vec<_> =
            settings["assets"].as_array().into_iter().flatten().flat_map(Json::as_str).map(Into::into).collect();
        let seed = settings["seed"].as_u64().map_or_else(random_seed, |seed| seed as u32);
        let show = Show::new(&Launch {
            scale: settings["scale"].as_f64().unwrap_or(1.0),
            tier: if is_on("evaluates") { Tier::Evaluator } else { Tier::Interpreter },
            pace: if is_on("countsFrames") { Pace::Frames } else { Pace::RealTime },
            is_in_window: true,
            replay: Arc::new(Replay::parse("the input", text("input")).map_err(|error| error.to_string())?),
            file_rules: FileRules::reading(&assets).encoding_with(&Exports).telling(|line| report(line)),
            control: Arc::new(Control::with_pulse(pulse)),
            ..Launch::new(Origin::File(text("main").into()), seed)
        });
        let mut panels = Panels::new(false, is_on("isEditable"));
        panels.is_bare = !is_on("isEditable");
        if is_on("showsConsole") {
            panels.toggle(Shortcut::Console);
        }
        Ok(Self {
            stage: Stage::new(show.clone(), panels),
            show,
            player: None,
            last_frame: settings["lastFrame"].as_u64(),
            surface: Surface {
                size: UVec2::ONE,
                density: 1.0,
                room: Vec2::ONE,
                most: Vec2::INFINITY,
                monitor: Vec2::ONE,
            },
            gui: Gui::default(),
            keyboard: Keyboard::default(),
            is_fullscreen: false,
            is_canvas_covered: false,
            shown_error: None,
            rgba: Vec::new(),
        })
    }
}
