//! Rewords the parser's errors, and recognises JavaScript and Processing in them.

mod loops;
mod names;

use regex_lite::Regex;
use rhai::{LexError, ParseError, ParseErrorType};

pub use self::loops::backwards_range;
pub use self::names::{hint_for_name, missing_from_p5};
use super::parse::respell;
use super::sources::{Source, Spot};
use crate::diagnostic::Diagnostic;
use crate::value::Fault;

/// Each is a pattern, a message and a hint. The first group that matches is the place to mark, and the hint may
/// quote any group.
const HABITS: &[(&str, &str, &str)] = &[
    (
        r"([“”‘’„])",
        "This is a curly quote, which word processors and web pages put in.",
        "Type straight quotes: \"text\".",
    ),
    (
        r"([\x{a0}\x{200b}\x{feff}])",
        "There is an invisible character here, probably from a web page.",
        "Delete it, and type a plain space.",
    ),
    (r"([−–—])", "This dash is not a minus sign.", "Type `-`."),
    (r"\b(function)\s+(\w+)", "A function starts with `fn` here.", "Write `fn $2(…) { … }`."),
    (r"\b(function)\s*\(([^)]*)\)", "A function without a name is written with bars here.", "Write `|$2| { … }`."),
    (
        r"\b(void|int|float|boolean|String|PVector)\s+(\w+)\s*\([^)]*\)\s*(\{|$)",
        "A function starts with `fn`, and has no types.",
        "Write `fn $2(…) { … }`.",
    ),
    (
        r"\b(class)\s+(\w+)",
        "There is no `class` block here: a class is a set of functions.",
        "Write `fn $2.constructor(…) { … }` and `fn $2.show() { … }`, and make one with `$2(…)`.",
    ),
    (r"(#[[:xdigit:]]{3,8})\s*(?:[,);\]}]|$)", "A colour's code is a string.", "Put it in quotes: \"$1\"."),
    (
        r"\b(?:fill|stroke|background|color|tint)\(\s*(\d[[:xdigit:]]{5})\s*[,)]",
        "A colour's code is a string.",
        "Put it in quotes, after a `#`: \"#$1\".",
    ),
    (r"\b(var)\s+(\w+)", "A variable starts with `let` here.", "Write `let $2 = …;`."),
    (
        r"\b(int|float|double|long|boolean|char|color|String|PVector|PImage|ArrayList)(?:\[\])*\s+([A-Za-z_]\w*)\s*[=;,)]",
        "Variables have no types here.",
        "Write `let $2 = …;`, or only `$2` for a parameter.",
    ),
    (r"\b(new)\s+(\w+)", "There is no `new` here: calling a class makes an object.", "Write `$2(…)`."),
    (r"\b(await|async)\s+\w", "There is no `await` or `async` here: loading finishes at once.", "Leave the word out."),
    (r"(===)", "There is no `===` here.", "Write `==`."),
    (r"(!==)", "There is no `!==` here.", "Write `!=`."),
    (r"[\w\]](\+\+)|(\+\+)\w", "There is no `++` here.", "Write `+= 1`, as in `i += 1;`."),
    (r"[\w\]](--)\s*[;)]|[^\w\s]\s*(--)\w|^\s*(--)\w", "There is no `--` here.", "Write `-= 1`, as in `i -= 1;`."),
    (r"(<-)", "Rhai reads `<-` as one symbol.", "Put a space between them: `< -`."),
    (r"(?:^|[^\w.)\]])(\.\d+)", "A number needs a digit before its point.", "Write `0$1`."),
    (r"\d(f)\b", "A number has no `f` after it here.", "Leave the `f` out."),
    (r"('([^']{2,}|)')", "Single quotes hold exactly one letter here.", "Write \"$2\", with double quotes."),
    (r"[^?](\?)[^?.\[].*:", "There is no `? :` here.", "Write `if condition { a } else { b }`, which gives a value."),
    (r"(?:[=(,\[:]|return|^)\s*(\{)\s*(?:\w+\s*:|$)", "An object starts with `#{` here.", "Write `#{ x: 1, y: 2 }`."),
    (r"[=(,]\s*(?:\(([\w\s,]*)\)|(\w+))\s*=>", "An arrow function is written with bars here.", "Write `|$1$2| …`."),
    (
        r"\b(let|const)\s+\w+\s*(?:=[^,(\[{]*)?,",
        "Each variable needs a `let` of its own.",
        "Write `let x = 1; let y = 2;`.",
    ),
    (
        r"\b(case)\s.*:",
        "The cases of a `switch` are written with `=>` here.",
        "Write `switch key { \"a\" => { … } _ => { … } }`, with no `break`.",
    ),
    (r"\b(elif|elseif)\b", "This is two words here.", "Write `else if`."),
    (
        r"\s(and|or|not)\s",
        "Conditions are joined with symbols here.",
        "Write `&&` for and, `||` for or, and `!` for not.",
    ),
    (r"^\s*(#)[^{]", "A comment starts with `//` here.", "Write `// like this`."),
];

