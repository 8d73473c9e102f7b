//! Making strings from the numbers of their letters.

use super::new_text;
use super::string_arguments::as_number;
use crate::api::{Args, Builtin, Effects, Topic};
use crate::value::{Fault, Heap, Outcome, format_number};

pub static TOPIC: Topic = Topic {
    title: "Strings",
    functions: &[
        Builtin {
            name: "String.fromCharCode",
            forms: &["...codes"],
            summary: "Makes a string from UTF-16 codes, which go up to 65535, or from an array of them.",
            example: "print(String.fromCharCode(72, 105));",
            effects: Effects::READS,
            run: |cx, args| {
                if let [code] = args.0
                    && let Some(letter) =
                        code.as_count().and_then(|code| char::from_u32(u16::try_from(code).ok()?.into()))
                {
                    return Ok(cx.heap.new_character(letter));
                }
                let units: Vec<_> =
                    codes(&cx.heap, args)?.iter().map(|code| code.trunc().rem_euclid(65536.0) as u16).collect();
                new_text(cx, String::from_utf16_lossy(&units))
            },
        },
        Builtin {
            name: "String.fromCodePoint",
            forms: &["...codes"],
            summary: "Makes a string from the Unicode numbers of its letters, or from an array of them.",
            example: "print(String.fromCodePoint(9731, 0x1F600));",
            effects: Effects::READS,
            run: |cx, args| {
                let text = codes(&cx.heap, args)?.into_iter().map(letter).collect::<Outcome<_>>()?;
                new_text(cx, text)
            },
        },
    ],
    ..Topic::EMPTY
};

fn codes(heap: &Heap, args: Args) -> Outcome<Vec<f64>> {
    let array = heap.array(args.get(0)).filter(|_| args.len() == 1);
    let wrong =
        |index| if array.is_some() { args.wrong(0, "an array of numbers") } else { args.wrong(index, "a number") };
    let values = array.unwrap_or(args.0).iter().enumerate();
    values.map(|(index, &value)| as_number(heap, value).ok_or_else(|| wrong(index))).collect()
}

fn letter(code: f64) -> Outcome<char> {
    if code.fract() != 0.0 || !(0.0..=f64::from(u32::from(char::MAX))).contains(&code) {
        return Err(Fault::new(format!("No letter has the Unicode number {}.", format_number(code))));
    }
    Ok(char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER))
}
