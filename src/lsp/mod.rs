//! `sketch lsp`: a language server on standard input and output.
//!
//! Errors come from the checker. Everything else works from `tokens` and the `outline` made of them, with no parse,
//! because a file is seldom whole while it is being typed.

mod answers;
mod diagnostics;
mod document;
mod names;
mod outline;
mod tokens;
mod transport;
mod uri;
mod workspace;

use std::io;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, TextDocumentPositionParams,
    TextDocumentSyncKind,
};
use serde_json::{Value, from_value, json};

use crate::diagnostic::{Checked, Diagnostic};
use diagnostics::Publisher;
use names::Caret;
use workspace::Workspace;

/// Answers an editor until it says `exit` or goes away.
pub fn serve() -> Checked<()> {
    let mut server = Server::default();
    let cause = match server.run() {
        Ok(()) if server.is_shut_down => return Ok(()),
        Ok(()) => "the editor left without asking it to shut down".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(Diagnostic::error(format!("The language server stopped: {cause}.")).into())
}

#[derive(Default)]
struct Server {
    workspace: Workspace,
    publisher: Publisher,
    needs_check: bool,
    is_shut_down: bool,
}

impl Server {
    fn run(&mut self) -> io::Result<()> {
        let inbox = transport::listen();
        while let Ok(first) = inbox.recv() {
            // Keystrokes that have piled up cost one check between them.
            for message in std::iter::once(first).chain(inbox.try_iter()) {
                match message {
                    Message::Request(request) => transport::send(self.answer(request))?,
                    Message::Notification(notice) if notice.method == "exit" => return Ok(()),
                    Message::Notification(notice) => self.take_in(notice).unwrap_or_else(transport::complain),
                    Message::Response(_) => {}
                }
            }
            if std::mem::take(&mut self.needs_check) {
                for params in self.publisher.check(&self.workspace) {
                    transport::send(Notification::new("textDocument/publishDiagnostics".to_owned(), params))?;
                }
            }
        }
        Ok(())
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let answer: fn(&Caret) -> Value = match method.as_str() {
            "initialize" => return Response::new_ok(id, abilities()),
            "shutdown" => {
                self.is_shut_down = true;
                return Response::new_ok(id, ());
            }
            "textDocument/completion" => |cursor| json!(answers::completion(cursor)),
            "textDocument/hover" => |cursor| json!(answers::hover(cursor)),
            "textDocument/signatureHelp" => |cursor| json!(answers::signature_help(cursor)),
            "textDocument/definition" => |cursor| json!(answers::definition(cursor)),
            _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("{method} is not offered.")),
        };
        match from_value::<TextDocumentPositionParams>(params) {
            Ok(place) => {
                let path = uri::to_path(&place.text_document.uri);
                let files = self.workspace.seen_from(&place.text_document.uri).sketch_of(&path);
                Response::new_ok(id, Caret::new(&files, &path, place.position).as_ref().map(answer))
            }
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    fn take_in(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match method.as_str() {
            "textDocument/didOpen" => {
                let opened = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.workspace.open(opened.uri, &opened.text);
            }
            "textDocument/didChange" => {
                let changed: DidChangeTextDocumentParams = from_value(params)?;
                if let Some(whole) = changed.content_changes.last() {
                    self.workspace.open(changed.text_document.uri, &whole.text);
                }
            }
            "textDocument/didClose" => {
                self.workspace.close(&from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri);
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {}
            _ => return Ok(()),
        }
        self.needs_check = true;
        Ok(())
    }
}

fn abilities() -> Value {
    json!({
        "serverInfo": { "name": "sketch", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::FULL, "save": true },
            "completionProvider": { "triggerCharacters": ["."] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "hoverProvider": true,
            "definitionProvider": true,
        },
    })
}
