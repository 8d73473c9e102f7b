//! The nodes of the graph: their operations, their types, and what is known about their values.

use glam::DVec3;
use smallvec::SmallVec;

use crate::canvas::{Color, ColorSpace};
use crate::script::jit::deoptimise::Reason;
use crate::value::{Closure, FunctionId, Heap, Kind, ShapeId, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord)]
pub struct Id(pub usize);

/// How a node holds its value.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Type {
    /// The bits of a [`Value`].
    Any,
    Number,
    /// An address, or a number that is whole, not -0 and within 2^53, so that it behaves as the float would.
    Integer,
    Boolean,
    /// The index of a handle.
    Handle(Kind),
}

impl Type {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Number => Self::Number,
            Kind::Boolean => Self::Boolean,
            _ => Self::Handle(kind),
        }
    }

    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Any => None,
            Self::Number | Self::Integer => Some(Kind::Number),
            Self::Boolean => Some(Kind::Boolean),
            Self::Handle(kind) => Some(kind),
        }
    }

    /// The type that can hold the values of both.
    pub fn with(self, other: Self) -> Self {
        match self.kind().filter(|_| self.kind() == other.kind()) {
            _ if self == other => self,
            Some(kind) => Self::of(kind),
            None => Self::Any,
        }
    }

    /// The value that some bits of this type stand for.
    pub fn boxed(self, bits: u64) -> Value {
        match self {
            Self::Any | Self::Number => Value::from_bits(bits),
            Self::Integer => Value::number(bits as i64 as f64),
            Self::Boolean => (bits as u8 != 0).into(),
            Self::Handle(kind) => Value::from_bits(u64::from(kind.tag()) << 32 | bits),
        }
    }
}

/// The sorts of heap value that can be virtual.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Allocation {
    Vector,
    Array,
    Object(ShapeId),
    Closure(FunctionId),
    Color(ColorSpace),
}

impl Allocation {
    pub fn kind(self) -> Kind {
        match self {
            Self::Vector => Kind::Vector,
            Self::Array => Kind::Array,
            Self::Object(_) => Kind::Object,
            Self::Closure(_) => Kind::Function,
            Self::Color(_) => Kind::Native,
        }
    }

