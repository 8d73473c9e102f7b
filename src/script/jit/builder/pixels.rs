//! `set` as a store into `pixels`, and `get` as a load from the picture.
//!
//! What they need to know about the canvas is asked once, before the loop. Guards leave the rest to the built-ins:
//! a density other than 1, and a `set` that has to load the pixels first.

use super::memory::{Region, Slot};
use super::{Builder, Ids};
use crate::api::{Entry, Owner};
use crate::canvas::Canvas;
use crate::script::jit::graph::{Allocation, Id, Interval, Op, Predicate, Regions, Type, Width};
use crate::script::jit::pictures::{self, Query};
use crate::script::jit::profile::Speculation;
use crate::value::{Kind, Value};

const PIXEL: usize = size_of::<u32>();

impl Builder<'_> {
    pub(super) fn pixel_builtin(&mut self, entry: Entry) -> Option<Id> {
        (entry.owner == Owner::Global && !entry.is_borrowed).then_some(())?;
        let main = self.constant(Value::UNIT);
        self.on_picture(entry, main, 0)
    }

    /// The arguments are the operands from `first` on.
    pub(super) fn on_picture(&mut self, entry: Entry, picture: Id, first: usize) -> Option<Id> {
        match (entry.builtin.name, self.operand_count() - first) {
            ("get", 2) => self.place(first).map(|place| self.get_pixel(picture, place)),
            ("set", 3) => {
                let (place, levels) = (self.place(first)?, self.pixel_levels(first + 2)?);
                Some(self.set_pixel(picture, place, &levels))
            }
            _ => None,
        }
    }

    /// A question about a canvas, which can be shared and hoisted like a load from `reads`.
    pub(super) fn ask(&mut self, query: Query, picture: Id, ty: Type, reads: Regions) -> Id {
        let picture = self.expect(picture, Type::Any);
        self.numbered(Op::Measure(query as usize), ty, &[picture], reads, None)
    }

    fn place(&mut self, first: usize) -> Option<[Id; 2]> {
        let place = [self.numeric_operand(first)?, self.numeric_operand(first + 1)?];
        (self.processor.can_round || place.iter().all(|&id| self.graph[id].ty == Type::Integer)).then_some(place)
    }

    /// The column and the row of a place, and whether it is on a picture of this size.
    fn locate(&mut self, place: [Id; 2], size: [Id; 2]) -> ([Id; 2], Id) {
        let [(x, is_across), (y, is_down)] = [0, 1].map(|axis| {
            let (at, side) = (place[axis], size[axis]);
            if self.graph[at].ty == Type::Integer {
                return (at, self.compare(Predicate::Below, at, side));
            }
            let (zero, side) = (self.number(0.0), self.expect(side, Type::Number));
            let bounds = [self.compare(Predicate::LessOrEqual, zero, at), self.compare(Predicate::Less, at, side)];
            let whole = self.pure(Op::Floor, Type::Number, &[at]);
            (self.wrap(whole), self.pure(Op::And, Type::Boolean, &bounds))
        });
        ([x, y], self.pure(Op::And, Type::Boolean, &[is_across, is_down]))
    }

    fn with_constant(&mut self, op: Op, integer: Id, constant: usize) -> Id {
        let constant = self.integer(constant as i64);
        self.pure(op, Type::Integer, &[integer, constant])
    }

    /// The red, green, blue and alpha that `set` makes of an operand. Plain numbers ignore the colour mode.
    fn pixel_levels(&mut self, index: usize) -> Option<Ids> {
        match self.kind(index)? {
            Kind::Number => {
                self.numeric_operand(index).map(|gray| Ids::from_slice(&[gray, gray, gray, self.integer(255)]))
            }
            Kind::Array => self.virtual_numbers(index).filter(|levels| levels.len() == 4),
            _ => self.color_operand(index).and_then(|color| self.levels(color)),
        }
    }

    fn set_pixel(&mut self, picture: Id, place: [Id; 2], levels: &[Id]) -> Id {
        let settings = self.regions(Region::Setting);
        let pixels = self.ask(pictures::loaded_pixels, picture, Type::Any, settings);
        let pixels = self.expect(pixels, Type::Handle(Kind::Bytes));
        let vec = self.address_of(pixels, Kind::Bytes);
        let bytes = self.load_word(vec, self.processor.vec.pointer, settings);
        let size = [pictures::width, pictures::height].map(|side| self.ask(side, picture, Type::Integer, settings));
        let ([x, y], is_inside) = self.locate(place, size);
        self.only_if(is_inside, |builder| {
            let mut pixel = builder.clamped_byte(levels[0]);
            for (channel, &level) in levels.iter().enumerate().skip(1) {
                let byte = builder.clamped_byte(level);
                let shifted = builder.with_constant(Op::Multiply, byte, 1 << (8 * channel));
                pixel = builder.pure(Op::Or, Type::Integer, &[pixel, shifted]);
            }
            let row = builder.pure(Op::Multiply, Type::Integer, &[y, size[0]]);
            let index = builder.pure(Op::Add, Type::Integer, &[row, x]);
            let offset = builder.with_constant(Op::Multiply, index, PIXEL);
            let (address, regions) =
                (builder.pure(Op::Item(1), Type::Integer, &[bytes, offset]), builder.regions(Region::Bytes));
            builder.append(Op::Store(Width::Half, 0), Type::Any, &[address, pixel]);
            builder.note_effect(regions);
            builder.constant(Value::UNIT)
        })
    }

    fn get_pixel(&mut self, picture: Id, place: [Id; 2]) -> Id {
        const WORD: usize = size_of::<usize>();
        let (regions, zero) = (self.regions(Region::Canvas), self.integer(0));
        let table = self.ask(pictures::row_table, picture, Type::Integer, regions);
        let is_at_hand = self.compare(Predicate::NotEqual, table, zero);
        let table = self.guard(table, is_at_hand, Speculation::FastPath);
        let size = [0, WORD as i32].map(|offset| self.load_word(table, offset, regions));
        // A place outside reads the first pixel, and then gives 0 instead.
        let (place, is_inside) = self.locate(place, size);
        let [x, y] = place.map(|at| self.pure(Op::Select, Type::Integer, &[is_inside, at, zero]));
        let entry = self.pure(Op::Item(WORD), Type::Integer, &[table, y]);
        let row = self.load_word(entry, 2 * WORD as i32, regions);
        let within_run = self.with_constant(Op::And, x, Canvas::PIXEL_RUN - 1);
        let before_run = self.pure(Op::Subtract, Type::Integer, &[x, within_run]);
        let run = self.pure(Op::Item(PIXEL * Canvas::PIXEL_RUN), Type::Integer, &[row, before_run]);
        let address = self.pure(Op::Item(PIXEL), Type::Integer, &[run, within_run]);
        let stored = self.load(Width::SignedHalf, Type::Integer, Slot { address, offset: 0, regions });
        let stored = self.pure(Op::Select, Type::Integer, &[is_inside, stored, zero]);
        let pixel = self.straight(stored);
        let level = |channel: usize| {
            let shifted = self.with_constant(Op::ShiftRight, pixel, 8 * channel);
            let level = self.with_constant(Op::And, shifted, 255);
            self.known_within(level, Interval(0, 255))
        };
        let levels = (0..PIXEL).map(level).collect();
        self.new_virtual(Allocation::Array, levels)
    }

    /// Undoes premultiplying. That leaves an opaque or an empty pixel as it is, and with their signs those are the
    /// numbers from -2^24 to 0.
    fn straight(&mut self, stored: Id) -> Id {
        let [least, most] = [-1 << 24, 0].map(|bound| self.integer(bound));
        let [above, below] = [(least, stored), (stored, most)].map(|(a, b)| self.compare(Predicate::LessOrEqual, a, b));
        let (number, function) = (self.expect(stored, Type::Number), Canvas::straight_pixel as fn(f64) -> f64);
        let straight = self.pure(Op::OrElse(function as usize), Type::Number, &[number, number, above, below]);
        self.wrap(straight)
    }
}
