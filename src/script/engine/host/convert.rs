//! Between a sketch's data and the Rust types that a host's functions take and give.

use std::any::TypeId;

use glam::{DVec2, DVec3, Vec2, Vec3};
use rhai::{Array, Blob, Dynamic, ImmutableString, Map, Variant};

use crate::api::{Allowance, Data};
use crate::value::{Fault, Outcome, Value};

type Convert = fn(&Data) -> Option<Dynamic>;

/// The type of one parameter.
#[derive(Clone, Copy)]
pub struct Parameter {
    /// Of the overloads that fit, the one whose ranks are lowest is called.
    pub rank: usize,
    /// What a signature shows.
    pub word: &'static str,
    /// What an error asks for.
    pub expected: &'static str,
    /// Gives `None` for data that does not fit.
    pub convert: Convert,
}

impl Parameter {
    pub fn of(wanted: TypeId) -> Self {
        type Row = (TypeId, &'static str, &'static str, Convert);
        fn row<T: 'static>(word: &'static str, expected: &'static str, convert: Convert) -> Row {
            (TypeId::of::<T>(), word, expected, convert)
        }
        fn integer<T: TryFrom<i128> + Variant + Clone>(expected: &'static str) -> Row {
            row::<T>("integer", expected, |data| {
                let whole = data.as_number().filter(|number| number.fract() == 0.0)?;
                T::try_from(whole as i128).ok().map(Dynamic::from)
            })
        }
        fn if_fits(fits: bool, data: &Data) -> Option<Dynamic> {
            fits.then(|| to_rhai(data))
        }
        let rows = [
            integer::<i64>("a whole number"),
            integer::<i32>("a whole number from -2147483648 to 2147483647"),
            integer::<u64>("a whole number that is 0 or more"),
            integer::<usize>("a whole number that is 0 or more"),
            integer::<u32>("a whole number from 0 to 4294967295"),
            integer::<i16>("a whole number from -32768 to 32767"),
            integer::<u16>("a whole number from 0 to 65535"),
            integer::<i8>("a whole number from -128 to 127"),
            integer::<u8>("a whole number from 0 to 255"),
            row::<f64>("number", "a number", |data| data.as_number().map(Dynamic::from)),
            row::<f32>("number", "a number", |data| Some(Dynamic::from(data.as_number()? as f32))),
            row::<bool>("boolean", "`true` or `false`", |data| {
                if_fits(matches!(data, Data::Plain(Value::TRUE | Value::FALSE)), data)
            }),
            row::<()>("()", "`()`", |data| if_fits(*data == Data::Plain(Value::UNIT), data)),
            row::<ImmutableString>("string", "a string", |data| if_fits(matches!(data, Data::Text(_)), data)),
            row::<char>("character", "one character", |data| match data {
                Data::Text(text) => text.parse::<char>().ok().map(Dynamic::from),
                _ => None,
            }),
            row::<DVec3>("vector", "a vector", |data| data.as_vector().map(Dynamic::from)),
            row::<Vec3>("vector", "a vector", |data| Some(Dynamic::from(data.as_vector()?.as_vec3()))),
            row::<DVec2>("vector", "a vector", |data| Some(Dynamic::from(data.as_vector()?.truncate()))),
            row::<Vec2>("vector", "a vector", |data| Some(Dynamic::from(data.as_vector()?.truncate().as_vec2()))),
            row::<Array>("array", "an array", |data| if_fits(matches!(data, Data::Array(_)), data)),
            row::<Map>("map", "a map", |data| if_fits(matches!(data, Data::Map(_)), data)),
            row::<Dynamic>("value", "a value", |data| Some(to_rhai(data))),
        ];
        let rank = rows.iter().position(|row| row.0 == wanted).unwrap_or(rows.len());
        let unknown = row::<()>("?", "a Rust type that no sketch can make", |_| None);
        let (_, word, expected, convert) = rows.get(rank).copied().unwrap_or(unknown);
        Self { rank, word, expected, convert }
    }
}

