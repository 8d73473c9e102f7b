//! The usual case of each op. None of these can fail or call anything: they give up instead, having changed nothing.

use std::cmp::Ordering;

use super::code::{Branch, Io, Op, Register};
use super::{Observer, Registers};
use crate::api::Context;
use crate::math::scalar::round_to_byte;
use crate::value::{Heap, Kind, Operator, Value, remainder};

/// Runs the op at `at`, and gives the place of the next. `None` if this is not its usual case.
#[inline(always)]
pub fn run<O: Observer>(op: &Op, at: usize, cx: &mut Context, registers: Registers) -> Option<usize> {
    let get = |register: Register| registers[register as usize].get();
    // Anything but a number has the bits of a NaN, so one test of the result checks both operands.
    let float = |register: Register| f64::from_bits(get(register).bits());
    let give = |io: Io, value: Value| {
        registers[io.to as usize].set(value);
        Some(at + 1)
    };
    let give_number =
        |io: Io, number: f64| if number.is_nan() { None } else { give(io, Value::from_bits(number.to_bits())) };
    let decide = |io: Io, branch: Branch, truth: bool| {
        give(io, truth.into());
        Some(branch.take(truth))
    };
    let order = |io: Io| float(io.a).partial_cmp(&float(io.b));
    match *op {
        Op::Move(io) => give(io, get(io.a)),
        Op::Jump(to) => Some(to as usize),
        Op::Unless(condition, branch) => Some(branch.take(get(condition) == Value::TRUE)),
        Op::Loop => Some(if O::IS_PRESENT || needs_attention(cx) { at + 1 } else { at + 2 }),
        Op::For(limit, ref pass) => Some(pass.run::<O>(limit, at, cx, registers)),
        Op::Poll => (!needs_attention(cx)).then_some(at + 1),
        Op::Add(io) => give_number(io, float(io.a) + float(io.b)),
        Op::Subtract(io) => give_number(io, float(io.a) - float(io.b)),
        Op::Multiply(io) => give_number(io, float(io.a) * float(io.b)),
        Op::Divide(io) => give_number(io, float(io.a) / float(io.b)),
        Op::Remainder(io) => give(io, remainder(get(io.a).as_number()?, get(io.b).as_number()?).into()),
        Op::Bitwise(operator, io) => give(io, bitwise(operator, integer(get(io.a))?, integer(get(io.b))?)?),
        Op::Negate(io) => give_number(io, -float(io.a)),
        Op::Less(io, branch) => decide(io, branch, order(io)? == Ordering::Less),
        Op::LessOrEqual(io, branch) => decide(io, branch, order(io)? != Ordering::Greater),
        Op::Equal(io, branch) => decide(io, branch, same(&cx.heap, get(io.a), get(io.b))?),
        Op::NotEqual(io, branch) => decide(io, branch, !same(&cx.heap, get(io.a), get(io.b))?),
        Op::Not(io, branch) => decide(io, branch, get(io.a) != Value::TRUE),
        Op::Condition(io, branch) => decide(io, branch, get(io.a).as_bool()?),
        Op::Bound(io) => give_number(io, float(io.a)),
        Op::Global(io, index) => give(io, cx.globals[index as usize]),
        Op::SetGlobal(io, index) => {
            cx.globals[index as usize] = get(io.a);
            give(io, Value::UNIT)
        }
        Op::Variable(io, index) => give(io, Some(cx.variables[index as usize]).filter(|&it| it != Value::ABSENT)?),
        Op::Field(io, ref cache) => give(io, cx.heap.read_cached(get(io.a), cache)?),
        Op::SetField(io, ref cache) => {
            cx.heap.write_cached(get(io.a), cache, get(io.b))?;
            give(io, Value::UNIT)
        }
        Op::Item(io) => give(io, item(&cx.heap, get(io.a), get(io.b))?),
        Op::SetItem(io, content) => {
            set_item(&mut cx.heap, get(io.a), get(io.b), get(content))?;
            give(io, Value::UNIT)
        }
        Op::Cursor(io) => give(io, Some(get(io.a)).filter(|items| !items.is(Kind::Native))?),
        Op::Count(io) => give(io, f64::from(cx.heap.array(get(io.a))?.len() as u32).into()),
        Op::Capture(io, index) => give(io, *cx.heap.closure(get(io.a))?.captures.get(index as usize)?),
        Op::Slow | Op::Return(_) | Op::Builtin(_) | Op::Call(_) => None,
    }
}

impl Branch {
    #[inline(always)]
    fn take(self, truth: bool) -> usize {
        if truth {
            self.then as usize
        } else {
            // This keeps a real branch, which the processor can predict, in place of a conditional move.
            std::hint::cold_path();
            self.otherwise as usize
        }
    }
}

#[inline(always)]
pub fn needs_attention(cx: &Context) -> bool {
    cx.heap.needs_attention()
}

/// A whole number that fits in 32 bits.
#[inline(always)]
fn integer(value: Value) -> Option<i32> {
    // Adding this leaves a whole number in the low bits, which is quicker than a saturating cast.
    const SHIFT: f64 = (3u64 << 51) as f64;
    let number = f64::from_bits(value.bits());
    let integer = (number + SHIFT).to_bits() as i32;
    (f64::from(integer) == number).then_some(integer)
}

#[inline(always)]
fn bitwise(operator: Operator, a: i32, b: i32) -> Option<Value> {
    let result = match operator {
        Operator::BitAnd => a & b,
        Operator::BitOr => a | b,
        Operator::BitXor => a ^ b,
        Operator::ShiftLeft => a.wrapping_shl(b as u32),
        Operator::ShiftRight => a.wrapping_shr(b as u32),
        _ => return None,
    };
    Some(f64::from(result).into())
}

/// Comparing two strings may take long and be stopped, so that is not a fast path unless they are short.
#[inline(always)]
fn same(heap: &Heap, a: Value, b: Value) -> Option<bool> {
    const SHORT: usize = 64;
    if let Some(order) = f64::from_bits(a.bits()).partial_cmp(&f64::from_bits(b.bits())) {
        return Some(order == Ordering::Equal);
    }
    if a.is_text() && a != b && heap.text(a)?.len() > SHORT { None } else { Some(heap.same(a, b)) }
}

/// A negative index comes out as too large for any array.
#[inline(always)]
pub fn position(index: Value) -> Option<usize> {
    integer(index).map(|index| index as usize)
}

#[inline(always)]
fn item(heap: &Heap, container: Value, index: Value) -> Option<Value> {
    let position = position(index)?;
    match heap.array(container) {
        Some(items) => items.get(position).copied(),
        None => Some(f64::from(*heap.bytes(container)?.get(position)?).into()),
    }
}

#[inline(always)]
fn set_item(heap: &mut Heap, container: Value, index: Value, content: Value) -> Option<()> {
    let position = position(index)?;
    match heap.array_mut(container) {
        Some(items) => *items.get_mut(position)? = content,
        None => *heap.bytes_mut(container)?.get_mut(position)? = round_to_byte(content.as_number()?),
    }
    Some(())
}
