//! One step of the graph, and how it holds its value.

use glam::DVec3;
use smallvec::SmallVec;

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
    Truth,
    /// The index of a handle.
    Handle(Kind),
}

impl Type {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Number => Self::Number,
            Kind::Boolean => Self::Truth,
            _ => Self::Handle(kind),
        }
    }

    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Any => None,
            Self::Number | Self::Integer => Some(Kind::Number),
            Self::Truth => Some(Kind::Boolean),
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
            Self::Truth => (bits as u8 != 0).into(),
            Self::Handle(kind) => Value::from_bits(u64::from(kind.tag()) << 32 | bits),
        }
    }
}

/// The sorts of heap value that can be put off until something needs them in the heap.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Allocation {
    Vector,
    Array,
    Object(ShapeId),
    Closure(FunctionId),
}

impl Allocation {
    pub fn kind(self) -> Kind {
        match self {
            Self::Vector => Kind::Vector,
            Self::Array => Kind::Array,
            Self::Object(_) => Kind::Object,
            Self::Closure(_) => Kind::Function,
        }
    }

    /// `parts` are its axes, items, slots or captures.
    #[inline]
    pub fn make(self, heap: &mut Heap, parts: &[Value]) -> Value {
        match self {
            Self::Vector => {
                heap.new_vector(DVec3::from_array([0, 1, 2].map(|axis| f64::from_bits(parts[axis].bits()))))
            }
            Self::Array => heap.new_array(parts.to_vec()),
            Self::Object(shape) => heap.new_shaped(shape, parts),
            Self::Closure(function) => {
                heap.new_closure(Closure { function, captures: parts.to_vec(), curried: Vec::new() })
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Order {
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    /// Less, for integers without a sign: so a negative one is not below any length.
    Below,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Width {
    Word,
    Half,
    SignedHalf,
    Byte,
}

/// How a site is called.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Way {
    /// Through `Machine::perform`.
    Perform,
    /// Straight to the site's built-in.
    Builtin,
    /// The same, for one that never calls the sketch, and so needs no frame or depth.
    Quiet,
    /// To the built-in that the receiver's class had last time, if that still applies.
    Member,
    /// Straight to a function's code, if it has some.
    MachineCode(FunctionId),
    /// Only if attention is wanted.
    Poll,
    /// A read that may be moved and shared. It fails, with no fault, rather than allocate.
    Ask,
    /// The same, if the table's variable at this position has not been read yet.
    Variable(usize),
}

/// Arithmetic works on numbers or on integers, by the node's type. The comments list the inputs.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Op {
    Constant(u64),
    Context,
    /// What a register of the frame held on entry.
    Entry(usize),
    /// Set by the jumps to its block.
    Parameter,
    /// Stands for something that has not been made, in the builder and in snapshots.
    Fresh,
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
    /// a × b + c, rounded once.
    MultiplyAdd,
    /// The size, the sign.
    CopySign,
    /// These three are for truths too.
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
    Compare(Order),
    /// An ASCII code, to the literal of that one letter.
    Letter,
    /// A string, to what the `helpers::Measure` at this address finds.
    Measure(usize),
    /// A truth, the value if it holds, the value if not.
    Select,
    /// A value, a truth. Gives the value, so that what uses it cannot move above the guard.
    Guard,
    /// An address and an index, to the address of that item of this size.
    Item(usize),
    /// An address.
    Load(Width, i32),
    /// An address, the content. A word is stored as a [`Value`].
    Store(Width, i32),
    /// The address of a `Vec` of values, one more value.
    Push,
    /// The parts.
    Make(Allocation),
    /// The site's operands, then the values that the collector must keep meanwhile.
    Call(Way, usize),
    /// A number, an argument, truths. If any is false, gives what the `fn(f64) -> f64` here makes of the argument.
    OrElse(usize),
    /// The arguments of the built-in at this address, which are numbers. Gives `ABSENT` if it fails.
    Calculate(usize),
}

/// The least and the greatest that an integer can be.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Span(pub i64, pub i64);

impl Span {
    pub const SMALL: Self = Self(i32::MIN as i64, i32::MAX as i64);
    pub const EXACT: Self = Self(-1 << 53, 1 << 53);
    pub const ALL: Self = Self(i64::MIN, i64::MAX);

    pub fn with(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    pub fn is_within(self, other: Self) -> bool {
        self.with(other) == other
    }
}

/// Where the code leaves to, by its position in [`Graph::snapshots`](super::Graph::snapshots), and why.
pub type Leave = (usize, Reason);

pub struct Node {
    pub op: Op,
    pub ty: Type,
    pub inputs: SmallVec<[Id; 3]>,
    pub span: Span,
    pub block: usize,
    /// What a load or a calculation depends on.
    pub reads: Regions,
    /// Taken when a guard or a call fails.
    pub leave: Option<Leave>,
}

impl Node {
    /// Whether it must run even if nothing uses its result.
    pub fn has_effect(&self) -> bool {
        self.leave.is_some() || matches!(self.op, Op::Store(..) | Op::Push | Op::Make(_))
    }
}

/// A set of parts of memory that cannot overlap.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub struct Regions(pub u64);
