//! Keeps the order in which a map's keys are written.
//!
//! Rhai's parser sorts the entries whose values are constants. So each key is given its number as a suffix on its way
//! to the parser, and the resolver takes that off again.

use rhai::Token;
use rustc_hash::FxHashMap;

/// Stands between a key and its number.
const MARK: char = '\u{1}';

/// A key from the parser's tree as it was written, and how many come before it in its map.
pub fn key_and_rank(numbered: &str) -> (&str, usize) {
    numbered.rsplit_once(MARK).map_or((numbered, 0), |(key, rank)| (key, rank.parse().unwrap_or(0)))
}

/// A message without the numbers of the keys that it quotes.
pub(super) fn without_ranks(message: &str) -> String {
    let mut parts = message.split(MARK);
    let start = parts.next().into_iter();
    start.chain(parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit()))).collect()
}

#[derive(Default)]
struct OpenMap {
    /// A repeated key gets the same number, so that the parser still refuses it.
    ranks: FxHashMap<String, usize>,
    /// Between a closure's bars, a comma does not start an entry.
    is_in_parameters: bool,
}

/// Follows the tokens of one file.
#[derive(Default)]
pub(super) struct KeyNumbering {
    /// The brackets that are open. Those of any other kind are `None`.
    open: Vec<Option<OpenMap>>,
    expects_key: bool,
    expects_operand: bool,
}

impl KeyNumbering {
    pub fn number(&mut self, token: Token) -> Token {
        let (is_key, is_operand) = (self.expects_key, self.expects_operand);
        (self.expects_key, self.expects_operand) = (false, token.is_next_unary());
        let numbered = |map: &mut OpenMap, key: &str| {
            let next = map.ranks.len();
            Box::new(format!("{key}{MARK}{}", map.ranks.entry(key.to_owned()).or_insert(next)).into())
        };
        match (&token, self.open.last_mut().and_then(Option::as_mut)) {
            (Token::Identifier(key), Some(map)) if is_key => return Token::Identifier(numbered(map, key)),
            (Token::StringConstant(key), Some(map)) if is_key => return Token::StringConstant(numbered(map, key)),
            (Token::Pipe, Some(map)) => map.is_in_parameters = is_operand && !map.is_in_parameters,
            (Token::Comma, Some(map)) => self.expects_key = !map.is_in_parameters,
            (Token::MapStart, _) => {
                self.open.push(Some(OpenMap::default()));
                self.expects_key = true;
            }
            (Token::LeftBrace | Token::LeftParen | Token::LeftBracket | Token::QuestionBracket, _) => {
                self.open.push(None)
            }
            (Token::RightBrace | Token::RightParen | Token::RightBracket, _) => _ = self.open.pop(),
            _ => {}
        }
        token
    }
}
