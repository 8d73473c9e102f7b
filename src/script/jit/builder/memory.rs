//! Loads and stores, with alias analysis.
//!
//! Memory is divided into [`Region`]s that cannot overlap, such as "the field `x` of any object". Each load names the
//! regions that it reads, and each store or call those that it writes. A load is reused or hoisted as long as nothing
//! writes its regions, and a load that follows a store to the same slot takes the stored value.

use smallvec::smallvec;

use super::Builder;
use super::value_numbering::ValueKey;
use crate::script::ir::program::Global;
use crate::script::jit::graph::{Id, Interval, Op, Predicate, Regions, Type, Width};
use crate::script::jit::layout;
use crate::script::jit::profile::Speculation;
use crate::value::{Kind, MAX_ARRAY_LENGTH, Symbol, Value};

pub const VALUE: usize = size_of::<Value>();

/// A part of memory that no other overlaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Region {
    /// What only built-ins change: variables such as `width`, the size of `pixels`, the angle mode.
    Setting,
    /// The address of the arena for one kind of value. An allocation may move it.
    Arena(Kind),
    /// The lengths of arrays, and the addresses of their items.
    Lengths,
    /// Array items that are numbers. They are apart so that writing a grid's cell does not force its rows to be
    /// reloaded.
    NumberItems,
    OtherItems,
    Bytes,
    /// What `push`, `pop` and drawing change: the colour mode, and the pictures that `get` reads.
    Canvas,
    /// The classes of natives, and the channels of colours.
    Natives,
    Random,
    /// The bytes of strings. They never move while a string is alive.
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

    pub fn overlaps(self, other: Self) -> bool {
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
    /// The set that holds one region. Past 64 regions some share a bit, which is safe but optimises less.
    pub(super) fn regions(&mut self, region: Region) -> Regions {
        Regions(1 << (self.findings.regions.insert_full(region).0 % 64))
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

    /// Notes a write that the sketch could see. It must not be repeated, so later guards need a new snapshot.
    pub(super) fn note_effect(&mut self, regions: Regions) {
        self.note_change(regions);
        self.state.resume = None;
    }

    pub(super) fn load(&mut self, width: Width, ty: Type, slot: Slot) -> Id {
        self.numbered(Op::Load(width, slot.offset), ty, &[slot.address], slot.regions, None)
    }

    /// Loads a pointer or a length that belongs to the runtime.
    pub(super) fn load_word(&mut self, address: Id, offset: i32, regions: Regions) -> Id {
        self.load(Width::Word, Type::Integer, Slot { address, offset, regions })
    }

    /// The key for "the value in this slot", whatever its type. No real load reads a whole word as a boolean, so it
    /// cannot clash with a node's key.
    fn content(&self, slot: Slot) -> ValueKey {
        ValueKey(
            Op::Load(Width::Word, slot.offset),
            Type::Boolean,
            smallvec![slot.address],
            slot.regions,
            self.state.last_change(slot.regions),
        )
    }

    /// Loads the value in a slot, and guards that it has the type.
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
        self.value_numbers.insert(self.content(slot), value);
        value
    }

    /// The value in a slot that holds only numbers.
    pub(super) fn load_number(&mut self, slot: Slot) -> Id {
        self.available(&self.content(slot)).unwrap_or_else(|| self.load(Width::Word, Type::Number, slot))
    }

    pub(super) fn store_value(&mut self, slot: Slot, value: Id) {
        self.append(Op::Store(Width::Word, slot.offset), Type::Any, &[slot.address, value]);
        self.note_effect(slot.regions);
        self.value_numbers.insert(self.content(slot), value);
    }

    /// Loads the value in a slot, speculating that it has the type of this instruction's earlier results.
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
        let context = self.floating(Op::Context, Type::Integer);
        self.load_word(context, offset + self.processor.vec.pointer, regions)
    }

    /// The address of what a handle points to.
    pub(super) fn address_of(&mut self, handle: Id, kind: Kind) -> Id {
        let ((offset, size), regions) = (layout::arena(kind), self.regions(Region::Arena(kind)));
        let items = self.in_context(offset, regions);
        self.pure(Op::Item(size), Type::Integer, &[items, handle])
    }

    /// The length of the `Vec` in a slot.
    pub(super) fn vec_length(&mut self, vec: Slot) -> Id {
        let length = self.load_word(vec.address, vec.offset + self.processor.vec.length, vec.regions);
        self.known_within(length, Interval(0, Interval::SMALL.1))
    }

    /// The address of an item of the `Vec` in a slot, behind a bounds check.
    pub(super) fn vec_item(&mut self, vec: Slot, index: Id, size: usize) -> Id {
        let length = self.vec_length(vec);
        let is_inside = self.compare(Predicate::Below, index, length);
        let index = self.guard(index, is_inside, Speculation::FastPath);
        let items = self.load_word(vec.address, vec.offset + self.processor.vec.pointer, vec.regions);
        self.pure(Op::Item(size), Type::Integer, &[items, index])
    }

    /// Adds a value to the end of an array.
    pub(super) fn vec_push(&mut self, vec: Slot, value: Id) {
        let (length, limit) = (self.vec_length(vec), self.integer(MAX_ARRAY_LENGTH as i64));
        let has_room = self.compare(Predicate::Less, length, limit);
        let address = self.guard(vec.address, has_room, Speculation::FastPath);
        self.append(Op::Push, Type::Any, &[address, value]);
        self.note_effect(vec.regions);
    }
}
