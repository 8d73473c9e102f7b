//! Pieces of Rhai, and how they are put together.

/// How tightly an expression holds together, in Rhai's order, which is not quite JavaScript's.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Binding {
    Loose,
    Or,
    And,
    Equality,
    In,
    Order,
    Coalesce,
    Range,
    Sum,
    Product,
    Power,
    Shift,
    Unary,
    Postfix,
}

#[derive(Clone, PartialEq)]
pub struct Code {
    pub text: String,
    binding: Binding,
}

/// Makes a read give `()` where its field or item is missing.
const LENIENT: &str = " ?? ()";

impl Code {
    pub fn new(binding: Binding, text: impl Into<String>) -> Self {
        Self { text: text.into(), binding }
    }

    /// Something that never needs brackets.
    pub fn atom(text: impl Into<String>) -> Self {
        Self::new(Binding::Postfix, text)
    }

    pub fn unit() -> Self {
        Self::atom("()")
    }

    pub fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::atom(format!("{function}({})", listed(arguments)))
    }

    pub fn method(&self, name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::call(&format!("{}.{name}", self.receiver()), arguments)
    }

    pub fn binary(&self, operator: &str, right: &Self) -> Self {
        let binding = match operator {
            "||" => Binding::Or,
            "&&" => Binding::And,
            "==" | "!=" => Binding::Equality,
            "in" => Binding::In,
            "<" | "<=" | ">" | ">=" => Binding::Order,
            "??" => Binding::Coalesce,
            "+" | "-" => Binding::Sum,
            "*" | "/" | "%" => Binding::Product,
            "**" => Binding::Power,
            "<<" | ">>" => Binding::Shift,
            _ => Binding::Loose,
        };
        let (left, right) = match binding {
            Binding::Loose | Binding::Power => (self.at(Binding::Postfix), right.at(Binding::Postfix)),
            Binding::Or | Binding::And => (self.at(binding), right.at(binding)),
            // These read more easily with brackets.
            Binding::Equality | Binding::Order | Binding::In => (self.at(Binding::Range), right.at(Binding::Range)),
            _ => (self.at(binding), right.beyond(binding)),
        };
        Self::new(binding, format!("{left} {operator} {right}"))
    }

    pub fn prefixed(&self, operator: &str) -> Self {
        Self::new(Binding::Unary, format!("{operator}{}", self.at(Binding::Postfix)))
    }

    pub fn choice(test: &Self, yes: &Self, no: &Self) -> Self {
        Self::new(Binding::Loose, format!("if {} {{ {} }} else {{ {} }}", test.text, yes.text, no.text))
    }

    /// Runs some statements first.
    pub fn after(self, statements: &str) -> Self {
        match statements.trim() {
            "" => self,
            lines if lines.contains("//") || lines.contains("{\n") => {
                Self::atom(format!("({})", braced(&format!("{lines}\n{}", self.text))))
            }
            lines => Self::atom(format!("({{ {} {} }})", lines.replace('\n', " "), self.text)),
        }
    }

    pub fn or(&self, otherwise: &Self) -> Self {
        self.strict().binary("??", otherwise)
    }

    pub fn lenient(&self) -> Self {
        self.or(&Self::unit())
    }

    /// Undoes [`Code::lenient`].
    pub fn strict(&self) -> Self {
        match self.text.strip_suffix(LENIENT) {
            Some(read) if self.binding == Binding::Coalesce && !read.contains(" ?? ") => Self::atom(read),
            _ => self.clone(),
        }
    }

    /// The text, in brackets if it holds together less tightly than is wanted.
    pub fn at(&self, wanted: Binding) -> String {
        if self.binding < wanted { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn beyond(&self, binding: Binding) -> String {
        if self.binding <= binding { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn receiver(&self) -> String {
        if self.text.parse::<f64>().is_ok() { format!("({})", self.text) } else { self.at(Binding::Postfix) }
    }
}

pub fn listed(items: impl IntoIterator<Item = Code>) -> String {
    items.into_iter().map(|item| item.text).collect::<Vec<_>>().join(", ")
}

pub fn indented(text: &str) -> String {
    let line = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") };
    text.trim_matches('\n').lines().map(line).collect()
}

pub fn braced(text: &str) -> String {
    if text.trim().is_empty() { "{}".to_owned() } else { format!("{{\n{}}}", indented(text)) }
}

/// Statements on a line each, without the empty ones.
pub fn lines<T: AsRef<str>>(parts: impl IntoIterator<Item = T>) -> String {
    let parts: Vec<_> = parts.into_iter().collect();
    parts.iter().map(|part| part.as_ref().trim_end()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

pub fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".to_owned(),
        '\t' => "\\t".to_owned(),
        _ if letter.is_control() => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