pub fn explain_syntax(source: &Source, error: &ParseError) -> Box<Diagnostic> {
    let mut spot = Spot::new(0, error.1);
    if spot.line == 0 {
        spot.line = source.text.trim_end().lines().count().max(1);
    }
    if !is_specific(&error.0)
        && let Some((spot, fault)) =
            loops::foreign_loop(source, spot).or_else(|| stray_assignment(source, spot, &error.0))
    {
        return source.diagnose(spot, &fault);
    }
    // Rhai notices a map without `#` only at its first field, which may be on the next line.
    let opens_map = source.from(spot.line, spot.column).trim_start().starts_with(':');
    let lines = [spot.line, spot.line - usize::from(opens_map)];
    for line in lines.into_iter().filter(|_| !is_specific(&error.0)) {
        if let Some((column, fault)) = habit(source.line(line), opens_map) {
            return source.diagnose(Spot { line, column, ..spot }, &fault);
        }
    }
    if let Some((opened, bracket)) = unclosed_bracket(source).filter(|_| is_unbalanced(&error.0)) {
        let fault = Fault::new(format!("This `{bracket}` is never closed."))
            .hint("Add the closing bracket where this part should end. Check the brackets inside it too.");
        return source.diagnose(opened, &fault);
    }
    source.diagnose(spot, &reword(&error.0))
}

/// The error for an `=` at which the parser stopped, having expected the end of an expression.
fn stray_assignment(source: &Source, stop: Spot, error: &ParseErrorType) -> Option<(Spot, Box<Fault>)> {
    let ParseErrorType::MissingToken(token, why) = error else { return None };
    let rest = source.from(stop.line, stop.column);
    let blanks = rest.chars().take_while(|c| matches!(c, ' ' | '\t')).count();
    let is_single = rest[blanks..].strip_prefix('=').is_some_and(|after| !after.starts_with(['=', '>']));
    if !is_single || !matches!(token.as_str(), ")" | "]" | "," | ";" | "=>") || why.contains("parameters") {
        return None;
    }
    let before = code_only(&source.text[..source.text.len() - rest.len()]);
    let statement = before.rsplit([';', '{', '}']).next()?;
    let fault =
        match statement.split(|c: char| !c.is_alphanumeric()).any(|word| matches!(word, "if" | "while" | "until")) {
            true => assignment_as_condition(),
            false => Fault::new("`=` gives a variable a value, and cannot be part of an expression.")
                .hint("To compare, write `==`. To assign, use a statement of its own."),
        };
    Some((Spot { column: stop.column + blanks, ..stop }, fault))
}

fn assignment_as_condition() -> Box<Fault> {
    Fault::new("`=` gives a variable a value, and cannot be a condition.").hint("To compare, write `==`.")
}

/// Errors whose cause is known, whatever else is on the line.
fn is_specific(error: &ParseErrorType) -> bool {
    use ParseErrorType::*;
    matches!(
        error,
        AssignmentToConstant(_) | ExprTooDeep | FnDuplicatedDefinition(..) | DuplicatedProperty(_) | LoopBreak
    ) || matches!(error, BadInput(LexError::ImproperSymbol(symbol, _)) if symbol == "=")
}

fn is_unbalanced(error: &ParseErrorType) -> bool {
    matches!(error, ParseErrorType::UnexpectedEOF | ParseErrorType::WrongFnDefinition)
        || matches!(error, ParseErrorType::MissingToken(token, _) if token == "}")
}

/// The text with its comments and the insides of its strings blanked, character for character.
fn code_only(text: &str) -> String {
    let Ok(pattern) = Regex::new(r#"(?s)'\\?.'|"(?:[^"\\\n]|\\.)*"|`[^`]*`|//[^\n]*|/\*.*?\*/"#) else {
        return text.to_owned();
    };
    let blank = |found: &regex_lite::Captures| -> String {
        let filler = if found[0].starts_with('/') { ' ' } else { '"' };
        found[0].chars().map(|c| if c == '\n' { c } else { filler }).collect()
    };
    pattern.replace_all(text, blank).into_owned()
}

fn habit(line: &str, opens_map: bool) -> Option<(usize, Box<Fault>)> {
    let code = code_only(line);
    if let Some(found) = Regex::new(r"\bnew\s+p5\b(?:\.(\w+))?").ok()?.captures(&code) {
        let member = found.get(1).map_or("", |member| member.as_str());
        return Some((code[..found.get(0)?.start()].chars().count() + 1, missing_from_p5(member)));
    }
    HABITS.iter().filter(|habit| opens_map || !habit.1.contains("#{")).find_map(|&(pattern, message, hint)| {
        let found = Regex::new(pattern).ok()?.captures(code.trim_end())?;
        let start = found.iter().skip(1).flatten().next()?.start();
        let mut filled = String::new();
        found.expand(hint, &mut filled);
        Some((code[..start].chars().count() + 1, Fault::new(message).hint(filled)))
    })
}

