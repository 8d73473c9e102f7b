//! Turns an event into changes of state and calls of the sketch's functions, in p5's order.

use super::history::Happening;
use super::{Event, Sketch};
use crate::api::{Button, Context};
use crate::diagnostic::Checked;
use crate::value::Value;

const MODIFIERS: [(&str, &str); 4] =
    [("shiftKey", "Shift"), ("ctrlKey", "Control"), ("altKey", "Alt"), ("metaKey", "Meta")];

impl Sketch {
    /// Notes the event and calls the sketch's functions for it.
    pub fn deliver(&mut self, event: &Event) -> Checked<()> {
        let result = self.catch_up().and_then(|()| self.deliver_new(event));
        self.judge(result)
    }

    fn deliver_new(&mut self, event: &Event) -> Checked<()> {
        self.trial.iter_mut().for_each(|trial| trial.events.push(event.clone()));
        self.log_and_react(event)
    }

    /// Keeps what matters of an event that comes while the sketch stands still, so that no key sticks.
    pub fn absorb(&mut self, event: &Event) {
        let input = &self.cx.input;
        let matters = match event {
            Event::MouseMoved(_) => true,
            Event::MouseReleased(button) => input.is_held(*button),
            Event::KeyReleased(key) => input.key_is_down(&key.code) || input.key_is_down(&key.name),
            _ => false,
        };
        let is_move = |event: &Event| matches!(event, Event::MouseMoved(_));
        if matters && !self.is_replaying() {
            self.absorbed.retain(|earlier| earlier != event && !(is_move(earlier) && is_move(event)));
            self.absorbed.push(event.clone());
        }
    }

    /// Delivers what was absorbed.
    pub(super) fn catch_up(&mut self) -> Checked<()> {
        self.carry_on()?;
        let results: Vec<_> = std::mem::take(&mut self.absorbed).iter().map(|event| self.deliver_new(event)).collect();
        results.into_iter().collect()
    }

    pub(super) fn log_and_react(&mut self, event: &Event) -> Checked<()> {
        let (frame, recorded) = (self.frames_passed + 1, event.clone());
        self.record(move |recorder| recorder.event(frame, &recorded));
        self.past.note(Happening::Event(event.clone()));
        self.react(event).inspect_err(|_| self.past.has_failed = true)
    }

    pub(super) fn react(&mut self, event: &Event) -> Checked<()> {
        if let Event::Changed(change) = event {
            self.assign(change);
            return Ok(());
        }
        if let Event::Gesture(index, gesture) = event {
            self.has_drawn = true;
            self.cx.operate_control(*index, gesture).map_err(|fault| self.script.explain(&self.cx, &fault))?;
        }
        self.cx.controls.end_set_up();
        let callbacks = self.begin_event(event);
        let result = callbacks.iter().try_for_each(|name| self.call_back(name, event));
        self.end_event(event);
        result?;
        self.run_redraws()
    }

    /// Changes the state, and names the functions to call.
    fn begin_event(&mut self, event: &Event) -> &'static [&'static str] {
        self.cx.variables_changed();
        let input = &mut self.cx.input;
        match event {
            Event::MouseMoved(to) => match (input.move_mouse(*to), input.mouse_is_pressed()) {
                (false, _) => &[],
                (true, false) => &["mouseMoved"],
                (true, true) => &["mouseDragged"],
            },
            Event::MousePressed(button) => {
                input.press_button(*button);
                &["mousePressed"]
            }
            Event::MouseReleased(button) => match (input.release_button(*button), button) {
                (true, Button::Left) => &["mouseReleased", "mouseClicked"],
                _ => &["mouseReleased"],
            },
            Event::WindowResized(size) => {
                if input.resize_window(*size) {
                    &["windowResized"]
                } else {
                    &[]
                }
            }
            Event::Fullscreen(is_on) => {
                input.display.is_fullscreen = *is_on;
                &[]
            }
            Event::Gesture(..) | Event::Changed(_) => &[],
            Event::DoubleClicked => &["doubleClicked"],
            Event::MouseWheel(_) => &["mouseWheel"],
            Event::KeyPressed(key) => {
                let is_shortcut = input.key_is_down("Control") || input.key_is_down("Meta");
                match (input.press_key(key), key.types() && !is_shortcut) {
                    (false, _) => &[],
                    (true, false) => &["keyPressed"],
                    (true, true) => &["keyPressed", "keyTyped"],
                }
            }
            Event::KeyReleased(_) => &["keyReleased"],
        }
    }

    /// p5 counts a key as down until `keyReleased` has returned.
    fn end_event(&mut self, event: &Event) {
        if let Event::KeyReleased(key) = event {
            self.cx.input.release_key(key);
            self.cx.variables_changed();
        }
    }

    fn call_back(&mut self, name: &str, event: &Event) -> Checked<()> {
        if !self.script.defines(name) {
            return Ok(());
        }
        let details = describe(&mut self.cx, event);
        self.call(name, &[details])
    }
}

/// The map that a callback may take, with the field names of a browser's events.
fn describe(cx: &mut Context, event: &Event) -> Value {
    let mut fields = Vec::from(MODIFIERS.map(|(field, key)| (field, cx.input.key_is_down(key).into())));
    let mut numbers = vec![("x", cx.input.mouse.x), ("y", cx.input.mouse.y)];
    match event {
        Event::MouseMoved(_) | Event::WindowResized(_) | Event::Fullscreen(_) => {}
        Event::Gesture(..) | Event::Changed(_) => {}
        Event::DoubleClicked => numbers.push(("button", 0.0)),
        Event::MousePressed(button) | Event::MouseReleased(button) => numbers.push(("button", (*button as u8).into())),
        Event::MouseWheel(turn) => numbers.extend([("delta", turn.y), ("deltaX", turn.x), ("deltaY", turn.y)]),
        Event::KeyPressed(key) | Event::KeyReleased(key) => {
            numbers = vec![("keyCode", key.number.into())];
            fields
                .extend([("key", &key.name), ("code", &key.code)].map(|(field, text)| (field, cx.heap.new_text(text))));
        }
    }
    let map = cx.heap.new_map();
    for (field, value) in numbers.into_iter().map(|(field, number)| (field, number.into())).chain(fields) {
        let field = cx.heap.names.intern(field);
        cx.heap.put_field(map, field, value);
    }
    map
}
