//! `sketch lsp`, driven as an editor drives it, and the command line's own help.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cli::{command, folder_with};

const MAIN: &str = "import \"parts/ball\";\nlet gravity = 1;\nfn setup() { Ball(1, 2).fall(); }\n";
const BALL: &str = "// A thing that drops.\nfn Ball.constructor(x, speed) { this.speed = speed; }\n\
                    fn Ball.fall() { this.speed += gravity; }\n";

struct Editor {
    folder: TempDir,
    server: Child,
    output: BufReader<ChildStdout>,
}

impl Editor {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = folder_with(files);
        let mut server = command(folder.path(), "lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { folder, server, output };
        assert_eq!(editor.request("initialize", json!({"capabilities": {}}))["capabilities"]["hoverProvider"], true);
        editor
    }

    fn uri(&self, name: &str) -> String {
        let folder = sketch::script::identity(self.folder.path()).display().to_string().replace('\\', "/");
        format!("file:///{}/{name}", folder.trim_start_matches('/'))
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    /// The result, or the code of the error.
    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.to_owned(), params));
        loop {
            if let Message::Response(response) = Message::read(&mut self.output).unwrap().unwrap() {
                return response.response_result.unwrap_or_else(|error| error.code.into());
            }
        }
    }

    /// Gives the server a file's text, and waits for the errors in `watched`.
    fn edit(&mut self, name: &str, text: &str, watched: &str) -> Value {
        self.edit_uri(&self.uri(name), text, &self.uri(watched))
    }

    fn edit_uri(&mut self, uri: &str, text: &str, watched: &str) -> Value {
        // Skips the messages that are left from the last check.
        self.request("nothing", Value::Null);
        let document = json!({"uri": uri, "languageId": "rhai", "version": 1, "text": text});
        self.send(Notification::new("textDocument/didOpen".to_owned(), json!({"textDocument": document})));
        loop {
            if let Message::Notification(notice) = Message::read(&mut self.output).unwrap().unwrap()
                && notice.params["uri"] == watched
            {
                return notice.params["diagnostics"].clone();
            }
        }
    }

    /// Asks about the place marked `§` in sketch.rhai.
    fn ask(&mut self, method: &str, marked: &str) -> Value {
        self.edit("sketch.rhai", &marked.replace('§', ""), "sketch.rhai");
        let lines: Vec<_> = marked.split('§').next().unwrap().split('\n').collect();
        let position = json!({"line": lines.len() - 1, "character": lines.last().unwrap().encode_utf16().count()});
        let params = json!({"textDocument": {"uri": self.uri("sketch.rhai")}, "position": position});
        self.request(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    fn offers(&mut self, marked: &str, wanted: &str, unwanted: &str) {
        let items = self.ask("completion", marked);
        let has = |name: &str| items.as_array().unwrap().iter().any(|item| item["label"] == name);
        wanted.split_whitespace().for_each(|name| assert!(has(name), "{name} is missing"));
        unwanted.split_whitespace().for_each(|name| assert!(!has(name), "{name} is offered"));
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

#[test]
fn errors_are_placed_in_utf16_however_the_file_is_saved() {
    let (mut editor, name) = (Editor::new(&[]), "caf%C3%A9%20one.rhai");
    let errors = editor.edit(name, "\u{feff}fn draw() {\r\n  print(\"😀\"); circel(1, 2, 3);\r\n}\r\n", name);
    assert_eq!(errors[0]["range"], json!({"start": {"line": 1, "character": 15}, "end": {"line": 1, "character": 21}}));
    assert!(errors[0]["message"].as_str().unwrap().contains("circle"));
    assert_eq!(editor.edit(name, "fn draw() { circle(1, 2, 3); }", name), json!([]));
}

#[test]
fn an_import_is_checked_as_part_of_its_sketch_with_unsaved_texts() {
    let mut editor = Editor::new(&[("é a/sketch.rhai", MAIN), ("é a/parts/ball.rhai", BALL)]);
    let (main, ball) = ("%C3%A9%20a/sketch.rhai", "%C3%A9%20a/parts/ball.rhai");
    assert_eq!(editor.edit(ball, BALL, ball), json!([]));
    assert_eq!(editor.edit(ball, &BALL.replace("fall", "sink"), main)[0]["range"]["start"]["line"], 2);
    assert_eq!(editor.edit(ball, BALL, main), json!([]));
    assert_eq!(editor.edit(main, &MAIN.replace("gravity", "pull"), ball)[0]["range"]["start"]["line"], 2);
}

#[test]
fn a_buffer_of_another_scheme_does_not_replace_the_file() {
    let mut editor = Editor::new(&[("sketch.rhai", MAIN), ("parts/ball.rhai", BALL)]);
    let (main, ball) = (editor.uri("sketch.rhai"), editor.uri("parts/ball.rhai"));
    editor.edit_uri(&main, MAIN, &main);
    editor.edit_uri(&ball, &BALL.replace("drops", "is unsaved"), &ball);
    for copy in [ball.replace("file://", "git:") + "?HEAD", ball.replace("file://", "untitled:")] {
        assert_eq!(editor.edit_uri(&copy, BALL, &copy), json!([]));
        assert_eq!(editor.edit_uri(&copy, "let;", &copy).as_array().unwrap().len(), 1);
        assert_eq!(editor.edit_uri(&copy, "", &main), json!([]));
        editor.send(Notification::new("textDocument/didClose".to_owned(), json!({"textDocument": {"uri": copy}})));
        let place = json!({"textDocument": {"uri": main}, "position": {"line": 2, "character": 14}});
        assert!(editor.request("textDocument/hover", place).to_string().contains("is unsaved"));
    }
    let new = "untitled:Untitled-1";
    let found = editor.edit_uri(new, "let b = Mover(1, 2); b.velocty = 3;", new);
    assert!(found[0]["severity"] == 2 && found[0]["message"].as_str().unwrap().contains("`velocity`"));
    let place = json!({"textDocument": {"uri": new}, "position": {"line": 0, "character": 21}});
    assert_eq!(editor.request("textDocument/definition", place)[0]["uri"], new);
}

#[test]
fn an_import_finds_its_sketch_many_folders_up() {
    let (main, ball) = (MAIN.replace("parts", "a/b/c/d"), "a/b/c/d/ball.rhai");
    assert_eq!(Editor::new(&[("sketch.rhai", &main), (ball, BALL)]).edit(ball, BALL, ball), json!([]));
}

#[test]
fn completion_knows_scopes_and_members_in_a_half_typed_file() {
    let mut editor = Editor::new(&[("parts/ball.rhai", BALL)]);
    let start = format!("{MAIN}fn other(hidden) {{ let gone; }}\nfn draw(given) {{\n  let ball = Ball(1, 2);\n");
    let mut offers = |rest: &str, wanted, unwanted| editor.offers(&format!("{start}{rest}"), wanted, unwanted);
    offers("  for i in 0..§", "circle mouseX PI Pendulum Vector Ball gravity ball given i while", "hidden gone fall");
    offers("  if (§\nlet late;\nfn last(far) {}", "late last given", "far");
    offers("  ball.§", "fall speed", "circle gravity while normalize");
    offers("  print(`at ${given.fa§", "fall speed push x", "circle setup");
    offers("  let v = createVector(); v.§", "normalize x", "fall push");
    offers("  Vector.§", "fromAngle", "circle fall");
    offers("  [1].map(|item| it§", "item", "");
    offers("  // ci§", "", "circle");
    offers("fn Ball.rise() { this.§", "fall speed", "push");
}

#[test]
fn hover_and_signatures_show_builtins_and_the_sketchs_comments() {
    let mut editor = Editor::new(&[("parts/ball.rhai", BALL)]);
    let mut hover = |rest: &str| editor.ask("hover", &format!("{MAIN}fn draw() {{ {rest}"))["contents"].to_string();
    assert!(hover("cir§cle(").contains("circle(x, y, diameter)"));
    assert!(hover("§Ball(").contains("A thing that drops."));
    assert_eq!(hover("\"cir§cle\""), "null");
    let help = editor.ask("signatureHelp", &format!("{MAIN}fn draw() {{ Ball(max(1, 2), [\"a,\", §"));
    assert_eq!((&help["signatures"][0]["label"], &help["activeParameter"]), (&json!("Ball(x, speed)"), &json!(1)));
    assert_eq!(help["signatures"][0]["parameters"][1]["label"], json!([8, 13]));
    assert_eq!(editor.ask("signatureHelp", "fn draw() { circle(1, 2, §")["activeParameter"], 2);
}

#[test]
fn definitions_are_found_in_imports_and_the_nearest_scope() {
    let mut editor = Editor::new(&[("parts/ball.rhai", BALL)]);
    let found = editor.ask("definition", &MAIN.replace("fall", "fa§ll"));
    assert_eq!(found[0]["uri"], editor.uri("parts/ball.rhai"));
    assert_eq!(found[0]["range"]["start"], json!({"line": 2, "character": 8}));
    assert_eq!(editor.ask("definition", &MAIN.replace("parts", "par§ts"))[0]["uri"], editor.uri("parts/ball.rhai"));
    let found = editor.ask("definition", "let a;\nfn f(a) {\n { let a; }\n print(§a");
    assert_eq!(found[0]["range"]["start"], json!({"line": 1, "character": 5}));
}

#[test]
fn every_beginning_of_a_file_gets_an_answer() {
    let mut editor = Editor::new(&[]);
    let text = "/* é */ fn A.b(c) { for (i, j) in 1.5..2 { this.d = #{ e: |f| `${f}${'\\''}😀` }; } } A.extends(A);";
    for (at, _) in text.char_indices() {
        for method in ["completion", "hover", "signatureHelp", "definition"] {
            assert!(!editor.ask(method, &format!("{}§", &text[..at])).is_number());
        }
    }
}

#[test]
fn malformed_messages_are_survived() {
    let mut editor = Editor::new(&[]);
    editor.server.stdin.as_mut().unwrap().write_all(b"\xff\r\n\r\nContent-Length: 3\r\n\r\n{]x").unwrap();
    editor.send(Notification::new("textDocument/didOpen".to_owned(), 7));
    assert_eq!(editor.request("textDocument/hover", json!({})), -32602);
    assert_eq!(editor.request("textDocument/rename", json!({})), -32601);
    assert_eq!(editor.request("shutdown", Value::Null), Value::Null);
    editor.send(Notification::new("exit".to_owned(), ()));
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let printed = |line: &str| String::from_utf8(command(".".as_ref(), line).output().unwrap().stdout).unwrap();
    let (help, script) = (printed("--help"), printed("completions fish"));
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    for name in listed.filter(|&name| name != "help") {
        assert!(printed(&format!("{name} --help")).contains(&format!("Examples:\n  sketch {name}")), "{name}");
        assert!(script.contains(&format!("-a \"{name}\"")), "{name}");
    }
}
