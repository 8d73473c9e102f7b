//! Names that JavaScript, Processing or the rest of p5.js has.

use crate::api::unsupported;
use crate::api::{Owner, table};
use crate::value::Fault;

const NO_P5_OBJECT: &str = "A sketch needs no `p5` object. Write `fn setup() { … }` and `fn draw() { … }`, and call built-ins by their own names.";

/// What to write in place of such a name.
pub fn hint_for_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "null" | "undefined" | "nil" | "None" => "\"Nothing\" is written `()` here, as in `if target == () { … }`.",
        "Math" => "Leave out `Math.`: write `floor(x)`, `random()` and `PI`.",
        "p5" => NO_P5_OBJECT,
        "PVector" => "Write `createVector(x, y)`, and `Vector.sub(a, b)` or `a - b`.",
        "console" => "Write `print(…)`.",
        "rgb" | "rgba" | "hsl" | "hsla" => {
            "Give the numbers alone, as in `fill(255, 0, 0)`, or use quotes: `fill(\"rgb(255, 0, 0)\")`."
        }
        "super" => "Write `this.inherited(…)` to call the parent's version of this method.",
        "self" => "Write `this`.",
        "True" | "False" => "Write `true` and `false` in small letters.",
        "eval" => "`eval` is switched off in sketches.",
        "extends" => "`Child.extends(Parent);` stands at top level, outside every function.",
        _ => return unsupported(name),
    })
}

/// The error for `p5.member`, or for `p5` alone if `member` is empty.
pub fn missing_from_p5(member: &str) -> Box<Fault> {
    let name = if member.is_empty() { "p5".to_owned() } else { format!("p5.{member}") };
    let is_built_in = table().function(Owner::Global, member).is_some()
        || table().variables.contains_key(member)
        || table().constants.contains_key(member);
    let hint = match member {
        "Vector" => {
            "Leave out `p5.`: write `Vector.sub(a, b)`, or `a - b`. `createVector(x, y)` makes a vector.".to_owned()
        }
        "Color" => "`color(…)` makes a colour.".to_owned(),
        "Image" => "`createImage(width, height)` makes an image, and `loadImage(file)` reads one.".to_owned(),
        "Graphics" => "`createGraphics(width, height)` makes a canvas to draw on off the screen.".to_owned(),
        "Font" => "`loadFont(file)` reads a font.".to_owned(),
        _ if is_built_in => format!("Leave out `p5.`: write `{member}`."),
        _ => unsupported(&name).unwrap_or(NO_P5_OBJECT).to_owned(),
    };
    Fault::new(format!("There is no `{name}` here.")).hint(hint)
}
