//! Writes the input of a run, in the form that [`Replay`](super::Replay) reads.

use std::fs::File;
use std::io::{BufRead, BufReader, Error, Read, Result, Write};
use std::path::Path;

use serde_json::{Value as Json, json};

use super::{Event, Sketch};
use crate::api::{ControlValue, Gesture, Readings};
use crate::canvas::Display;
use crate::diagnostic::Checked;

/// The version of the format. Every earlier one must go on being read.
pub(super) const VERSION: u64 = 2;

/// Each line goes to the system whole and at once, so the file survives the process being killed.
pub struct Recorder(File);

impl Recorder {
    /// Refuses a file that has anything in it.
    pub fn create(path: &Path, seed: u32) -> Result<Self> {
        let file = File::options().append(true).create(true).open(path)?;
        if file.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Err(Error::other("it is there already"));
        }
        let recorder = Self(file);
        recorder.line(&json!({ "version": VERSION, "seed": seed }))?;
        Ok(recorder)
    }

    /// Whether the file begins as a recording or an input file does.
    pub fn is_recording(path: &Path) -> bool {
        let mut first = String::new();
        if path.is_file() {
            _ = File::open(path).and_then(|file| BufReader::new(file.take(1000)).read_line(&mut first));
        }
        serde_json::from_str::<Json>(first.trim_start_matches('\u{feff}'))
            .is_ok_and(|line| line["seed"].is_u64() || line["event"].is_string())
    }

    fn line(&self, json: &Json) -> Result<()> {
        (&self.0).write_all(format!("{json}\n").as_bytes())
    }

    pub(super) fn event(&self, frame: u64, event: &Event) -> Result<()> {
        let key = |name: &str, key: &crate::api::Key| json!({ "frame": frame, "event": name, "key": key.name, "code": key.code, "keyCode": key.number });
        let control = |name: &str, index: &usize, value: &ControlValue| {
            let value = match value {
                ControlValue::Number(number) => json!(number),
                ControlValue::Text(text) => json!(text),
                ControlValue::List(texts) => json!(texts),
            };
            json!({ "frame": frame, "event": name, "index": index, "value": value })
        };
        self.line(&match event {
            Event::MouseMoved(to) => json!({ "frame": frame, "event": "mouseMoved", "x": to.x, "y": to.y }),
            Event::MousePressed(button) => json!({ "frame": frame, "event": "mousePressed", "button": button.word() }),
            Event::MouseReleased(button) => {
                json!({ "frame": frame, "event": "mouseReleased", "button": button.word() })
            }
            Event::DoubleClicked => json!({ "frame": frame, "event": "doubleClicked" }),
            Event::MouseWheel(turn) => {
                json!({ "frame": frame, "event": "mouseWheel", "delta": turn.y, "deltaX": turn.x })
            }
            Event::KeyPressed(pressed) => key("keyPressed", pressed),
            Event::KeyReleased(released) => key("keyReleased", released),
            Event::WindowResized(size) => {
                json!({ "frame": frame, "event": "windowResized", "width": size.x, "height": size.y })
            }
            Event::Fullscreen(is_on) => json!({ "frame": frame, "event": "fullscreen", "value": is_on }),
            Event::Changed(change) => json!({ "frame": frame, "event": "changed", "path": change.path.to_json(), "value": change.setting.to_json() }),
            Event::Gesture(index, Gesture::Set(value)) => control("control", index, value),
            Event::Gesture(index, Gesture::Edit(value)) => control("controlEdited", index, value),
            Event::Gesture(index, Gesture::Finish) => {
                json!({ "frame": frame, "event": "controlFinished", "index": index })
            }
        })
    }

    /// The window and the screen at a start-up.
    pub fn display(&self, display: &Display) -> Result<()> {
        self.line(&json!({
            "frame": 0,
            "event": "display",
            "windowWidth": display.window.x,
            "windowHeight": display.window.y,
            "displayWidth": display.screen.x,
            "displayHeight": display.screen.y,
            "displayDensity": display.density,
            "fullscreen": display.is_fullscreen,
        }))
    }

    pub(super) fn clock(&self, frame: u64, readings: &Readings) -> Result<()> {
        if *readings == Readings::default() {
            return Ok(());
        }
        self.line(
            &json!({ "frame": frame, "event": "clock", "millis": readings.millis, "calendar": readings.calendar }),
        )
    }

    /// Takes back all that was recorded for `frame` and later.
    pub(super) fn rewind(&self, frame: u64) -> Result<()> {
        self.line(&json!({ "frame": frame, "event": "rewind" }))
    }
}

impl Sketch {
    pub fn seed(&self) -> u32 {
        self.launch.seed
    }

    /// Starts afresh with another seed. If start-up fails, the sketch stays as it was.
    pub fn restart_with_seed(&mut self, seed: u32) -> Checked<()> {
        let earlier = std::mem::replace(&mut self.launch.seed, seed);
        self.restart().inspect_err(|_| self.launch.seed = earlier)?;
        // A frame that fails with this seed is worth seeing, so the old run does not come back.
        self.end_trial();
        self.record(move |recorder| recorder.line(&json!({ "frame": 0, "event": "seed", "seed": seed })));
        Ok(())
    }
}
