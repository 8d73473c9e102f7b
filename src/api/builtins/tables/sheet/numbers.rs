//! Numbers as spreadsheets write them: `1234.5`, `1234,5`, `1,234.5`, `1.234,5` or `1 234,5`.
//!
//! Most can be read in only one way. For the rest, such as `1,234`, the other cells of the column or the file must
//! show what the mark means.

use super::Sheet;

/// What stands between thousands, besides a point or a comma.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Why a cell gives no number.
#[derive(Clone, Copy)]
pub enum Flaw {
    Empty,
    NotANumber,
    /// This mark may stand for decimals or for thousands.
    Ambiguous(char),
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Decimals,
    Thousands,
    Unknown,
}

/// What a point and a comma mean in one column.
#[derive(Clone, Copy)]
pub struct Marks {
    point: Meaning,
    comma: Meaning,
}

impl Marks {
    /// Those of text that came from no file.
    pub const PLAIN: Self = Self { point: Meaning::Decimals, comma: Meaning::Unknown };

    #[inline]
    pub fn number(self, text: &str) -> Result<f64, Flaw> {
        // Rust would also take words such as "nan".
        if self.point == Meaning::Decimals
            && text.as_bytes().last().is_some_and(u8::is_ascii_digit)
            && let Ok(number) = text.parse()
        {
            return Ok(number);
        }
        match text.trim() {
            "" => Err(Flaw::Empty),
            "Infinity" => Ok(f64::INFINITY),
            "-Infinity" => Ok(f64::NEG_INFINITY),
            text => self.figure(text)?.plain().parse().map_err(|_| Flaw::NotANumber),
        }
    }

    fn figure(self, text: &str) -> Result<Figure<'_>, Flaw> {
        let (by_point, by_comma) = match (Figure::split(text, '.'), Figure::split(text, ',')) {
            (Some(by_point), Some(by_comma)) => (by_point, by_comma),
            (by_point, by_comma) => return by_point.or(by_comma).ok_or(Flaw::NotANumber),
        };
        let (mark, meaning, decimal, grouped) = match (text.contains('.'), text.contains(',')) {
            (true, _) => ('.', self.point, by_point, by_comma),
            (_, true) => (',', self.comma, by_comma, by_point),
            _ => return Ok(by_point),
        };
        match meaning {
            Meaning::Decimals => Ok(decimal),
            Meaning::Thousands => Ok(grouped),
            Meaning::Unknown => Err(Flaw::Ambiguous(mark)),
        }
    }
}

/// Whether the text is a number in some country.
pub fn is_figure(text: &str) -> bool {
    Figure::split(text, '.').or_else(|| Figure::split(text, ',')).is_some()
}

/// The parts of a written number.
struct Figure<'a> {
    is_negative: bool,
    /// With its marks between thousands.
    whole: &'a str,
    fraction: &'a str,
    /// With its `e`.
    exponent: &'a str,
}

impl<'a> Figure<'a> {
    fn split(text: &'a str, decimal_mark: char) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
        let (whole, fraction) = mantissa.split_once(decimal_mark).unwrap_or((mantissa, ""));
        let is_valid = (is_digits(whole) || exponent.is_empty() && is_grouped(whole))
            && is_digits(fraction)
            && whole.len() + fraction.len() > 0
            && (exponent.is_empty() || exponent[1..].parse::<i32>().is_ok());
        is_valid.then_some(Self { is_negative: text.starts_with(['-', '−']), whole, fraction, exponent })
    }

