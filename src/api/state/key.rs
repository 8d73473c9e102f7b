//! The three names that a browser has for a key.

/// Keys with a word for a name: the name, the code and the number.
const NAMED: &[(&str, &str, u8)] = &[
    ("Backspace", "Backspace", 8),
    ("Tab", "Tab", 9),
    ("Enter", "Enter", 13),
    ("Shift", "ShiftLeft", 16),
    ("Control", "ControlLeft", 17),
    ("Alt", "AltLeft", 18),
    ("Pause", "Pause", 19),
    ("CapsLock", "CapsLock", 20),
    ("Escape", "Escape", 27),
    (" ", "Space", 32),
    ("PageUp", "PageUp", 33),
    ("PageDown", "PageDown", 34),
    ("End", "End", 35),
    ("Home", "Home", 36),
    ("ArrowLeft", "ArrowLeft", 37),
    ("ArrowUp", "ArrowUp", 38),
    ("ArrowRight", "ArrowRight", 39),
    ("ArrowDown", "ArrowDown", 40),
    ("Insert", "Insert", 45),
    ("Delete", "Delete", 46),
    ("Meta", "MetaLeft", 91),
    ("ContextMenu", "ContextMenu", 93),
    ("NumLock", "NumLock", 144),
    ("ScrollLock", "ScrollLock", 145),
];

/// Punctuation on a US keyboard: what the key types without and with Shift, the code and the number.
const PUNCTUATION: &[(&str, &str, u8)] = &[
    (";:", "Semicolon", 186),
    ("=+", "Equal", 187),
    (",<", "Comma", 188),
    ("-_", "Minus", 189),
    (".>", "Period", 190),
    ("/?", "Slash", 191),
    ("`~", "Backquote", 192),
    ("[{", "BracketLeft", 219),
    ("\\|", "Backslash", 220),
    ("]}", "BracketRight", 221),
    ("'\"", "Quote", 222),
];

const SHIFTED_DIGITS: &str = ")!@#$%^&*(";

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Key {
    /// p5's `key`: `"a"`, `"A"`, `"ArrowLeft"`.
    pub name: String,
    /// p5's `code`, which ignores Shift: `"KeyA"`. Empty where it is not known.
    pub code: String,
    /// p5's `keyCode`, or 0.
    pub number: u8,
}

impl Key {
    /// The key with this browser name, which is one character or a word such as `Enter`.
    pub fn named(name: &str) -> Option<Self> {
        let key = |code: &str, number| Some(Self { name: name.to_owned(), code: code.to_owned(), number });
        if let Some(&(_, code, number)) = NAMED.iter().find(|named| named.0 == name) {
            return key(code, number);
        }
        if let Some(row @ 1..=24) = name.strip_prefix('F').and_then(|digits| digits.parse::<u8>().ok()) {
            return key(name, 111 + row);
        }
        let character = name.parse::<char>().ok()?.to_ascii_uppercase();
        let digit = character.to_digit(10).map(|digit| digit as usize).or(SHIFTED_DIGITS.find(character));
        match (digit, PUNCTUATION.iter().find(|entry| entry.0.contains(character))) {
            (Some(digit), _) => key(&format!("Digit{digit}"), b'0' + digit as u8),
            (_, Some(&(_, code, number))) => key(code, number),
            _ if character.is_ascii_alphabetic() => key(&format!("Key{character}"), character as u8),
            _ => key("", 0),
        }
    }

    /// The names that are words.
    pub fn words() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|named| named.0)
    }

    /// The name of the key with this code, as it types without Shift.
    pub fn name_of_code(code: &str) -> Option<&'static str> {
        let punctuation = PUNCTUATION.iter().find(|entry| entry.1 == code).map(|entry| &entry.0[..1]);
        punctuation.or(NAMED.iter().find(|named| named.1 == code).map(|named| named.0))
    }

    /// Whether pressing it calls `keyTyped`.
    pub fn types(&self) -> bool {
        self.name == "Enter" || self.name.chars().count() == 1
    }

    /// A key may go down as `a` and come up as `A`.
    pub(in crate::api) fn is_same_button(&self, other: &Self) -> bool {
        self.code == other.code && (!self.code.is_empty() || self.name == other.name)
    }
}
