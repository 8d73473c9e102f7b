//! Type feedback: the kinds and shapes that an instruction has met. A profile only grows, so recompiling comes to an end.

use smallvec::SmallVec;

use super::graph::Type;
use crate::api::Context;
use crate::canvas::ColorSpace;
use crate::script::ir::program::Operation;
use crate::value::{ClassId, FunctionId, Heap, Kind, Operator, ShapeId, Value};

/// With more shapes than this at one place, fields and methods are looked up as the code runs.
pub const MAX_SHAPES: usize = 8;
/// With more closures than this at one place, none is inlined.
pub const MAX_CALLEES: usize = 4;
/// A speculation is given up once its guard has failed this often with no change to the profile.
const PATIENCE: u8 = 4;

/// A set of kinds, with numbers told apart further.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Kinds(u16);

impl Kinds {
    /// Anything but a whole number of 32 bits, -0 included.
    pub const FRACTION: Self = Self(1 << 12);
    pub const ZERO: Self = Self(1 << 13);
    pub const NEGATIVE: Self = Self(1 << 14);
    /// No item: the place just past an array's end.
    pub const ABSENT: Self = Self(1 << 15);
    const DETAILS: u16 = Self::FRACTION.0 | Self::ZERO.0 | Self::NEGATIVE.0;

    pub const fn only(kind: Kind) -> Self {
        Self(1 << kind as u16)
    }

    pub fn of(value: Value) -> Self {
        let Some(number) = value.as_number() else {
            return if value == Value::ABSENT { Self::ABSENT } else { Self::only(value.kind()) };
        };
        let is_fraction = f64::from(number as i32).to_bits() != number.to_bits();
        let details = [(is_fraction, Self::FRACTION), (number == 0.0, Self::ZERO), (number < 0.0, Self::NEGATIVE)];
        details
            .into_iter()
            .fold(Self::only(Kind::Number), |kinds, (holds, detail)| Self(kinds.0 | (u16::from(holds) * detail.0)))
    }

    pub fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The kind, if there has been just one.
    pub fn kind(self) -> Option<Kind> {
        Kind::ALL.into_iter().find(|&kind| self.0 & !Self::DETAILS == Self::only(kind).0)
    }

    pub fn is_text(self) -> bool {
        !self.is_empty()
            && self.0 & !(Self::only(Kind::Text).0 | Self::only(Kind::Literal).0 | Self::only(Kind::Key).0) == 0
    }

    pub fn is_whole(self) -> bool {
        self.kind() == Some(Kind::Number) && !self.has(Self::FRACTION)
    }

    /// The type that holds all of them without a conversion.
    pub fn plain_type(self) -> Type {
        self.kind().map_or(Type::Any, Type::of)
    }
}

/// What a guard assumes, from the boldest assumption to the safest.
#[derive(Clone, Copy, PartialEq)]
pub enum Speculation {
    /// That the guard may stand before the loop that it was in.
    Hoisting,
    /// That a loop's guards hold over its whole range, and that it ends soon.
    Range,
    /// That numbers stay whole and small.
    Integers,
    /// That the instruction's quick case applies at all.
    FastPath,
}

#[derive(Clone, Default)]
pub struct Profile {
    operands: SmallVec<[Kinds; 6]>,
    /// For setting an item, what it replaced.
    pub result: Kinds,
    /// Of the first operand.
    pub shapes: SmallVec<[ShapeId; 2]>,
    /// Of the first operand of a method, where that was a native.
    pub classes: SmallVec<[ClassId; 2]>,
    /// The spaces of the colours among the operands of a call, each with its position. With none, the colour mode's.
    spaces: SmallVec<[(Option<u8>, ColorSpace); 4]>,
    /// Whether it has met a case that its quickest way does not cover, though the kinds were right.
    pub is_unusual: bool,
    /// The closures that it has called.
    pub callees: SmallVec<[FunctionId; 2]>,
    /// How often it has given `true`, and how often `false`.
    pub truths: [u16; 2],
    /// Counts its changes, so that a failed guard can tell whether it is out of date.
    pub version: u32,
    losses: [u8; 4],
}

impl Profile {
    pub fn is_reached(&self) -> bool {
        self.version > 0
    }

    pub fn operand(&self, index: usize) -> Kinds {
        self.operands.get(index).copied().unwrap_or_default()
    }

    /// The space that an operand, or else the colour mode, has had, if there has been just one.
    pub fn color_space(&self, operand: Option<usize>) -> Option<ColorSpace> {
        let mut seen = self.spaces.iter().filter(|seen| seen.0.map(usize::from) == operand);
        Some(seen.next()?.1).filter(|_| seen.next().is_none())
    }

    pub fn trusts(&self, speculation: Speculation) -> bool {
        self.losses[speculation as usize] < PATIENCE
    }

