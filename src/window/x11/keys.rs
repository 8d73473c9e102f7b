//! Reads the keyboard through Xlib, which knows the layouts and composes accents.
//!
//! minifb tells a key by its symbol, so it loses the key's place, and drops the keys whose symbols it does not know.

#![allow(unsafe_code, reason = "calls to Xlib")]

use std::ffi::{c_char, c_ulong, c_void};
use std::ptr::null_mut;

use x11_dl::xlib::{self, Display, XEvent, XIC, XIM, XKeyEvent, Xlib};

use super::XResult;
use super::key_names::{code_of, name_of};
use crate::window::screen::{Keyboard, UserInput, key_at, typed_character};

/// `display` is open for as long as this lives. So are `method` and `context`, once `of` has succeeded.
pub struct Keys {
    xlib: Xlib,
    display: *mut Display,
    method: XIM,
    context: XIC,
    keyboard: Keyboard,
    /// The server's time at the latest key.
    time: u32,
}

impl Keys {
    pub fn of(window: u32) -> XResult<Self> {
        let (xlib, window) = (Xlib::open()?, c_ulong::from(window));
        // SAFETY: each handle is checked before it is used, and the list of settings ends in null.
        unsafe {
            let display = (xlib.XOpenDisplay)(std::ptr::null());
            if display.is_null() {
                return Err("Xlib cannot open the display".into());
            }
            (xlib.XSetLocaleModifiers)(c"@im=none".as_ptr());
            let method = (xlib.XOpenIM)(display, null_mut(), null_mut(), null_mut());
            let mut keys = Self { xlib, display, method, context: null_mut(), keyboard: Keyboard::default(), time: 0 };
            if !method.is_null() {
                keys.context = (keys.xlib.XCreateIC)(
                    method,
                    c"inputStyle".as_ptr(),
                    (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as c_ulong,
                    c"clientWindow".as_ptr(),
                    window,
                    null_mut::<c_void>(),
                );
            }
            if keys.context.is_null() {
                return Err("Xlib has no input method".into());
            }
            (keys.xlib.XSetICFocus)(keys.context);
            // Otherwise each repeat comes with a release.
            (keys.xlib.XkbSetDetectableAutoRepeat)(display, xlib::True, null_mut());
            (keys.xlib.XSelectInput)(
                display,
                window,
                xlib::KeyPressMask | xlib::KeyReleaseMask | xlib::FocusChangeMask,
            );
            (keys.xlib.XSync)(display, xlib::False);
            Ok(keys)
        }
    }

    /// What has been typed since the last call, with the server's times.
    pub fn take_input(&mut self) -> Vec<(u32, UserInput)> {
        let mut timed = Vec::new();
        while let Some(mut event) = self.next_event() {
            let (kind, key) = (event.get_type(), XKeyEvent::from(event));
            // SAFETY: the event is Xlib's own.
            let is_composing = unsafe { (self.xlib.XFilterEvent)(&mut event, 0) } != 0;
            if matches!(kind, xlib::KeyPress | xlib::KeyRelease) {
                self.time = key.time as u32;
            }
            let input = match kind {
                xlib::KeyPress => self.press(key, is_composing),
                xlib::KeyRelease => Vec::from_iter(self.keyboard.release(key.keycode)),
                xlib::FocusOut => self.keyboard.release_all(),
                xlib::MappingNotify => {
                    // SAFETY: the event is of that kind.
                    unsafe { (self.xlib.XRefreshKeyboardMapping)(&mut event.mapping) };
                    continue;
                }
                _ => continue,
            };
            timed.extend(input.into_iter().map(|input| (self.time, input)));
        }
        timed
    }

    fn next_event(&self) -> Option<XEvent> {
        let mut event = XEvent { pad: [0; _] };
        // SAFETY: the display is open, and the event has room for any kind.
        unsafe { ((self.xlib.XPending)(self.display) > 0).then(|| (self.xlib.XNextEvent)(self.display, &mut event))? };
        Some(event)
    }

    fn press(&mut self, event: XKeyEvent, is_composing: bool) -> Vec<UserInput> {
        // With Ctrl, a letter would be looked up as a control character.
        let (keysym, character) = self.look_up(XKeyEvent { state: event.state & !xlib::ControlMask, ..event });
        // What a dead key and a letter make together comes afterwards, from no key.
        if event.keycode == 0 {
            return Vec::from_iter(character.map(UserInput::Text));
        }
        let Some(name) = name_of(keysym).or(character.map(String::from)) else { return Vec::new() };
        let typed = character.filter(|_| !is_composing && event.state & xlib::ControlMask == 0);
        self.keyboard.press(event.keycode, key_at(&code_of(event.keycode), &name), typed)
    }

    fn look_up(&self, mut event: XKeyEvent) -> (u32, Option<char>) {
        const ROOM: usize = 32;
        let (mut text, mut keysym, mut status) = ([0u8; ROOM], 0, 0);
        let buffer = text.as_mut_ptr().cast::<c_char>();
        // SAFETY: the context is alive, the event is a press, and the buffer is as long as is said.
        let length = unsafe {
            (self.xlib.Xutf8LookupString)(self.context, &mut event, buffer, ROOM as _, &mut keysym, &mut status)
        };
        let text = text.get(..length as usize).and_then(|text| str::from_utf8(text).ok()).unwrap_or_default();
        (keysym as u32, text.chars().next().and_then(|first| typed_character(first.into())))
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        // SAFETY: each handle is freed once, before the one that it was made from.
        unsafe {
            if !self.context.is_null() {
                (self.xlib.XDestroyIC)(self.context);
            }
            if !self.method.is_null() {
                (self.xlib.XCloseIM)(self.method);
            }
            (self.xlib.XCloseDisplay)(self.display);
        }
    }
}
