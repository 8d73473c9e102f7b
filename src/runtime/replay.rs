//! Reads an input file: one JSON object for each event.

use std::collections::BTreeMap;
use std::path::Path;

use glam::dvec2;
use serde_json::{Map, Value as Json};

use super::Event;
use crate::api::{Button, Key, read_text};
use crate::script::{Checked, Diagnostic, Place};
use crate::value::{Fault, Outcome};

const MAX_FILE_BYTES: u64 = 200_000_000;
const EVENTS: [&str; 7] =
    ["mouseMoved", "mousePressed", "mouseReleased", "doubleClicked", "mouseWheel", "keyPressed", "keyReleased"];

/// Events by the frame that they come before, counted from 1.
#[derive(Default)]
pub struct Replay(BTreeMap<u64, Vec<Event>>);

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

    pub(super) fn before_frame(&self, frame: u64) -> &[Event] {
        self.0.get(&frame).map_or(&[], Vec::as_slice)
    }

    pub(super) fn last_frame(&self) -> u64 {
        self.0.last_key_value().map_or(0, |(&frame, _)| frame)
    }

    fn add(&mut self, line: &str) -> Outcome<()> {
        let fields = Fields(serde_json::from_str(line).map_err(|_| {
            Fault::new("This line is not one JSON object.")
                .hint(r#"Write each event on its own line: {"frame": 1, "event": "mousePressed", "x": 10, "y": 20}"#)
        })?);
        let counted = |json: &Json| json.as_f64().filter(|&frame| frame >= 1.0 && frame.fract() == 0.0);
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
            other => {
                let fault = Fault::new(format!("There is no event `{other}`. The events are {}.", EVENTS.join(", ")));
                return Err(fault.suggest(other, EVENTS));
            }
        };
        let events = self.0.entry(frame as u64).or_default();
        if !matches!(event, Event::MouseMoved(_)) && (fields.has("x") || fields.has("y")) {
            events.push(Event::MouseMoved(dvec2(fields.number("x")?, fields.number("y")?)));
        }
        events.push(event);
        Ok(())
    }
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

    fn button(&self) -> Outcome<Button> {
        if !self.has("button") {
            return Ok(Button::Left);
        }
        let named = |json: &Json| Button::ALL.into_iter().find(|button| json == button.word());
        self.get("button", r#""left", "center" or "right""#, named)
    }

    fn key(&self) -> Outcome<Key> {
        let name = self.text("key")?;
        Key::named(name).or_else(|| Key::name_of_code(name).and_then(Key::named)).ok_or_else(|| {
            Fault::new(format!("There is no key `{name}`. A key is one character, or a name such as `ArrowLeft`."))
                .suggest(name, Key::words())
        })
    }
}
