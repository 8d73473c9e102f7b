//! The built-ins that bear the names of a JavaScript library, and what to say of those that are missing.

use super::index::Table;
use crate::api::builtins::{neural, rigid, soft};
use crate::api::{Owner, Topic};
use crate::value::{nearest, rigid_names};

struct Library {
    name: &'static str,
    /// The global that it makes in JavaScript.
    root: &'static str,
    topics: &'static [&'static Topic],
    /// The fields that its built-ins set or read, and the sketch's methods that they call.
    fields: fn() -> Vec<&'static str>,
}

const SOFT_FIELDS: &str = "x y a b width height prev force weight invWeight isLocked behaviors particles springs \
     numIterations timeStep drag worldBounds strength restLength isALocked isBLocked limit attractor radius jitter \
     scaledForce update configure applyBehavior";
const NEURAL_FIELDS: &str = "value label confidence loss acc val_loss val_acc inputs outputs task epochs batchSize \
     learningRate hiddenUnits layers neuroEvolution";

fn libraries() -> [Library; 3] {
    [
        Library { name: "Matter.js", root: "Matter", topics: rigid::TOPICS, fields: || rigid_names().collect() },
        Library { name: "toxiclibs", root: "toxi", topics: soft::TOPICS, fields: || SOFT_FIELDS.split(' ').collect() },
        Library { name: "ml5", root: "ml5", topics: neural::TOPICS, fields: || NEURAL_FIELDS.split(' ').collect() },
    ]
}

/// The library that a topic stands in for.
pub(super) fn library_of(topic: &Topic) -> Option<&'static str> {
    let has_topic = |library: &Library| library.topics.iter().any(|own| std::ptr::eq(*own, topic));
    libraries().into_iter().find(has_topic).map(|library| library.name)
}

impl Table {
    /// The library that a class, or a name such as `Bodies` or `Bodies.circle`, comes from.
    pub fn library(&self, name: &str) -> Option<&'static str> {
        *self.origins.get(name.split('.').next()?)?
    }

    /// The fields that the objects of a library have.
    pub fn library_fields(&self, library: &str) -> Vec<&'static str> {
        libraries().iter().filter(|it| it.name == library).flat_map(|it| (it.fields)()).collect()
    }

    /// What may follow `group.` in the name of a function.
    pub fn members_of<'a>(&'a self, group: &'a str) -> impl Iterator<Item = &'static str> + 'a {
        self.function_names(Owner::Global).filter_map(move |name| name.strip_prefix(group)?.strip_prefix('.'))
    }

    /// What stands before the dot in names such as `Bodies.circle`, once for each.
    pub fn groups(&self) -> impl Iterator<Item = &'static str> {
        self.function_names(Owner::Global).filter_map(|name| Some(name.split_once('.')?.0))
    }

    /// The built-in that a dotted name may be a slip for: one in its group, or else its namesake in another.
    pub fn nearest_member(&self, name: &str) -> Option<String> {
        let (group, member) = name.rsplit_once('.')?;
        let namesakes = self.function_names(Owner::Global).filter_map(|it| it.strip_suffix(member)?.strip_suffix('.'));
        let namesakes: Vec<_> = namesakes.filter(|other| self.library(other) == self.library(group)).collect();
        let other_group = || nearest(group, namesakes.iter().copied()).or(namesakes.first().copied());
        match nearest(member, self.members_of(group)) {
            Some(meant) => Some(format!("{group}.{meant}")),
            None => other_group().filter(|_| namesakes.len() < 3).map(|meant| format!("{meant}.{member}")),
        }
    }

    /// For a library's `path` that is not built in, and would be called `name` if it were.
    pub fn hint_for_missing(&self, path: &str, name: &str) -> String {
        let Some(library) = libraries().into_iter().find(|library| path.split('.').next() == Some(library.root)) else {
            return "`Bodies.fromVertices` takes a concave outline as it is.".to_owned();
        };
        let page = library.topics.first().map_or("", |topic| topic.title);
        let hint = format!("Only a part of {} is built in. `sketch doc \"{page}\"` lists it.", library.name);
        let own = self.function_names(Owner::Global).chain(self.classes());
        let own = own.filter(|known| self.library(known) == Some(library.name));
        match nearest(name, own.filter(|known| strsim::osa_distance(name, known) <= 2)) {
            Some(meant) => format!("Did you mean `{meant}`? {hint}"),
            None => hint,
        }
    }
}
