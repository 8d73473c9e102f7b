//! What the built-ins of JavaScript and p5 take and give, as far as a translation depends on it.

use super::libraries::{is_library_path, library_function, library_helper};
use super::write::helpers::parameter_count;
use crate::api::{Entry, Owner, table};

/// What a built-in gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gives {
    Whole,
    Number,
    Text,
    Boolean,
    /// A mode or a key's name, which is only ever compared or passed on.
    Constant,
    Wholes,
    Texts,
    /// An array of [`Gives::Host`].
    Hosts,
    /// A field or a menu, whose value is text.
    TextControl,
    Canvas,
    /// A number, or an object of p5's or of a library's.
    Host,
}

const FUNCTIONS: &[(Gives, &str)] = &[
    (
        Gives::Whole,
        "int floor ceil byte unchar unhex parseInt year month day hour minute second pixelDensity Math.floor Math.ceil \
         Math.round Math.trunc Math.sign Math.imul Math.clz32 Date.now Date.UTC width height windowWidth windowHeight \
         displayWidth displayHeight frameCount keyCode",
    ),
    (
        Gives::Number,
        "float Number parseFloat noise map norm lerp dist mag sq sqrt pow exp log sin cos tan asin acos atan atan2 \
         degrees radians fract round abs min max constrain random randomGaussian millis red green blue alpha hue \
         saturation brightness lightness textWidth mouseX mouseY pmouseX pmouseY deltaTime",
    ),
    (Gives::Text, "str nf nfp nfs nfc hex char trim join String String.fromCharCode String.fromCodePoint key code"),
    (
        Gives::Boolean,
        "boolean Boolean isNaN isFinite keyIsDown isLooping fullscreen Array.isArray Number.isInteger Number.isFinite \
         Number.isNaN Number.isSafeInteger Object.hasOwn mouseIsPressed keyIsPressed focused",
    ),
    (Gives::Constant, "mouseButton"),
    (Gives::Wholes, "pixels"),
    (Gives::Texts, "split splitTokens loadStrings"),
    (Gives::Hosts, "touches"),
    (Gives::Canvas, "createCanvas"),
    (Gives::TextControl, "createInput createSelect createRadio createColorPicker"),
];

/// Of whatever a built-in gave, or of a string or a number.
const MEMBERS: &[(Gives, &str)] = &[
    (
        Gives::Whole,
        "length size keyCode width height indexOf lastIndexOf search charCodeAt codePointAt localeCompare getRowCount \
         getColumnCount getTime getFullYear getMonth getDate getDay getHours getMinutes getSeconds getMilliseconds",
    ),
    (Gives::Number, "x y z mag magSq heading dist dot angleBetween angle mass getNum"),
    (
        Gives::Text,
        "toString toFixed toPrecision toExponential toLocaleString toISOString toJSON toDateString toTimeString \
         toUTCString toLocaleDateString toLocaleTimeString charAt substring substr toUpperCase toLowerCase trim \
         trimStart trimEnd replace replaceAll repeat padStart padEnd normalize toLocaleUpperCase toLocaleLowerCase join \
         getString html label name source flags key code",
    ),
    (
        Gives::Boolean,
        "includes startsWith endsWith some every test has delete hasOwnProperty equals checked isStatic isSensor \
         isSleeping isLocked isZeroVector isInCircle isInRectangle isSubsetOf left right",
    ),
    (Gives::Wholes, "pixels levels"),
    (Gives::Texts, "split getColumn columns arr"),
];

/// These take only numbers, and JavaScript would turn text into one.
const NUMERIC: &str = "abs ceil floor round sqrt sq pow exp log sin cos tan asin acos atan atan2 radians degrees map \
    constrain lerp norm dist mag min max noise point line circle ellipse rect square arc triangle quad vertex \
    curveVertex splineVertex bezier translate rotate scale strokeWeight textSize";

/// These convert each item of an array.
const ELEMENTWISE: &str = "int float str boolean byte char unchar unhex hex nf nfp nfs nfc trim";

pub fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

fn look_up(groups: &[(Gives, &str)], name: &str) -> Option<Gives> {
    groups.iter().find(|group| is_among(group.1, name)).map(|group| group.0)
}

/// What a global function gives, or a variable holds.
pub fn global_gives(name: &str) -> Gives {
    look_up(FUNCTIONS, name).unwrap_or(match table().constants.get(name) {
        _ if name.starts_with("Math.") || name.starts_with("Number.") => Gives::Number,
        Some(crate::api::Constant::Number(_)) => Gives::Number,
        Some(_) => Gives::Constant,
        None => Gives::Host,
    })
}

pub fn member_gives(name: &str) -> Gives {
    look_up(MEMBERS, name).unwrap_or(Gives::Host)
}

pub fn is_numeric(function: &str) -> bool {
    function.starts_with("Math.") || is_among(NUMERIC, function)
}

pub fn is_elementwise(function: &str) -> bool {
    is_among(ELEMENTWISE, function)
}

/// Whether it gives the same for the same arguments, and does nothing else.
pub fn is_formula(function: &str) -> bool {
    is_among(
        "floor ceil round int min max abs sqrt sq pow constrain",
        function.strip_prefix("Math.").unwrap_or(function),
    )
}

/// The built-in that stands for a function of JavaScript or p5.
pub fn global_function(name: &str) -> Option<Entry> {
    let find = |name: &str| table().function(Owner::Global, name);
    match name {
        "console.log" | "console.info" | "console.warn" | "console.error" | "console.debug" | "console.table" => {
            find("print")
        }
        "String" => find("str"),
        "Boolean" => find("boolean"),
        "p5.Vector" => find("createVector"),
        "Number.parseInt" | "Number.parseFloat" => find(&name["Number.".len()..]),
        _ => {
            let short = name.strip_prefix("p5.").unwrap_or(name);
            let class = || {
                table().classes().find(|&class| class == short && !is_among("Mover Spring Pendulum Oscillator", class))
            };
            find(short)
                .or_else(|| find(name.strip_prefix("Math.")?))
                .or_else(|| table().function(Owner::Class(class()?), "constructor"))
        }
    }
}

/// How many arguments a built-in function takes when it is passed as a callback.
pub fn callback_parameters(name: &str) -> Option<usize> {
    if table().variables.contains_key(name)
        || table().constants.contains_key(name)
        || name == "Math.PI"
        || name == "Math.E"
    {
        return None;
    }
    let entry = if is_library_path(name) { library_function(name) } else { global_function(name) };
    let accepts = |count: &usize| {
        entry.is_some_and(|entry| entry.accepts(*count))
            || parameter_count(&library_helper(name)).filter(|_| is_library_path(name)) == Some(*count)
    };
    if name == "parseInt" { Some(2) } else { [1, 0, 2, 3, 4].into_iter().find(accepts) }
}

/// Each class, with the helper that does to a number what storing it there does. That is empty if it does nothing.
pub const TYPED_ARRAYS: [(&str, &str); 9] = [
    ("Float64Array", ""),
    ("Float32Array", "Math.fround"),
    ("Int32Array", "toInt32"),
    ("Uint32Array", "toUint32"),
    ("Int16Array", "toInt16"),
    ("Uint16Array", "toUint16"),
    ("Int8Array", "toInt8"),
    ("Uint8Array", "toUint8"),
    ("Uint8ClampedArray", "toClampedByte"),
];

pub fn typed_array_conversion(class: &str) -> Option<&'static str> {
    TYPED_ARRAYS.iter().find(|(name, _)| *name == class).map(|(_, conversion)| *conversion)
}
