//! Writes the input of a run, in the form that [`Replay`](super::Replay) reads.

use std::fs::File;
use std::io::{BufRead, BufReader, Error, Read, Result, Write};
use std::path::Path;

use serde_json::{Value as Json, json};

use super::Event;
use crate::api::Readings;

/// The version of the format. Every earlier one must go on being read.
pub(super) const VERSION: u64 = 1;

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
            Event::Control { index, value } => {
                json!({ "frame": frame, "event": "control", "index": index, "value": value })
            }
        })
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
