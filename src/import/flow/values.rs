//! What an expression may give: some kinds of plain value, and some of the sketch's objects.

use smallvec::SmallVec;

use crate::import::tree::{ClassId, ExprId, FunctionId, VariableId};

pub type Kinds = u16;
pub const UNDEFINED: Kinds = 1;
/// Comes with [`UNDEFINED`] where that is to be expected and not just possible, as in a variable before its first value.
pub const UNSET: Kinds = 1 << 1;
pub const NULL: Kinds = 1 << 2;
pub const BOOLEAN: Kinds = 1 << 3;
pub const WHOLE: Kinds = 1 << 4;
pub const FRACTION: Kinds = 1 << 5;
pub const TEXT: Kinds = 1 << 6;
/// Comes with [`TEXT`] that has a letter which JavaScript counts as two.
pub const ASTRAL: Kinds = 1 << 7;
/// One of p5's modes or keys.
pub const CONSTANT: Kinds = 1 << 8;
/// A number, or an object of p5's or of a library's.
pub const HOST: Kinds = 1 << 9;
/// A gap among an array's items.
pub const HOLE: Kinds = 1 << 10;
pub const NUMBER: Kinds = WHOLE | FRACTION;
pub const NULLISH: Kinds = UNDEFINED | UNSET | NULL;

pub type ThingId = usize;

/// Stands for all the objects that are made at one place in the code, or for all of one class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Thing {
    /// Every object of p5's and of the libraries'.
    Host,
    Instance(ClassId),
    Record(Site),
    Array(Site),
    /// With the name of its class.
    TypedArray(Site, &'static str),
    Map(Site),
    Set(Site),
    Function(FunctionId),
    Class(ClassId),
    Date,
    RegExp,
    TextControl,
    Canvas,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Site {
    At(ExprId),
    /// What is made on the way to the result of a call.
    Beside(ExprId),
    /// What is made inside another thing, such as the rows of a table. The number tells its fields apart.
    Within(ThingId, usize),
    Arguments(VariableId),
    /// Whatever JSON holds.
    Data,
    Pixels,
}

impl Thing {
    pub fn is_array(self) -> bool {
        matches!(self, Self::Array(_) | Self::TypedArray(..))
    }

    pub fn is_typed_array(self) -> bool {
        matches!(self, Self::TypedArray(..) | Self::Array(Site::Pixels))
    }

    /// Whether its fields are the sketch's own.
    pub fn is_object(self) -> bool {
        matches!(self, Self::Record(_) | Self::Instance(_))
    }
}

/// Where values are kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place<'t> {
    Variable(VariableId),
    /// What calls pass as a parameter, before its default.
    Argument(VariableId),
    This(FunctionId),
    Result(FunctionId),
    /// Holds something once the function's result is looked at.
    Use(FunctionId),
    Field(ThingId, &'t str),
    /// The items of an array, the values of a Map or a Set, or fields whose names are computed.
    Items(ThingId),
    /// All its fields at once.
    Fields(ThingId),
    /// The keys of a Map. For other things it holds nothing, and is read to learn of new names.
    Keys(ThingId),
    /// Holds nothing, and only tells what changes a length.
    Length(ThingId),
    /// Holds nothing, and only tells what may look at the items of an array.
    Sight(ThingId),
    /// What one read gives when its field or item is missing, or the running total of one `reduce`.
    At(ExprId),
    Thrown,
}

#[derive(Clone, Default, PartialEq)]
pub struct Values {
    pub kinds: Kinds,
    /// In order.
    pub things: SmallVec<[ThingId; 2]>,
}

impl From<Kinds> for Values {
    fn from(kinds: Kinds) -> Self {
        Self { kinds, things: SmallVec::new() }
    }
}

impl Values {
    pub fn of(thing: ThingId) -> Self {
        Self { kinds: 0, things: smallvec::smallvec![thing] }
    }

    pub fn has(&self, kinds: Kinds) -> bool {
        self.kinds & kinds != 0
    }

    /// Whether it holds nothing but these kinds. So does code that never runs.
    pub fn is_only(&self, kinds: Kinds) -> bool {
        self.kinds & !kinds == 0 && self.things.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.is_only(0)
    }

    pub fn without(&self, kinds: Kinds) -> Self {
        Self { kinds: self.kinds & !kinds, things: self.things.clone() }
    }

    /// Tells whether it grew.
    pub fn include(&mut self, other: &Self) -> bool {
        let before = (self.kinds, self.things.len());
        self.kinds |= other.kinds;
        if self.things.is_empty() {
            self.things.clone_from(&other.things);
        } else if self.things != other.things {
            for &thing in &other.things {
                if let Err(at) = self.things.binary_search(&thing) {
                    self.things.insert(at, thing);
                }
            }
        }
        before != (self.kinds, self.things.len())
    }
}

/// Values, and the places that they were just read from.
#[derive(Clone, Default)]
pub struct Found<'t> {
    pub values: Values,
    pub sources: Vec<Place<'t>>,
}

impl<T: Into<Values>> From<T> for Found<'_> {
    fn from(values: T) -> Self {
        Self { values: values.into(), sources: Vec::new() }
    }
}

impl Found<'_> {
    pub fn include(&mut self, other: Self) {
        self.values.include(&other.values);
        self.sources.extend(other.sources);
    }

    pub fn with(mut self, other: impl Into<Self>) -> Self {
        self.include(other.into());
        self
    }

    pub fn without(mut self, kinds: Kinds) -> Self {
        self.values.kinds &= !kinds;
        self
    }
}
