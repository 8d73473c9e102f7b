//! Fast paths for the length and the letters of a string.
//!
//! Indexing speculates that the string is ASCII, so that a letter is one byte. The first 128 literals are the
//! one-letter strings in ASCII order, so that byte is also the letter's handle, and nothing is allocated.

use super::memory::{Region, Slot};
use super::{Builder, Ids};
use crate::api::Entry;
use crate::script::jit::graph::{CallKind, Id, Interval, Op, Predicate, Regions, Type, Width};
use crate::script::jit::helpers;
use crate::script::jit::profile::Speculation;
use crate::value::{Kind, Operator};

impl Builder<'_> {
    /// The first operand, guarded to be a string of any kind. `None` if it is not expected to be one.
    pub(super) fn text(&mut self) -> Option<Id> {
        self.text_at(0)
    }

    fn text_at(&mut self, index: usize) -> Option<Id> {
        let operand = self.operand(index);
        if let Some(kind) = self.graph[operand].ty.kind() {
            return kind.is_text().then_some(operand);
        }
        self.profile.operand(index).is_text().then(|| {
            let tag = self.pure(Op::Tag, Type::Integer, &[operand]);
            let is_text = self.is_among(tag, Kind::Text, Kind::Key);
            self.guard(operand, is_text, Speculation::FastPath)
        })
    }

    pub(super) fn addition_to_text(&mut self, operator: Operator) -> Option<Id> {
        matches!(operator, Operator::Add | Operator::Append).then_some(())?;
        if self.kind(0) == Some(Kind::Number) {
            self.text_at(1).and_then(|_| self.operand_as(0, Type::Number))?;
        } else {
            self.text()?;
        }
        Some(self.call_with_operands(CallKind::Join, None, Some(Regions::default())))
    }

    /// `replace` and its kin may call a function or move a pattern's `lastIndex`, but given only strings they just read.
    pub(super) fn plain_replace(&mut self, entry: Entry) -> Option<Id> {
        let texts = (0..self.operand_count()).map(|index| self.text_at(index)).collect::<Option<Ids>>()?;
        let result = self.runtime_call(CallKind::Leaf, Some(entry), texts, false);
        self.note_effect(Regions::default());
        Some(result)
    }

    fn measure(&mut self, text: Id, helper: helpers::Measure) -> Id {
        let (text, reads) = (self.expect(text, Type::Any), self.regions(Region::Texts));
        self.numbered(Op::Measure(helper as usize), Type::Integer, &[text], reads, None)
    }

    pub(super) fn text_length(&mut self) -> Option<Id> {
        let length = self.text().map(|text| self.measure(text, helpers::text_length))?;
        Some(self.known_within(length, Interval(0, Interval::SMALL.1)))
    }

    /// The ASCII code of the letter whose index is the second operand.
    pub(super) fn letter_code(&mut self) -> Option<Id> {
        (self.operand_count() == 2 && !self.profile.is_unusual).then_some(())?;
        let (text, index) = (self.text()?, self.index(1)?);
        let (start, length) = (self.measure(text, helpers::text_start), self.measure(text, helpers::ascii_length));
        let is_inside = self.compare(Predicate::Below, index, length);
        let index = self.guard(index, is_inside, Speculation::FastPath);
        let (address, regions) = (self.pure(Op::Item(1), Type::Integer, &[start, index]), self.regions(Region::Texts));
        let code = self.load(Width::Byte, Type::Integer, Slot { address, offset: 0, regions });
        Some(self.known_within(code, Interval(0, 127)))
    }

    pub(super) fn letter(&mut self) -> Option<Id> {
        self.letter_code().map(|code| self.pure(Op::Letter, Type::Handle(Kind::Literal), &[code]))
    }
}