    /// `parts` are its axes, items, slots, captures, or channels and alpha.
    #[inline]
    pub fn make(self, heap: &mut Heap, parts: &[Value]) -> Value {
        let number = |position: usize| f64::from_bits(parts[position].bits());
        match self {
            Self::Vector => heap.new_vector(DVec3::from_array([0, 1, 2].map(number))),
            Self::Color(space) => heap.new_color(Color { space, channels: [0, 1, 2].map(number), alpha: number(3) }),
            Self::Array => heap.new_array(parts.to_vec()),
            Self::Object(shape) => heap.new_shaped(shape, parts),
            Self::Closure(function) => {
                heap.new_closure(Closure { function, captures: parts.to_vec(), curried: Vec::new() })
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Predicate {
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    /// Unsigned less-than. A negative index is not below any length, so one comparison checks both bounds.
    Below,
    /// Neither number is NaN.
    Ordered,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Width {
    Word,
    Half,
    SignedHalf,
    Byte,
}

/// How compiled code makes a call.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum CallKind {
    /// Through `Machine::perform`.
    Perform,
    /// Straight to `Heap::concatenate`.
    Join,
    /// Straight to `Heap::item_if_any`.
    Item,
    /// Straight to the site's built-in.
    Builtin,
    /// Straight to a built-in that never calls the sketch, and so needs no frame or call depth.
    Leaf,
    /// To the built-in that the receiver's class had last time, if that still applies.
    Member,
    /// Straight to a function's code, if it has some.
    MachineCode(FunctionId),
    /// To `Machine::poll`, only if a collection or a stop has been asked for.
    Poll,
    /// A read that may be hoisted and shared. It deoptimises if it had to allocate.
    Read,
    /// Reads the built-in variable at this position from its cache, or as `Read` does if it is not there yet.
    Variable(usize),
}

/// What a node does. Arithmetic is on floats or integers, by the node's type. "Inputs" are listed in order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Op {
    Constant(u64),
    Context,
    /// What a register of the frame held on entry.
    Entry(usize),
    /// Set by the jumps to its block.
    Parameter,
    /// Stands for a virtual object, in the builder and in snapshots. It is never emitted.
    Virtual,
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Of an integer that is not negative, by a positive one.
    Remainder,
    Negate,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    /// The nearest number that a 32-bit float can hold.
    RoundToSingle,
    /// a × b + c, rounded once.
    MultiplyAdd,
    /// Inputs: the magnitude, the sign.
    CopySign,
    /// `And`, `Or` and `Xor` work on booleans as well as integers.
    And,
    Or,
    Xor,
    Not,
    ShiftLeft,
    ShiftRight,
    /// The low 32 bits of an integer, or of a number under 2^51 rounded to even, with their sign.
    Wrap,
    /// The upper half of a value's bits, with its sign.
    Tag,
    /// The same value in the node's type, which must be able to hold it.
    Convert,
    Compare(Predicate),
    /// Turns an ASCII code into the literal of that one letter.
    Letter,
    /// Calls the helper at this address, which gives a length, an address or a handle for one value.
    Measure(usize),
    /// Inputs: a condition, the result if it is true, the result if not.
    Select,
    /// Inputs: a value, a condition. Deoptimises if that is false. Gives the value, so that its uses stay below.
    Guard,
    /// The address of an item of this size. Inputs: the address of the first, an index.
    Item(usize),
    /// Loads from this offset. Input: an address.
    Load(Width, i32),
    /// Stores at this offset. Inputs: an address, the content. A word is stored as a [`Value`].
    Store(Width, i32),
    /// Appends to an array. Inputs: the address of its `Vec`, the value.
    Push,
    /// Allocates an object in the heap. Inputs: its parts.
    Allocate(Allocation),
    /// Calls for the site at this position. Inputs: its operands, then the roots that the collector must keep.
    Call(CallKind, usize),
    /// Inputs: a number, an argument, conditions. Gives the number if all are true, and otherwise calls the `fn(f64) ->
    /// f64` at this address with the argument.
    OrElse(usize),
    /// Calls the pure built-in at this address with numbers. Gives `ABSENT` if it fails.
    PureCall(usize),
}

/// The least and the greatest that an integer can be.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Interval(pub i64, pub i64);

impl Interval {
    pub const SMALL: Self = Self(i32::MIN as i64, i32::MAX as i64);
    pub const EXACT: Self = Self(-1 << 53, 1 << 53);
    pub const ALL: Self = Self(i64::MIN, i64::MAX);

    pub fn with(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    pub fn is_within(self, other: Self) -> bool {
        self.with(other) == other
    }

    /// The interval of a sum, a difference or a product. `None` if that may overflow.
    pub fn after(self, op: Op, other: Self) -> Option<Self> {
        let combine = match op {
            Op::Add => i64::checked_add,
            Op::Subtract => i64::checked_sub,
            _ => i64::checked_mul,
        };
        let (a, b) = (self, other);
        let corners = [combine(a.0, b.0)?, combine(a.0, b.1)?, combine(a.1, b.0)?, combine(a.1, b.1)?];
        corners.into_iter().map(|corner| Self(corner, corner)).reduce(Self::with)
    }
}

/// An exit to the interpreter: a position in [`Graph::snapshots`](super::Graph::snapshots), and the reason.
pub type SideExit = (usize, Reason);

pub struct Node {
    pub op: Op,
    pub ty: Type,
    pub inputs: SmallVec<[Id; 3]>,
    pub interval: Interval,
    pub block: usize,
    /// The regions of memory that its value depends on.
    pub reads: Regions,
    /// Taken when a guard or a call fails.
    pub exit: Option<SideExit>,
    /// A guard or a poll that the passes of a loop can do without, if they run one at a time. Lanes still need the
    /// guard, and a worker the poll.
    pub is_needless: bool,
}

impl Node {
    /// Whether it must run even if nothing uses its result.
    pub fn has_effect(&self) -> bool {
        self.exit.is_some() || matches!(self.op, Op::Store(..) | Op::Push | Op::Allocate(_))
    }
}

/// A set of regions of memory, with one bit for each. Different regions never overlap.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub struct Regions(pub u64);