/// Where no type is asked for, a number is always an `f64`, and a vector a `DVec3`.
fn to_rhai(data: &Data) -> Dynamic {
    match data {
        Data::Plain(value) => {
            value.as_number().map(Dynamic::from).or(value.as_bool().map(Dynamic::from)).unwrap_or_default()
        }
        Data::Text(text) => text.as_str().into(),
        Data::Vector(_) => Dynamic::from(data.as_vector().unwrap_or_default()),
        Data::Array(items) => Dynamic::from_array(items.iter().map(to_rhai).collect()),
        Data::Map(entries) => {
            Dynamic::from_map(entries.iter().map(|(key, item)| (key.into(), to_rhai(item))).collect())
        }
    }
}

fn get<T: Variant + Copy>(value: &Dynamic) -> Option<T> {
    value.read_lock::<T>().map(|held| *held)
}

pub fn vector_in(value: &Dynamic) -> Option<DVec3> {
    let flat = || get::<DVec2>(value).or_else(|| get::<Vec2>(value).map(DVec2::from));
    get::<DVec3>(value).or_else(|| get::<Vec3>(value).map(DVec3::from)).or_else(|| Some(flat()?.extend(0.0)))
}

fn integer_in(value: &Dynamic) -> Option<i128> {
    fn wide<T: Variant + Copy + TryInto<i128>>(value: &Dynamic) -> Option<i128> {
        get::<T>(value)?.try_into().ok()
    }
    [
        wide::<i64>,
        wide::<i32>,
        wide::<u64>,
        wide::<usize>,
        wide::<u32>,
        wide::<i16>,
        wide::<u16>,
        wide::<i8>,
        wide::<u8>,
    ]
    .iter()
    .find_map(|read| read(value))
}

/// The items of a `Vec<T>`, which Rhai does not count as an array.
fn list_in<T: Variant + Clone>(value: &Dynamic, allowance: &mut Allowance) -> Option<Outcome<Vec<Data>>> {
    let items = value.read_lock::<Vec<T>>()?;
    Some(allowance.items(items.iter(), |item, allowance| from_rhai(&Dynamic::from(item.clone()), allowance)))
}

pub fn from_rhai(value: &Dynamic, allowance: &mut Allowance) -> Outcome<Data> {
    if let Ok(number) = value.as_float() {
        Ok(Data::Plain(number.into()))
    } else if value.is_unit() {
        Ok(Data::Plain(Value::UNIT))
    } else if let Ok(truth) = value.as_bool() {
        Ok(Data::Plain(truth.into()))
    } else if let Some(whole) = integer_in(value) {
        match whole as f64 as i128 == whole {
            true => Ok(Data::Plain((whole as f64).into())),
            false => Err(Fault::new(format!("{whole} has more digits than a sketch's numbers keep"))),
        }
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        allowance.text(&text).map(Data::Text)
    } else if let Some(items) = value.read_lock::<Array>() {
        allowance.items(items.iter(), from_rhai).map(Data::Array)
    } else if let Some(entries) = value.read_lock::<Map>() {
        let entries = allowance
            .items(entries.iter(), |(key, item), allowance| Ok((allowance.text(key)?, from_rhai(item, allowance)?)));
        entries.map(Data::Map)
    } else if let Some(xyz) = vector_in(value) {
        Ok(Data::vector(xyz))
    } else if let Some(number) = get::<f32>(value) {
        Ok(Data::Plain(f64::from(number).into()))
    } else if let Ok(character) = value.as_char() {
        Ok(Data::Text(character.into()))
    } else if let Some(bytes) = value.read_lock::<Blob>() {
        allowance.items(bytes.iter(), |&byte, _| Ok(Data::Plain(f64::from(byte).into()))).map(Data::Array)
    } else {
        let lists =
            [list_in::<f64>, list_in::<f32>, list_in::<i64>, list_in::<String>, list_in::<DVec2>, list_in::<DVec3>];
        let items = lists.iter().find_map(|read| read(value, allowance));
        items.unwrap_or_else(|| Err(Fault::new(format!("a sketch has no `{}`", value.type_name())))).map(Data::Array)
    }
}
