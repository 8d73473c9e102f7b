//! Reads an input file: one JSON object for each event.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{DVec2, dvec2};
use serde_json::{Map, Value as Json};

use super::recorder::VERSION;
use super::{Change, Event};
use crate::api::{Button, ControlValue, Gesture, Key, Readings};
use crate::canvas::Display;
use crate::diagnostic::{Checked, Diagnostic, Place};
use crate::files::read_text;
use crate::script::TweakValue;
use crate::value::{Fault, Outcome};

const MAX_FILE_BYTES: u64 = 200_000_000;
/// Far more than any screen has.
const MAX_WINDOW_SIDE: f64 = 16384.0;
const MAX_DENSITY: f64 = 16.0;
const EVENTS: [&str; 13] = [
    "mouseMoved",
    "mousePressed",
    "mouseReleased",
    "doubleClicked",
    "mouseWheel",
    "keyPressed",
    "keyReleased",
    "windowResized",
    "fullscreen",
    "control",
    "controlEdited",
    "controlFinished",
    "changed",
];

/// Events by the frame that they come before, counted from 1.
#[derive(Default)]
pub struct Replay {
    /// The seed of the run that was recorded.
    pub seed: Option<u32>,
    display: Option<Display>,
    events: BTreeMap<u64, Vec<Event>>,
    /// Frame 0 is start-up.
    readings: BTreeMap<u64, Readings>,
}

impl Replay {
    pub fn read(path: &Path) -> Checked<Self> {
        let name = path.display().to_string();
        let text = read_text(path, MAX_FILE_BYTES)
            .map_err(|error| Diagnostic::error(format!("The input file {name} cannot be read: {error}.")))?;
        Self::parse(&name, &text)
    }

    /// `file` is the name for errors.
    pub fn parse(file: &str, text: &str) -> Checked<Self> {
        let mut replay = Self::default();
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            // A recording may have been cut off in the middle of its last line, even after a `}` that was typed.
            let is_cut = replay.seed.is_some()
                && line.as_bytes().as_ptr_range().end == text.as_bytes().as_ptr_range().end
                && serde_json::from_str::<Json>(line)
                    .is_err_and(|error| error.is_eof() || !line.trim_end().ends_with('}'));
            if is_cut {
                break;
            }
            replay.add(line).map_err(|fault| {
                let (file, source_line, length) = (file.to_owned(), line.to_owned(), line.chars().count());
                let mut error = Diagnostic::error(fault.message);
                error.place = Some(Place { file, line: index + 1, column: 1, length, source_line });
                error.hint = fault.hint;
                error
            })?;
        }
        Ok(replay)
    }

    /// The window and the screen at the recorded start-up.
    pub fn display(&self) -> Option<Display> {
        self.display
    }

    pub(super) fn before_frame(&self, frame: u64) -> &[Event] {
        self.events.get(&frame).map_or(&[], Vec::as_slice)
    }

    pub(super) fn readings(&self, frame: u64) -> Option<&Readings> {
        self.readings.get(&frame)
    }

    pub(super) fn last_frame(&self) -> u64 {
        self.events.keys().next_back().max(self.readings.keys().next_back()).copied().unwrap_or(0)
    }

    fn add(&mut self, line: &str) -> Outcome<()> {
        let fields = Fields(serde_json::from_str(line).map_err(|_| {
            Fault::new("This line is not one JSON object.")
                .hint(r#"Write each event on its own line: {"frame": 1, "event": "mousePressed", "x": 10, "y": 20}"#)
        })?);
        if fields.has("version") && !fields.has("event") {
            let known = |json: &Json| whole(json).filter(|&version| version <= VERSION);
            fields.get("version", &format!("{VERSION} or less. This recording needs a newer `sketch`"), known)?;
            self.seed = fields.has("seed").then(|| fields.seed()).transpose()?;
            return Ok(());
        }
        match fields.text("event") {
            Ok("seed") => return fields.seed().map(|seed| self.seed = Some(seed)),
            Ok("display") => return fields.display().map(|display| self.display = Some(display)),
            _ => {}
        }
        if let Ok(kind @ ("clock" | "rewind")) = fields.text("event") {
            let frame = fields.get("frame", "a whole number", whole)?;
            let answers =
                |name| fields.get(name, "a list of pairs of numbers", |json| serde_json::from_value(json.clone()).ok());
            if kind == "clock" {
                self.readings.insert(frame, Readings { millis: answers("millis")?, calendar: answers("calendar")? });
            } else {
                self.events.split_off(&frame);
                self.readings.split_off(&frame);
            }
            return Ok(());
        }
        let counted = |json: &Json| whole(json).filter(|&frame| frame >= 1);
        let frame = fields.get("frame", "a whole number, counted from 1", counted)?;
        let event = match fields.text("event")? {
            "mouseMoved" => Event::MouseMoved(dvec2(fields.number("x")?, fields.number("y")?)),
            "mousePressed" => Event::MousePressed(fields.button()?),
            "mouseReleased" => Event::MouseReleased(fields.button()?),
            "doubleClicked" => Event::DoubleClicked,
            "mouseWheel" => {
                let sideways = if fields.has("deltaX") { fields.number("deltaX")? } else { 0.0 };
                Event::MouseWheel(dvec2(sideways, fields.number("delta")?))
            }
            "keyPressed" => Event::KeyPressed(fields.key()?),
            "keyReleased" => Event::KeyReleased(fields.key()?),
            "windowResized" => Event::WindowResized(fields.size(["width", "height"])?),
            "fullscreen" => Event::Fullscreen(fields.boolean("value")?),
            "changed" => Event::Changed(Change {
                path: fields.get("path", "a list of names and indices", super::Path::from_json)?,
                setting: fields.get("value", "a number, a boolean or a colour's four levels", TweakValue::from_json)?,
            }),
            "control" => Event::Gesture(fields.index()?, Gesture::Set(fields.value()?)),
            "controlEdited" => Event::Gesture(fields.index()?, Gesture::Edit(fields.value()?)),
            "controlFinished" => Event::Gesture(fields.index()?, Gesture::Finish),
            other => {
                let fault = Fault::new(format!("There is no event `{other}`. The events are {}.", EVENTS.join(", ")));
                return Err(fault.suggest(other, EVENTS));
            }
        };
        let events = self.events.entry(frame).or_default();
        if !matches!(event, Event::MouseMoved(_)) && (fields.has("x") || fields.has("y")) {
            events.push(Event::MouseMoved(dvec2(fields.number("x")?, fields.number("y")?)));
        }
        events.push(event);
        Ok(())
    }
}

