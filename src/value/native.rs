//! Values whose contents are Rust data.

use std::any::Any;

use super::{ClassId, Heap, Kind, Value};

/// A built-in kind of value, such as a colour. Its methods are the API topic whose class has its name.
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
}

pub(super) struct NativeCell {
    pub native: Box<dyn Native>,
    pub class: ClassId,
    /// A map of the fields that the sketch has added, or `()`.
    pub extras: Value,
}

impl Clone for NativeCell {
    fn clone(&self) -> Self {
        Self { native: self.native.duplicate(), ..*self }
    }
}

impl Heap {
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
        self.insert_native(NativeCell { native: Box::new(native), class, extras: Value::UNIT })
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
        (&mut *cell.native as &mut dyn Any).downcast_mut()
    }
}
