//! Examples as a table, and how its cells become a network's numbers.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// One input or output. A cell of it holds a number, or the position of one of its labels.
#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    /// False if only the keys of a map have named it, since those keep no order.
    pub is_in_order: bool,
    /// Empty in a column of numbers.
    pub labels: IndexSet<String, FxBuildHasher>,
    /// The least number and the span of all, once they have been normalised.
    pub range: Option<(f64, f64)>,
}

impl Column {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), is_in_order: true, labels: IndexSet::default(), range: None }
    }

    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    /// The number that a network's output stands for.
    pub fn decode(&self, output: f64) -> f64 {
        self.range.map_or(output, |(least, span)| output * span + least)
    }
}

/// A number takes one unit, and each label one.
pub fn unit_count(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.labels.len().max(1)).sum()
}

/// Appends the units of a row: a label is 1 in its own and 0 in the others ("one-hot").
pub fn encode(columns: &[Column], cells: &[f64], units: &mut Vec<f64>) {
    for (column, &cell) in columns.iter().zip(cells) {
        match column.range {
            _ if column.has_labels() => {
                units.extend((0..column.labels.len()).map(|label| f64::from(u8::from(label == cell as usize))));
            }
            None => units.push(cell),
            // A column that never varies has nothing to teach.
            Some((_, 0.0)) => units.push(0.0),
            Some((least, span)) => units.push((cell - least) / span),
        }
    }
}

/// What a network takes and gives, with the examples that it learns from.
#[derive(Clone, Default)]
pub struct Table {
    pub inputs: Vec<Column>,
    pub outputs: Vec<Column>,
    /// Each example's inputs, then its outputs.
    pub cells: Vec<f64>,
}

impl Table {
    fn width(&self) -> usize {
        self.inputs.len() + self.outputs.len()
    }

    pub fn example_count(&self) -> usize {
        self.cells.len().checked_div(self.width()).unwrap_or(0)
    }

    /// The cells of its inputs and of its outputs.
    pub fn example(&self, index: usize) -> (&[f64], &[f64]) {
        self.cells[index * self.width()..][..self.width()].split_at(self.inputs.len())
    }

    /// Makes the numbers of each column run from 0 to 1.
    pub fn normalize(&mut self) {
        let width = self.width();
        for (position, column) in self.inputs.iter_mut().chain(&mut self.outputs).enumerate() {
            let cells = self.cells.iter().copied().skip(position).step_by(width);
            let bounds = cells.clone().reduce(f64::min).zip(cells.reduce(f64::max));
            column.range = bounds.filter(|_| !column.has_labels()).map(|(least, most)| (least, most - least));
        }
    }

    pub fn bytes(&self) -> usize {
        let text = |text: &String| size_of::<String>() + text.len();
        let column = |it: &Column| size_of::<Column>() + it.name.len() + it.labels.iter().map(text).sum::<usize>();
        size_of_val(&self.cells[..]) + self.inputs.iter().chain(&self.outputs).map(column).sum::<usize>()
    }
}