    /// As a program would write it.
    fn plain(&self) -> String {
        let mut text = String::from(if self.is_negative { "-" } else { "" });
        text.extend(self.whole.chars().filter(char::is_ascii_digit));
        text.extend([if self.fraction.is_empty() { "" } else { "." }, self.fraction, self.exponent]);
        text
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether one kind of mark parts the digits into threes.
fn is_grouped(whole: &str) -> bool {
    let mark = whole.chars().find(|letter| !letter.is_ascii_digit());
    let Some(mark) = mark.filter(|mark| matches!(mark, '.' | ',') || GROUP_MARKS.contains(mark)) else { return false };
    let mut groups = whole.split(mark);
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// How one mark is used by the cells that can be read in only one way.
#[derive(Clone, Copy, Default)]
struct Uses {
    decimals: bool,
    thousands: bool,
}

impl Uses {
    /// `other` is the other mark's in the same column. `is_usual` tells whether the file leans to this decimal mark.
    fn meaning(self, other: Self, is_usual: bool) -> Meaning {
        match (self.decimals, self.thousands) {
            (false, true) => Meaning::Thousands,
            (true, false) if !other.decimals => Meaning::Decimals,
            (false, false) if !other.decimals && (is_usual || other.thousands) => Meaning::Decimals,
            _ => Meaning::Unknown,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Evidence {
    point: Uses,
    comma: Uses,
    has_commas: bool,
}

impl Evidence {
    #[inline]
    fn note(&mut self, text: &str) {
        let count = |mark| text.bytes().filter(|&byte| byte == mark).count();
        let (points, commas) = (count(b'.'), count(b','));
        if commas == 0 && points <= usize::from(self.point.decimals) {
            return;
        }
        self.has_commas |= commas > 0;
        let (figure, decimal, other) = match (Figure::split(text, '.'), Figure::split(text, ',')) {
            (Some(figure), None) => (figure, &mut self.point, &mut self.comma),
            (None, Some(figure)) => (figure, &mut self.comma, &mut self.point),
            _ => return,
        };
        decimal.decimals |= !figure.fraction.is_empty();
        other.thousands |= figure.whole.contains(['.', ',']);
    }
}

impl Sheet {
    /// Works out each column's marks, and respells decimal commas as points, so that `float` reads them too.
    pub(super) fn with_numbers_settled(mut self, width: usize, separator: u8) -> Self {
        let mut columns = vec![Evidence::default(); width];
        for row in 0..self.row_count() {
            for (column, (text, evidence)) in self.cells(row).zip(&mut columns).enumerate() {
                if !text.starts_with(char::is_alphabetic) && !self.is_guarded(row, column) {
                    evidence.note(text);
                }
            }
        }
        let has_points = columns.iter().any(|column| column.point.decimals);
        let has_commas = columns.iter().any(|column| column.comma.decimals);
        // Spreadsheets part cells by semicolons where the comma is taken, and there a point marks thousands.
        let is_point_usual = if separator == b';' { has_points && !has_commas } else { has_points || !has_commas };
        let is_comma_usual = separator != b',' && has_commas && !has_points;
        let marks = |&Evidence { point, comma, .. }: &Evidence| Marks {
            point: point.meaning(comma, is_point_usual),
            comma: comma.meaning(point, is_comma_usual),
        };
        self.marks = columns.iter().map(marks).collect();
        // Between commas, "10,20" is as likely to be a pair, so its text stays.
        let is_wanted = |(evidence, marks): (&Evidence, &Marks)| {
            separator != b',' && evidence.has_commas && marks.comma == Meaning::Decimals
        };
        let wanted = columns.iter().zip(&self.marks).map(is_wanted).collect();
        self.respelt(wanted)
    }

    /// Leaves alone any column with a cell such as `1,2,3`, or one that is still in doubt.
    fn respelt(self, mut wanted: Vec<bool>) -> Self {
        if !wanted.contains(&true) {
            return self;
        }
        let is_numeric = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b".,+-".contains(&byte));
        for row in 0..self.row_count() {
            for ((text, marks), is_wanted) in self.cells(row).zip(&self.marks).zip(&mut wanted) {
                *is_wanted =
                    *is_wanted && !(text.contains(['.', ',']) && is_numeric(text) && marks.figure(text).is_err());
            }
        }
        let mut sheet = self.edited(|column, text| match wanted[column].then(|| self.marks[column].figure(text)) {
            Some(Ok(figure)) => figure.plain().into(),
            _ => text.into(),
        });
        for (marks, _) in sheet.marks.iter_mut().zip(wanted).filter(|(_, is_wanted)| *is_wanted) {
            marks.point = Meaning::Decimals;
        }
        sheet
    }
}
