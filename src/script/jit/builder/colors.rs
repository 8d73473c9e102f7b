//! Colours as virtual values: making, mixing and reading them inline.
//!
//! The code is specialised for the colour spaces in the profile, behind guards, and loads the mode's ranges. The formulas
//! are those of `Color`. Perceptual spaces and CSS strings are left to the built-ins.

use super::formulas::Term;
use super::memory::{Region, Slot, VALUE};
use super::{Builder, Ids};
use crate::api::{Entry, Owner};
use crate::canvas::ColorSpace::{Hsb, Hsl, Hwb, Rgb};
use crate::canvas::{Color, ColorScale, ColorSpace};
use crate::script::jit::graph::{Allocation, Id, Op, Predicate, Type, Width};
use crate::script::jit::profile::Speculation;
use crate::script::jit::{layout, pictures};
use crate::value::{ClassId, Kind, NativeLayout, Value};

/// A colour in the graph: its space, and the nodes of its three channels and its alpha.
pub struct ColorNodes(ColorSpace, Ids);

fn color_of<'t>(space: ColorSpace, parts: &[Term<'t>]) -> Color<Term<'t>> {
    Color { space, channels: [parts[0], parts[1], parts[2]], alpha: parts[3] }
}

fn parts_of(color: Color<Term>) -> Vec<Term> {
    color.channels.into_iter().chain([color.alpha]).collect()
}

