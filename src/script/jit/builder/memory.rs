//! Loads and stores, and which of them can affect which.

use smallvec::smallvec;

use super::Builder;
use super::place::Key;
use crate::script::ir::program::Global;
use crate::script::jit::graph::{Id, Op, Order, Regions, Span, Type, Width};
use crate::script::jit::layout;
use crate::script::jit::profile::Speculation;
use crate::value::{Kind, MAX_ARRAY_LENGTH, Symbol, Value};

pub const VALUE: usize = size_of::<Value>();

/// A part of memory that no other overlaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Region {
    /// What only built-ins change: the table's variables, the size of `pixels`, the angle mode.
    Setting,
    /// Where the values of a kind are, which may move when one is made.
    Arena(Kind),
    /// How long arrays are, and where their items.
    Lengths,
    /// Items that are numbers. Putting one in place of another leaves the rows of a grid alone.
    NumberItems,
    OtherItems,
    Bytes,
    Random,
    /// Where the letters of strings are, which may move when one is added to.
    Texts,
    /// The shapes of objects, and where their slots are.
    Shapes,
    Axis(usize),
    Field(Symbol),
    Global(Global),
}

impl Regions {
    pub const ALL: Self = Self(u64::MAX);

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn members(self) -> impl Iterator<Item = usize> {
        let without_lowest = |&bits: &u64| Some(bits & bits.wrapping_sub(1));
        std::iter::successors(Some(self.0), without_lowest)
            .take_while(|&bits| bits != 0)
            .map(|bits| bits.trailing_zeros() as usize)
    }
}

/// Where a value is kept.
#[derive(Clone, Copy)]
pub struct Slot {
    pub address: Id,
    pub offset: i32,
    pub regions: Regions,
}

impl Builder<'_> {
    /// With more regions than bits, some share one, which only loses chances.
    pub(super) fn regions(&mut self, region: Region) -> Regions {
        Regions(1 << (self.lessons.regions.insert_full(region).0 % 64))
    }

    pub(super) fn all_of(&mut self, regions: impl IntoIterator<Item = Region>) -> Regions {
        regions.into_iter().fold(Regions::default(), |all, region| all.with(self.regions(region)))
    }

    /// Makes earlier loads from some regions stale.
    pub(super) fn note_change(&mut self, regions: Regions) {
        self.clock += 1;
        regions.members().for_each(|region| self.state.changed[region] = self.clock);
        self.loops.iter_mut().for_each(|open| open.note_write(regions));
    }

    /// The same, for a change that the sketch could notice, and which so must not be made twice.
    pub(super) fn note_effect(&mut self, regions: Regions) {
        self.note_change(regions);
        self.state.resume = None;
    }

    pub(super) fn load(&mut self, width: Width, ty: Type, slot: Slot) -> Id {
        self.place(Op::Load(width, slot.offset), ty, &[slot.address], slot.regions, None)
    }

    /// A part of the runtime's own, such as a pointer.
    pub(super) fn load_word(&mut self, address: Id, offset: i32, regions: Regions) -> Id {
        self.load(Width::Word, Type::Integer, Slot { address, offset, regions })
    }

    /// The name under which the value in a slot is known, whatever its type. No real load is of a whole-word truth.
    fn content(&self, slot: Slot) -> Key {
        Key(
            Op::Load(Width::Word, slot.offset),
            Type::Truth,
            smallvec![slot.address],
            slot.regions,
            self.state.last_change(slot.regions),
        )
    }

    /// The value in a slot, which is checked to be of the type.
    pub(super) fn load_value(&mut self, slot: Slot, ty: Type) -> Id {
        if let Some(known) = self.available(&self.content(slot)) {
            return known;
        }
        let value = match ty {
            Type::Any => self.load(Width::Word, ty, slot),
            _ => {
                let tag = self.load(Width::SignedHalf, Type::Integer, Slot { offset: slot.offset + 4, ..slot });
                let content = self.load(if ty == Type::Number { Width::Word } else { Width::Half }, ty, slot);
                self.check_tag(tag, content)
            }
        };
        self.known.insert(self.content(slot), value);
        value
    }

    /// The value in a slot that holds only numbers.
    pub(super) fn load_number(&mut self, slot: Slot) -> Id {
        self.available(&self.content(slot)).unwrap_or_else(|| self.load(Width::Word, Type::Number, slot))
    }

    pub(super) fn store_value(&mut self, slot: Slot, value: Id) {
        self.in_order(Op::Store(Width::Word, slot.offset), Type::Any, &[slot.address, value]);
        self.note_effect(slot.regions);
        self.known.insert(self.content(slot), value);
    }

    /// The value in a slot, in the type that the instruction's results have had.
    pub(super) fn load_result(&mut self, slot: Slot) -> Id {
        self.load_value(slot, self.profile.result.plain_type())
    }

    /// Stores a value, and gives the `()` that an assignment does.
    pub(super) fn store(&mut self, slot: Slot, value: Id) -> Id {
        self.store_value(slot, value);
        self.constant(Value::UNIT)
    }

    /// The address of the first item of one of the context's own `Vec`s.
    pub(super) fn in_context(&mut self, offset: i32, regions: Regions) -> Id {
        let context = self.free(Op::Context, Type::Integer);
        self.load_word(context, offset + self.target.vec.pointer, regions)
    }

    /// The address of what a handle points to.
    pub(super) fn open(&mut self, handle: Id, kind: Kind) -> Id {
        let ((offset, size), regions) = (layout::arena(kind), self.regions(Region::Arena(kind)));
        let items = self.in_context(offset, regions);
        self.pure(Op::Item(size), Type::Integer, &[items, handle])
    }

    /// The length of the `Vec` in a slot.
    pub(super) fn vec_length(&mut self, vec: Slot) -> Id {
        let length = self.load_word(vec.address, vec.offset + self.target.vec.length, vec.regions);
        self.within(length, Span(0, Span::SMALL.1))
    }

    /// The address of an item of the `Vec` in a slot, which is checked to have one there.
    pub(super) fn vec_item(&mut self, vec: Slot, index: Id, size: usize) -> Id {
        let length = self.vec_length(vec);
        let is_inside = self.compare(Order::Below, index, length);
        let index = self.guard(index, is_inside, Speculation::Quickness);
        let items = self.load_word(vec.address, vec.offset + self.target.vec.pointer, vec.regions);
        self.pure(Op::Item(size), Type::Integer, &[items, index])
    }

    /// Adds a value to the end of an array.
    pub(super) fn vec_push(&mut self, vec: Slot, value: Id) {
        let (length, limit) = (self.vec_length(vec), self.integer(MAX_ARRAY_LENGTH as i64));
        let has_room = self.compare(Order::Less, length, limit);
        let address = self.guard(vec.address, has_room, Speculation::Quickness);
        self.in_order(Op::Push, Type::Any, &[address, value]);
        self.note_effect(vec.regions);
    }
}
