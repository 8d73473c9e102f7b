//! Stands in for `terminal` in a web page, and writes to the browser's console.

use std::fmt::Display;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    fn log(line: &str);
    fn warn(message: &str);
}

pub fn print_line(line: &str) {
    log(line);
}

pub fn report(message: impl Display) {
    warn(&message.to_string());
}
