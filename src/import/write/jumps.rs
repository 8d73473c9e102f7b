//! `break`, `continue` and `return`. Rhai's leave only the nearest loop, and it has no `finally`. So a jump that goes
//! further sets a flag and breaks, and is taken up again after that loop.

use super::*;

#[derive(Clone, PartialEq)]
pub enum Jump {
    Break(Option<String>),
    Continue(Option<String>),
    /// With the code for what it gives.
    Return(String),
}

#[derive(Default, PartialEq)]
enum Kind {
    Loop,
    Switch,
    #[default]
    Labelled,
    Finally,
}

/// A loop of the Rhai that is being written, which may stand for something else in the JavaScript.
#[derive(Default)]
pub struct Frame {
    kind: Kind,
    labels: Vec<String>,
    /// What a `continue` must do first.
    update: String,
    /// The jumps that pass through, each with its flag.
    passing: Vec<(Jump, String)>,
    /// The variable that holds a function's result while a `finally` runs.
    result: Option<String>,
}

impl Frame {
    pub fn repeat(labels: Vec<String>, update: &str) -> Self {
        Self { kind: Kind::Loop, labels, update: update.to_owned(), ..Self::default() }
    }

    pub fn labelled(labels: Vec<String>) -> Self {
        Self { labels, ..Self::default() }
    }

    pub fn switch() -> Self {
        Self { kind: Kind::Switch, ..Self::default() }
    }

    fn is_target(&self, jump: &Jump) -> bool {
        match jump {
            Jump::Break(Some(label)) | Jump::Continue(Some(label)) => self.labels.contains(label),
            Jump::Break(None) => matches!(self.kind, Kind::Loop | Kind::Switch),
            Jump::Continue(None) => self.kind == Kind::Loop,
            Jump::Return(_) => false,
        }
    }
}

impl<'t> Writer<'t> {
    pub(super) fn jump(&mut self, jump: Jump) -> String {
        let frames = &mut self.within.frames;
        if let Jump::Return(value) = &jump
            && !frames.iter().any(|frame| frame.kind == Kind::Finally)
        {
            return if value.is_empty() { "return;".to_owned() } else { format!("return {value};") };
        }
        let Some(frame) = frames.last_mut() else { return String::new() };
        if frame.is_target(&jump) {
            return if let Jump::Break(_) = jump { "break;".to_owned() } else { lines([&frame.update, "continue;"]) };
        }
        let flag =
            frame.passing.iter().find(|known| known.0 == jump).map(|known| known.1.clone()).unwrap_or_else(|| {
                let flag = self.names.fresh(if let Jump::Continue(_) = jump { "isSkipping" } else { "isLeaving" });
                frame.passing.push((jump, flag.clone()));
                flag
            });
        format!("{flag} = true;\nbreak;")
    }

    pub(super) fn exit(&mut self, value: Option<&'t Expr>) -> String {
        let function = self.within.function.map(|function| &self.tree.functions[function]);
        let is_constructor = function.and_then(|it| it.method.as_ref()).is_some_and(|it| it.name == "constructor");
        let code = match value {
            Some(value)
                if is_constructor && !matches!(value.kind, ExprKind::This) && !self.values(value).things.is_empty() =>
            {
                self.refuse(value.span, "This constructor gives an object other than its own").text
            }
            Some(value) if self.within.is_test => self.condition(value).text,
            Some(value) => self.expr(value).text,
            None => if self.within.is_test { "false" } else { "" }.to_owned(),
        };
        let outermost = self.within.frames.iter_mut().find(|frame| frame.kind == Kind::Finally);
        let Some(frame) = outermost.filter(|_| !code.is_empty()) else { return self.jump(Jump::Return(code)) };
        let result = frame.result.get_or_insert_with(|| self.names.fresh("result")).clone();
        format!("{result} = {code};\n{}", self.jump(Jump::Return(result.clone())))
    }

    /// Writes a loop's body. Gives it, with what must come before and after the loop.
    pub(super) fn framed(&mut self, frame: Frame, body: impl FnOnce(&mut Self) -> String) -> [String; 3] {
        self.within.frames.push(frame);
        let body = body(self);
        let frame = self.within.frames.pop().unwrap_or_default();
        let flags = frame.passing.iter().map(|(_, flag)| format!("let {flag} = false;"));
        let before = lines(flags.chain(frame.result.map(|result| format!("let {result};"))));
        let after =
            lines(frame.passing.into_iter().map(|(jump, flag)| format!("if {flag} {}", braced(&self.jump(jump)))));
        [before, body, after]
    }

    /// Code that runs once, and that a `break` can leave.
    pub(super) fn breakable(&mut self, frame: Frame, body: impl FnOnce(&mut Self) -> String) -> String {
        let [before, body, after] = self.framed(frame, body);
        lines([before, format!("loop {}", braced(&lines([&body, "break;"]))), after])
    }

    pub(super) fn with_finalizer(&mut self, body: impl FnOnce(&mut Self) -> String, finalizer: &'t Block) -> String {
        let [before, body, after] = self.framed(Frame { kind: Kind::Finally, ..Frame::default() }, body);
        let (thrown, problem) = (self.names.fresh("thrown"), self.names.fresh("problem"));
        let body = if body.starts_with('{') { body } else { braced(&body) };
        let mut attempt = format!("try {body} catch ({problem}) {}", braced(&format!("{thrown}.push({problem});")));
        if !after.is_empty() {
            attempt = format!("loop {}", braced(&lines([&attempt, "break;"])));
        }
        let again = format!("if {thrown}.length > 0 {{ throw {thrown}[0]; }}");
        lines([before, format!("let {thrown} = [];"), attempt, braced(&self.block(finalizer)), again, after])
    }
}
