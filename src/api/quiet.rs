//! The built-ins that compiled code may call without looking at the heap again afterwards.

use super::{Entry, Owner};

const FUNCTIONS: &str = "point line circle ellipse arc rect square triangle quad bezier text textSize textWidth \
                         beginShape endShape vertex fill noFill stroke noStroke strokeWeight translate rotate scale \
                         push pop color lerpColor red green blue alpha hue saturation brightness random randomGaussian";
const OF_ARRAYS: &str = "contains indexOf lastIndexOf at join";
const OF_STRINGS: &str = "at charAt charCodeAt contains indexOf startsWith endsWith substring";

impl Entry {
    /// Whether it is sure not to make or change an array, an object, a vector, a closure or `pixels`, not to add to
    /// a string, not to change a variable or the angle mode, and not to call the sketch.
    pub fn is_quiet(self) -> bool {
        let names = match self.owner {
            Owner::Global => FUNCTIONS,
            Owner::Class("Array") => OF_ARRAYS,
            Owner::Class("String") => OF_STRINGS,
            _ => "",
        };
        names.split_whitespace().any(|name| name == self.builtin.name)
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::api::{Args, Context, table};
    use crate::canvas::{Canvas, Color};
    use crate::value::{Closure, Symbol, Value};

    #[test]
    fn quiet_built_ins_leave_the_heap_alone() {
        let mut cx = Context::new(Canvas::new(9, 9, 1.0).unwrap(), Box::new(|_| ()));
        let (heap, numbers) = (&mut cx.heap, [1.0, 2.0, 0.5, 1.0, 2.0].map(Value::from));
        let map = heap.new_map();
        heap.put_field(map, Symbol::MASS, numbers[0]);
        let others = [
            heap.new_array(numbers[..3].to_vec()),
            heap.new_text("red"),
            map,
            heap.new_vector(DVec3::ONE),
            heap.new_closure(Closure::default()),
            heap.new_bytes(vec![1, 2]),
            heap.new_color(Color::WHITE),
        ];
        cx.variables.fill(Value::TRUE);
        let state = |cx: &Context| {
            let store = &cx.heap.store;
            // Arenas grow many places at a time, so only the places in use tell.
            let counts = [
                store.arrays.items.len() - store.arrays.free.len(),
                store.objects.items.len() - store.objects.free.len(),
                store.vectors.items.len() - store.vectors.free.len(),
                store.bytes.items.len() - store.bytes.free.len(),
                store.closures.items.len() - store.closures.free.len(),
            ];
            (counts, others.map(|value| cx.heap.display(value)), cx.variables.clone())
        };
        let (before, mut rng) = (state(&cx), fastrand::Rng::with_seed(1));
        for (owner, names) in
            [(Owner::Global, FUNCTIONS), (Owner::Class("Array"), OF_ARRAYS), (Owner::Class("String"), OF_STRINGS)]
        {
            for name in names.split_whitespace() {
                let (entry, mut successes) = (table().function(owner, name).expect(name), 0);
                let receiver = [Owner::Class("Array"), Owner::Class("String")].iter().position(|&class| class == owner);
                for count in (0..10).filter(|&count| entry.accepts(count)).flat_map(|count| [count; 200]) {
                    let argument = |_| if rng.u8(..3) == 0 { others[rng.usize(..7)] } else { numbers[rng.usize(..5)] };
                    let arguments: Vec<_> =
                        receiver.map(|at| others[at]).into_iter().chain((0..count).map(argument)).collect();
                    match entry.run(&mut cx, Args(&arguments)) {
                        Ok(_) => successes += 1,
                        Err(fault) => assert_ne!(fault.message, "No sketch is running.", "{name} calls back"),
                    }
                    assert!(state(&cx) == before, "{name} has changed something");
                }
                assert!(successes > 0, "{name} never ran");
            }
        }
    }
}