    pub fn distrust(&mut self, speculation: Speculation) {
        self.losses[speculation as usize] = PATIENCE;
    }

    /// Counts a failed speculation that was made on this version of the profile.
    pub fn lose(&mut self, speculation: Speculation, version: u32) {
        if version == self.version {
            self.losses[speculation as usize] = self.losses[speculation as usize].saturating_add(1);
        }
    }

    /// A change explains the guards that have failed so far, so they no longer count.
    fn note_change(&mut self, has_changed: bool) {
        if has_changed {
            (self.version, self.losses) = (self.version + 1, [0; 4]);
        }
    }

    #[inline]
    pub fn see_operands(&mut self, operands: &[Value]) {
        let mut has_changed = !self.is_reached();
        if has_changed {
            self.operands.resize(operands.len(), Kinds::default());
        }
        for (kinds, &operand) in self.operands.iter_mut().zip(operands) {
            has_changed |= grow(kinds, operand);
        }
        self.note_change(has_changed);
    }

    #[inline]
    pub fn see_result(&mut self, result: Value) {
        if let Some(truth) = result.as_bool().filter(|_| !self.truths.contains(&u16::MAX)) {
            self.truths[usize::from(!truth)] += 1;
        }
        let has_changed = grow(&mut self.result, result);
        self.note_change(has_changed);
    }

    /// Notes what an operation is about to find in the heap.
    #[inline]
    pub fn see_heap(&mut self, cx: &Context, operation: &Operation, operands: &[Value]) {
        let heap = &cx.heap;
        if matches!(operation, Operation::Builtin(_) | Operation::Method(_)) {
            self.see_natives(cx, operation, operands);
        }
        let is_unusual = !self.is_unusual && is_unusual(heap, operation, operands);
        self.is_unusual |= is_unusual;
        self.note_change(is_unusual);
        let callee = match (operation, operands) {
            (Operation::SetItem, &[container, index, _]) => {
                let item = heap.array(container).zip(index.as_count()).and_then(|(items, at)| items.get(at));
                return self.see_result(item.copied().unwrap_or(Value::ABSENT));
            }
            (Operation::Field(_) | Operation::FieldIfAny(_) | Operation::SetField(_), _) => None,
            (Operation::Method(name), _) => Some(heap.field(operands[0], *name).unwrap_or(operands[0])),
            (Operation::CallValue, _) => Some(operands[0]),
            _ => return,
        };
        let closure = callee.and_then(|callee| heap.closure(callee));
        let is_new_callee = add(&mut self.callees, closure.map(|closure| closure.function), MAX_CALLEES + 1);
        let is_new_shape = add(&mut self.shapes, heap.shape_of(operands[0]), MAX_SHAPES + 1);
        self.note_change(is_new_callee || is_new_shape);
    }

    fn see_natives(&mut self, cx: &Context, operation: &Operation, operands: &[Value]) {
        let colors =
            (0..4).zip(operands).filter_map(|(at, &operand)| Some((Some(at), cx.heap.color(operand)?.space())));
        let mut has_changed = false;
        for seen in colors.chain([(None, cx.canvas.style().color_mode.space)]) {
            has_changed |= add(&mut self.spaces, Some(seen), usize::MAX);
        }
        if matches!(operation, Operation::Method(_)) && operands[0].is(Kind::Native) {
            has_changed |= add(&mut self.classes, Some(cx.heap.class_of(operands[0])), 2);
        }
        self.note_change(has_changed);
    }
}

#[inline]
fn is_unusual(heap: &Heap, operation: &Operation, operands: &[Value]) -> bool {
    let number = |index: usize| f64::from_bits(operands[index].bits());
    match (operation, operands.len()) {
        // The usual remainder wraps a position that has gone round once at most.
        (Operation::Binary(Operator::Remainder), _) => !(0.0..2.0 * number(1)).contains(&number(0)),
        (Operation::Item | Operation::Method(_), 2) if operands[0].is_text() => {
            heap.ascii(operands[0]).zip(operands[1].as_count()).is_none_or(|(letters, at)| at >= letters.len())
        }
        // For `pad`, the usual array is long enough.
        (Operation::Method(_), 3) => heap.array(operands[0]).is_some_and(|items| number(1) > items.len() as f64),
        _ => false,
    }
}

fn grow(kinds: &mut Kinds, value: Value) -> bool {
    let before = *kinds;
    kinds.0 |= Kinds::of(value).0;
    *kinds != before
}

fn add<A: smallvec::Array<Item: PartialEq>>(set: &mut SmallVec<A>, item: Option<A::Item>, most: usize) -> bool {
    item.filter(|item| set.len() < most && !set.contains(item)).map(|item| set.push(item)).is_some()
}