/// Some programs write 3 as `3.0`.
fn whole(json: &Json) -> Option<u64> {
    json.as_f64().filter(|&number| number >= 0.0 && number.fract() == 0.0).map(|number| number as u64)
}

struct Fields(Map<String, Json>);

impl Fields {
    fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    fn get<'a, T>(&'a self, name: &str, expected: &str, read: impl FnOnce(&'a Json) -> Option<T>) -> Outcome<T> {
        let json = self.0.get(name).ok_or_else(|| Fault::new(format!("This event needs `{name}`: {expected}.")))?;
        read(json).ok_or_else(|| Fault::new(format!("`{name}` must be {expected}.")))
    }

    fn number(&self, name: &str) -> Outcome<f64> {
        self.get(name, "a number", Json::as_f64)
    }

    fn text(&self, name: &str) -> Outcome<&str> {
        self.get(name, "a name in quotes", Json::as_str)
    }

    fn boolean(&self, name: &str) -> Outcome<bool> {
        self.get(name, "`true` or `false`", Json::as_bool)
    }

    fn within(&self, name: &str, least: f64, most: f64) -> Outcome<f64> {
        let fits = |json: &Json| json.as_f64().filter(|number| (least..=most).contains(number));
        self.get(name, &format!("a number from {least} to {most}"), fits)
    }

    fn seed(&self) -> Outcome<u32> {
        self.get("seed", "a whole number", |json| whole(json)?.try_into().ok())
    }

    fn size(&self, [width, height]: [&str; 2]) -> Outcome<DVec2> {
        Ok(dvec2(self.within(width, 1.0, MAX_WINDOW_SIDE)?, self.within(height, 1.0, MAX_WINDOW_SIDE)?))
    }

    fn display(&self) -> Outcome<Display> {
        Ok(Display {
            window: self.size(["windowWidth", "windowHeight"])?,
            screen: self.size(["displayWidth", "displayHeight"])?,
            density: self.within("displayDensity", 1.0 / MAX_DENSITY, MAX_DENSITY)?,
            is_fullscreen: self.boolean("fullscreen")?,
        })
    }

    fn index(&self) -> Outcome<usize> {
        self.get("index", "a whole number", |json| whole(json)?.try_into().ok())
    }

    fn value(&self) -> Outcome<ControlValue> {
        self.get("value", "a number, `true`, `false`, a text in quotes or a list of texts", |json| match json {
            Json::Bool(is_on) => Some(ControlValue::Number((*is_on).into())),
            Json::String(text) => Some(ControlValue::Text(text.clone())),
            Json::Array(_) => serde_json::from_value(json.clone()).ok().map(ControlValue::List),
            _ => json.as_f64().map(ControlValue::Number),
        })
    }

    fn button(&self) -> Outcome<Button> {
        if !self.has("button") {
            return Ok(Button::Left);
        }
        let named = |json: &Json| Button::ALL.into_iter().find(|button| json == button.word());
        self.get("button", r#""left", "center" or "right""#, named)
    }

    fn key(&self) -> Outcome<Key> {
        let name = self.text("key")?;
        // A recording says all there is to know, which differs from keyboard to keyboard.
        if let (Ok(code), Ok(number)) = (self.text("code"), self.number("keyCode")) {
            return Ok(Key { name: name.to_owned(), code: code.to_owned(), number: number as u8 });
        }
        Key::named(name).or_else(|| Key::name_of_code(name).and_then(Key::named)).ok_or_else(|| {
            Fault::new(format!("There is no key `{name}`. A key is one character, or a name such as `ArrowLeft`."))
                .suggest(name, Key::words())
        })
    }
}
