//! What to say about a name that `drawingContext` does not have.

use crate::api::{Owner, table};
use crate::script::ir::program::Program;
use crate::value::Fault;

/// What to use instead of the parts of a browser's context that are left out.
const LEFT_OUT: [(&str, &str); 6] = [
    (
        "Use `text`, with `textFont`, `textSize` and `textAlign`.",
        "fillText strokeText font textAlign textBaseline direction",
    ),
    ("Use `textWidth` or `textBounds`.", "measureText"),
    ("Draw the letters one by one, and measure each with `textWidth`.", "letterSpacing wordSpacing"),
    ("Use `image`, inside a `clip` if it is to fill a shape.", "drawImage createPattern"),
    ("Use `loadPixels`, `pixels` and `updatePixels`.", "getImageData putImageData createImageData"),
    ("Use `width` and `height`.", "canvas"),
];

/// Whether the name can mean nothing after `drawingContext.`.
pub fn is_left_out(program: &Program, name: &str) -> bool {
    table().property(Owner::DRAWING_CONTEXT, name).is_none()
        && [Owner::DRAWING_CONTEXT, Owner::Everything].iter().all(|&owner| table().function(owner, name).is_none())
        && !program.all_functions().any(|function| function.is_method() && function.short_name() == name)
}

#[cold]
pub fn not_in_context(name: &str) -> Box<Fault> {
    let fault = Fault::new(format!("`drawingContext` has no `{name}`."));
    if let Some((instead, _)) = LEFT_OUT.iter().find(|(_, names)| names.split(' ').any(|known| known == name)) {
        return fault.hint(*instead);
    }
    let known = table().property_names(Owner::DRAWING_CONTEXT).chain(table().function_names(Owner::DRAWING_CONTEXT));
    fault.hint("`sketch doc drawing context` lists what it has.").suggest(name, known.map(|name| -> &str { name }))
}
