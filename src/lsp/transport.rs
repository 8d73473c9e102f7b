//! Messages in and out.
//!
//! `lsp_server`'s own reader ends at the first malformed message, and allocates whatever length a header claims.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::Message;

use crate::runtime::report;

/// The editor's messages, until it closes the stream.
pub fn listen() -> Receiver<Message> {
    let (sender, inbox) = channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = read_body(&mut input) {
            match serde_json::from_slice(&body) {
                Ok(message) => _ = sender.send(message),
                Err(error) => complain(error),
            }
        }
    });
    inbox
}

pub fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

pub fn complain(error: serde_json::Error) {
    report(format_args!("A malformed message from the editor was passed over: {error}."));
}

fn read_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let line = input.by_ref().split(b'\n').next()?.ok()?;
        let header = String::from_utf8_lossy(&line).trim().to_lowercase();
        if let Some((_, number)) = header.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        } else if let (Some(length), "") = (length, header.as_str()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body).ok()?;
            return Some(body);
        }
    }
}