impl Builder<'_> {
    pub(super) fn color_builtin(&mut self, entry: Entry) -> Option<Id> {
        (entry.owner == Owner::Global && !entry.is_borrowed && self.processor.can_round).then_some(())?;
        let with_hue = |space| if space == Hsb { Hsb } else { Hsl };
        let ColorNodes(space, parts) = match entry.builtin.name {
            "color" if self.operand_count() == 1 => self.color_operand(0)?,
            "color" => self.numbers().and_then(|numbers| self.color_from(&numbers))?,
            "lerpColor" => self.lerp_color()?,
            "red" => return self.channel(0, |_| Rgb),
            "green" => return self.channel(1, |_| Rgb),
            "blue" => return self.channel(2, |_| Rgb),
            "hue" => return self.channel(0, with_hue),
            "saturation" => return self.channel(1, with_hue),
            "brightness" => return self.channel(2, |_| Hsb),
            "lightness" => return self.channel(2, |_| Hsl),
            "alpha" => {
                let ColorNodes(space, parts) = self.color_operand(0)?;
                let range = self.range(space, 3);
                return Some(self.pure(Op::Multiply, Type::Number, &[parts[3], range]));
            }
            _ => return None,
        };
        Some(self.new_virtual(Allocation::Color(space), parts))
    }

    /// The address of a native, guarded to be of a class.
    pub(super) fn open_native(&mut self, handle: Id, class: ClassId) -> Id {
        let (address, regions) = (self.address_of(handle, Kind::Native), self.regions(Region::Natives));
        let own = self.load(Width::Half, Type::Integer, Slot { address, offset: NativeLayout::probe().class, regions });
        let expected = self.integer(class.0.into());
        let matches = self.compare(Predicate::Equal, own, expected);
        self.guard(address, matches, Speculation::FastPath)
    }

    /// The parts of an operand that is a virtual array, if all are sure to be numbers.
    pub(super) fn virtual_numbers(&mut self, index: usize) -> Option<Ids> {
        let operand = self.operand(index);
        let array = self.state.virtual_object(operand).filter(|object| object.allocation == Allocation::Array)?;
        // An item of no known type, such as the result of a call, is speculated to be a number.
        let parts = array.parts.clone();
        parts.iter().all(|&part| matches!(self.graph[part].ty.kind(), None | Some(Kind::Number))).then_some(())?;
        let numeric = |part: Id| if self.graph[part].ty == Type::Any { self.expect(part, Type::Number) } else { part };
        Some(parts.into_iter().map(numeric).collect())
    }

    /// The colour that an operand is, or stands for.
    pub(super) fn color_operand(&mut self, index: usize) -> Option<ColorNodes> {
        let operand = self.operand(index);
        match (self.kind(index)?, self.state.virtual_object(operand)) {
            (Kind::Number, _) => self.operand_as(index, Type::Number).and_then(|gray| self.color_from(&[gray])),
            (Kind::Array, _) => self.virtual_numbers(index).and_then(|numbers| self.color_from(&numbers)),
            (Kind::Native, Some(object)) => {
                let Allocation::Color(space) = object.allocation else { return None };
                Some(ColorNodes(space, object.parts.clone()))
            }
            (Kind::Native, None) => {
                let (space, handle) = (self.seen_space(Some(index))?, self.expect(operand, Type::Handle(Kind::Native)));
                let (address, regions) = (self.open_native(handle, ClassId::COLOR), self.regions(Region::Natives));
                let slot = |offset| Slot { address, offset: NativeLayout::probe().color + offset, regions };
                self.guard_space(slot(layout::COLOR_SPACE), space);
                let channels = (0..3).map(|at| layout::COLOR_CHANNELS + (VALUE * at) as i32);
                let load = |offset| self.load(Width::Word, Type::Number, slot(offset));
                Some(ColorNodes(space, channels.chain([layout::COLOR_ALPHA]).map(load).collect()))
            }
            _ => None,
        }
    }

    /// Red, green, blue and alpha, as numbers that round to the bytes that are drawn.
    pub(super) fn levels(&mut self, ColorNodes(space, parts): ColorNodes) -> Option<Ids> {
        self.processor.can_round.then_some(())?;
        self.formula(&parts, |terms| {
            let fractions = color_of(space, terms).plain_channels(Rgb).into_iter().chain([terms[3]]);
            Some(fractions.map(|fraction| Color::level(fraction).unary(Op::Floor)).collect())
        })
    }

    fn seen_space(&self, operand: Option<usize>) -> Option<ColorSpace> {
        self.profile.color_space(operand).filter(|space| matches!(space, Rgb | Hsb | Hsl | Hwb))
    }

    fn guard_space(&mut self, slot: Slot, space: ColorSpace) {
        let (own, expected) = (self.load(Width::Byte, Type::Integer, slot), self.integer(space as i64));
        let matches = self.compare(Predicate::Equal, own, expected);
        self.guard(matches, matches, Speculation::FastPath);
    }

    fn in_mode(&mut self, offset: i32) -> Slot {
        let (main, regions) = (self.constant(Value::UNIT), self.regions(Region::Canvas));
        Slot { address: self.ask(pictures::color_mode, main, Type::Integer, regions), offset, regions }
    }

    /// The space of the colour mode, behind a guard.
    fn mode_space(&mut self) -> Option<ColorSpace> {
        let (space, slot) = (self.seen_space(None)?, self.in_mode(layout::MODE_SPACE));
        self.guard_space(slot, space);
        Some(space)
    }

    fn range(&mut self, space: ColorSpace, channel: usize) -> Id {
        let slot = self.in_mode(layout::MODE_RANGES + (VALUE * (4 * space as usize + channel)) as i32);
        self.load(Width::Word, Type::Number, slot)
    }

    /// The colour that one to four numbers stand for.
    fn color_from(&mut self, numbers: &[Id]) -> Option<ColorNodes> {
        (1..=4).contains(&numbers.len()).then_some(())?;
        let space = self.mode_space()?;
        let mut inputs: Ids = (0..4).map(|channel| self.range(space, channel)).collect();
        inputs.extend(numbers.iter().map(|&number| self.expect(number, Type::Number)));
        let parts = self.formula(&inputs, |terms| {
            let (&ranges, given) = terms.split_first_chunk()?;
            let scale = ColorScale { space, ranges, is_centered: false };
            Some(parts_of(match given.split_first_chunk() {
                Some((&channels, alpha)) => scale.color(channels, alpha.first().copied()),
                None => scale.gray(given[0], given.get(1).copied()),
            }))
        });
        Some(ColorNodes(space, parts?))
    }

    fn lerp_color(&mut self) -> Option<ColorNodes> {
        let (from, to, amount) = (self.color_operand(0)?, self.color_operand(1)?, self.operand_as(2, Type::Number)?);
        let space = self.mode_space()?;
        let parts = self.formula(&[&from.1[..], &to.1, &[amount]].concat(), |terms| {
            let ends @ [from, to] = [color_of(from.0, terms), color_of(to.0, &terms[4..])];
            Some(parts_of(from.mix(to, ends.map(|end| end.plain_channels(space)), terms[8], space)))
        });
        Some(ColorNodes(space, parts?))
    }

    /// `space_for` gives the space to read in, from the colour's own.
    fn channel(&mut self, index: usize, space_for: fn(ColorSpace) -> ColorSpace) -> Option<Id> {
        let ColorNodes(own, mut inputs) = self.color_operand(0)?;
        let space = space_for(own);
        inputs.push(self.range(space, index));
        let reading = self.formula(&inputs, |terms| {
            Some(vec![Color::reading(color_of(own, terms).plain_channels(space)[index], terms[4])])
        });
        Some(reading?[0])
    }
}