/// The bracket that is never closed. Where several could be, the indentation decides.
fn unclosed_bracket(source: &Source) -> Option<(Spot, char)> {
    let code = code_only(&source.text);
    let mut open: Vec<(Spot, char, usize)> = Vec::new();
    let mut suspect = None;
    for (line, text) in code.lines().enumerate() {
        let indent = text.chars().take_while(|c| c.is_whitespace()).count();
        for (column, c) in text.chars().enumerate() {
            if "{([".contains(c) {
                open.push((Spot { file: 0, line: line + 1, column: column + 1 }, c, indent));
            } else if "})]".contains(c)
                && let Some((spot, bracket, opened_at)) = open.pop()
                && column == indent
                && indent < opened_at
            {
                suspect.get_or_insert((spot, bracket));
            }
        }
    }
    open.last().map(|&(spot, bracket, _)| suspect.unwrap_or((spot, bracket)))
}

fn reword(error: &ParseErrorType) -> Box<Fault> {
    use ParseErrorType::*;
    let say = |message: &str, hint: &str| Fault::new(respell(message)).hint(respell(hint));
    match error {
        MissingToken(token, _) if token == ";" => say("A semicolon is missing here.", "End each statement with `;`."),
        MissingToken(token, _) if token == "{" => say(
            "A `{` is missing here.",
            "`if`, `else`, `for` and `while` always need braces, even round one statement.",
        ),
        MissingToken(token, why) if token == "," && why.contains("arguments") => {
            say("A `,` or a `)` is missing here.", "Put commas between the arguments, and close the call with `)`.")
        }
        MissingToken(token, why) if token == "," && why.contains("parameters") => {
            say("A `,` or a `)` is missing here.", "Parameters are plain names, with no types and no default values.")
        }
        MissingToken(token, why) => {
            Fault::new(respell(&format!("A `{token}` is missing here, {}.", why.replace('\'', "`"))))
        }
        UnexpectedEOF => say("The file ends in the middle of a statement.", "Finish its last line."),
        BadInput(LexError::UnterminatedString) => {
            say("This string is never closed.", "End it with `\"` on the same line.")
        }
        BadInput(LexError::UnexpectedInput(text)) if text == "}" => say(
            "This `}` comes too early, or has no `{` to close.",
            "Look for an unfinished statement or a `}` too many above.",
        ),
        BadInput(LexError::UnexpectedInput(text)) | UnknownOperator(text) | Reserved(text) => {
            Fault::new(respell(&format!("`{text}` does not belong here.")))
        }
        BadInput(LexError::ImproperSymbol(symbol, _)) if symbol == "=" => assignment_as_condition(),
        AssignmentToConstant(name) if !name.is_empty() => constant_assigned(&respell(name)),
        AssignmentToConstant(_) | AssignmentToInvalidLHS(_) => say(
            "The left side of this `=` cannot be assigned to.",
            "It must start with a variable and hold no call. For `f().x = 2`, write `let it = f(); it.x = 2;`.",
        ),
        ExprExpected(what) if what.contains("literal") => say(
            "A `switch` case must be a number or a string, written out.",
            "For a named constant, use `if key == LEFT_ARROW { … } else if …`.",
        ),
        WrongFnDefinition => say(
            "A function cannot be defined inside another block.",
            "Move it to top level, or write a closure: `let f = |x| x * 2;`.",
        ),
        FnDuplicatedDefinition(name, _) => defined_twice(&respell(name)),
        MismatchedType(wanted, got) if wanted.contains("boolean") => say(
            &format!("A condition must be `true` or `false`, but this is {got}."),
            "Compare it with something, or write `boolean(x)`.",
        ),
        MalformedIndexExpr(text) if text.contains("float") => {
            say("An index must be a whole number.", "Write it without a point.")
        }
        ExprTooDeep => {
            say("This is nested too deeply: the limit is about 500 levels.", "Split it into several statements.")
        }
        VariableExpected => say(
            "A variable's name is needed here.",
            "A name starts with a letter, and is not a keyword such as `in`, `for` or `if`.",
        ),
        LoopBreak => say(
            "`break` and `continue` belong inside a loop.",
            "To leave a function, use `return`. A `switch` case needs no `break`.",
        ),
        other => Fault::new(format!("{}.", respell(&other.to_string()).replace('\'', "`").trim_end_matches('.'))),
    }
}

pub fn constant_assigned(name: &str) -> Box<Fault> {
    Fault::new(format!("`{name}` is a constant, so it cannot be given a new value."))
        .hint("Declare it with `let` instead of `const`.")
}

pub fn defined_twice(name: &str) -> Box<Fault> {
    Fault::new(format!("The function `{name}` is defined twice.")).hint("Remove one of them, or give it another name.")
}
