//! The built-ins: one table that feeds every tier, the errors, the editor's help and the reference.

mod builtins;
mod host;
mod state;
mod table;

pub use builtins::controls::{Choices, ControlValue, Controls, FieldKind, Gesture, Look, Widget};
#[cfg(feature = "jit")]
pub use builtins::data::general::type_name;
pub use builtins::drawing::canvas::too_early;
pub use builtins::images::{Layer, Surface, reads_canvas};
pub use builtins::input::CALLBACKS;
pub use builtins::plots::{CallAfterEdit, Plots, Series, SeriesKind, chart};
pub use builtins::topics;
pub use host::{Allowance, Answers, Data, HostFunction, HostFunctions, HostLog, Registration, Reply};
pub use state::clock::{Clock, FULL_RATE};
pub use state::context::{Callback, Context, Runner};
pub use state::files::{
    Encoders, FileRules, Files, FilesSnapshot, GifEncoder, GifPlan, Loads, VectorFormat, free_name, seed_comment,
};
use state::files::{GifDraft, Order, unsaved};
pub use state::input::{Button, Cursor, Input};
pub use state::key::Key;
pub use state::settings::{Lasting, SettingCall, SketchSetting};
pub use state::snapshot::{Conditions, StateSnapshot};
pub use state::tape::Readings;
pub use state::tasks::{Progress, Task};
pub use table::args::Args;
pub use table::builtin::{Builtin, Constant, Constants, Owner, Run, Topic, Variable};
pub use table::effects::Effects;
pub use table::forms::Form;
pub use table::index::{Entry, table};
pub use table::reference;
pub use table::unsupported::unsupported;
