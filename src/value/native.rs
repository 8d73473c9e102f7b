//! Values whose contents are Rust data.

use std::any::Any;
use std::ops::Deref;

use glam::DVec3;

use super::{ClassId, Heap, Kind, Value};
use crate::canvas::{Color, Rgba8};

/// A built-in kind of value, such as an image. Its methods are the API topic whose class has its name.
pub trait Native: Any {
    fn class_name(&self) -> &'static str;

    /// An independent copy, for `copy()` and for the history.
    fn duplicate(&self) -> Box<dyn Native>;

    /// What `print` shows.
    fn display(&self) -> String {
        self.class_name().to_owned()
    }

    /// The memory it holds, so that large ones are freed soon.
    fn bytes(&self) -> usize {
        size_of_val(self)
    }

    /// The values it holds, which must outlive it.
    fn children(&self) -> &[Value] {
        &[]
    }

    /// Two of a class that stand for the same value are equal, as two mentions of a layer's `drawingContext` are.
    fn stands_for(&self) -> Option<Value> {
        None
    }

    /// What the inspector shows of it, besides the computed fields of its class. Keep this quick.
    fn fields(&self) -> Vec<(&'static str, NativeField)> {
        Vec::new()
    }
}

/// A part of a [`Native`], for the inspector to show.
#[cfg_attr(not(feature = "internals"), allow(dead_code, reason = "a kind of native uses those that it needs"))]
pub enum NativeField {
    /// A number, a boolean, or one of its children.
    Value(Value),
    Vector(DVec3),
    Text(String),
}

impl Native for Color {
    fn class_name(&self) -> &'static str {
        "Color"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(*self)
    }

    fn display(&self) -> String {
        let color @ Rgba8([red, green, blue, alpha]) = self.to_rgba8();
        let opaque = format!("#{red:02x}{green:02x}{blue:02x}");
        if color.is_opaque() { opaque } else { format!("{opaque}{alpha:02x}") }
    }
}

/// A sketch may make a colour for every pixel, so those are kept without a box.
pub(super) enum Content {
    Color(Color),
    Other(Box<dyn Native>),
}

impl Content {
    #[inline]
    fn downcast_mut<T: Native>(&mut self) -> Option<&mut T> {
        match self {
            Self::Color(color) => (color as &mut dyn Any).downcast_mut(),
            Self::Other(native) => (&mut **native as &mut dyn Any).downcast_mut(),
        }
    }
}

impl Deref for Content {
    type Target = dyn Native;

    #[inline]
    fn deref(&self) -> &dyn Native {
        match self {
            Self::Color(color) => color,
            Self::Other(native) => &**native,
        }
    }
}

pub(super) struct NativeCell {
    pub native: Content,
    pub class: ClassId,
    /// A map of the fields that the sketch has added, or `()`.
    pub extras: Value,
}

impl Clone for NativeCell {
    fn clone(&self) -> Self {
        let native = match &self.native {
            Content::Color(color) => Content::Color(*color),
            Content::Other(native) => Content::Other(native.duplicate()),
        };
        Self { native, ..*self }
    }
}

impl Heap {
    /// For a colour, use [`Heap::new_color`].
    pub fn new_native(&mut self, native: impl Native) -> Value {
        let name = native.class_name();
        let class = match self.native_classes.iter().find(|(known, _)| *known == name) {
            Some(&(_, class)) => class,
            None => {
                let class = self.shapes.built_in_class(name);
                self.native_classes.push((name, class));
                class
            }
        };
        self.insert_native(NativeCell { native: Content::Other(Box::new(native)), class, extras: Value::UNIT })
    }

    #[inline(always)]
    pub fn new_color(&mut self, color: Color) -> Value {
        self.charge(size_of::<NativeCell>());
        let cell = NativeCell { native: Content::Color(color), class: ClassId::COLOR, extras: Value::UNIT };
        Value::handle(Kind::Native, self.store.natives.insert(Some(cell)))
    }

    #[inline(always)]
    pub fn color(&self, value: Value) -> Option<&Color> {
        let Content::Color(color) = &self.native_cell(value)?.native else { return None };
        Some(color)
    }

    pub(super) fn insert_native(&mut self, cell: NativeCell) -> Value {
        self.charge(size_of::<NativeCell>() + cell.native.bytes());
        Value::handle(Kind::Native, self.store.natives.insert(Some(cell)))
    }

    #[inline]
    pub(super) fn native_cell(&self, value: Value) -> Option<&NativeCell> {
        self.store.natives[value.index_of(Kind::Native)?].as_ref()
    }

    #[inline]
    pub fn native<T: Native>(&self, value: Value) -> Option<&T> {
        (&*self.native_cell(value)?.native as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn native_mut<T: Native>(&mut self, value: Value) -> Option<&mut T> {
        let cell = self.store.natives[value.index_of(Kind::Native)?].as_mut()?;
        cell.native.downcast_mut()
    }

    /// The native that has this [`Value::index`] now, if any. An index does not keep it alive.
    pub fn native_at(&self, index: u32) -> Option<Value> {
        self.store.natives.items.get(index as usize)?.as_ref().map(|_| Value::handle(Kind::Native, index))
    }

    /// The [`Native::fields`] of a value, as values that nothing holds.
    pub fn native_fields(&mut self, value: Value) -> Vec<(&'static str, Value)> {
        let fields = self.native_cell(value).map(|cell| cell.native.fields()).unwrap_or_default();
        let as_value = |(name, field)| match field {
            NativeField::Value(value) => (name, value),
            NativeField::Vector(xyz) => (name, self.new_vector(xyz)),
            NativeField::Text(text) => (name, self.new_text(text)),
        };
        fields.into_iter().map(as_value).collect()
    }

    /// Every native of this type, those that await collection included.
    pub fn natives_mut<T: Native>(&mut self) -> impl Iterator<Item = &mut T> {
        self.store.natives.items.iter_mut().flatten().filter_map(|cell| cell.native.downcast_mut())
    }
}

/// Where compiled code finds the parts of a native. Rust does not promise a layout, so it is read off a real one.
#[cfg(feature = "jit")]
pub struct NativeLayout {
    /// The offset in a [`Store`](super::Store) of the `Vec` of all natives.
    pub arena: usize,
    pub size: usize,
    pub class: i32,
    /// Only for [`ClassId::COLOR`].
    pub color: i32,
}

#[cfg(feature = "jit")]
impl NativeLayout {
    pub fn probe() -> Self {
        let item =
            Some(NativeCell { native: Content::Color(Color::BLACK), class: ClassId::COLOR, extras: Value::UNIT });
        let Some(NativeCell { native: Content::Color(color), class, .. }) = &item else { unreachable!() };
        let [class, color] = [std::ptr::from_ref(class).addr(), std::ptr::from_ref(color).addr()]
            .map(|address| (address - std::ptr::from_ref(&item).addr()) as i32);
        Self { arena: std::mem::offset_of!(super::Store, natives.items), size: size_of_val(&item), class, color }
    }
}
