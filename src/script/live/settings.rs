//! Takes back the lasting settings whose code has been edited or deleted, and the plots that are no longer made.
//!
//! The context knows which step made each setting, and which of `draw` and the callbacks was running. The setting
//! stays if that step is still there with the same [slice](super::slices), and so is every call that could have led
//! to it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Refusal;
use super::call_graph::CallGraph;
use super::edit::Edit;
use super::plots::PlottedNames;
use super::slices::{Slice, Surroundings, slices};
use crate::api::{Context, Effects, Lasting, Owner, SettingCall, table};
use crate::script::ir::program::{Function, Operation, Program};
use crate::value::{FunctionId, Names, Symbol, TraceEntry};

pub fn revise(cx: &mut Context, edit: &Edit) -> Result<(), Refusal> {
    let mut follower = Follower::new(edit, &cx.heap.names);
    let mut plotted = None;
    cx.plots.revise(cx.clock.frame_count, |name, call| {
        let unchanged = call.and_then(|call| follower.follow_call(call)).map(|(call, _)| call);
        plotted.get_or_insert_with(|| PlottedNames::of(edit.new, &cx.heap)).judge(name, unchanged)
    });
    let mut answers = FxHashMap::default();
    let follow = |setting, call| *answers.entry((setting, call)).or_insert_with(|| follower.follow(setting, call));
    let keeps_size = cx.revise_settings(follow);
    if keeps_size { Ok(()) } else { Err(Refusal::Restart("the code that sized the canvas changed".to_owned())) }
}

/// Whose settings a step makes. A method's are a layer's, unless a `drawingContext` has that method.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Receiver {
    Canvas,
    Layer,
    /// That of a `drawingContext`, which may belong to the canvas or to a layer.
    Either,
}

/// Where each step of an old function is in the new one.
struct Alignment {
    old: Vec<Slice>,
    moves: Vec<Option<u32>>,
}

struct Follower<'a> {
    edit: &'a Edit<'a>,
    graph: CallGraph,
    /// The functions that may give other results now.
    affected: FxHashSet<FunctionId>,
    /// The methods of a layer that matter here.
    setting_methods: FxHashMap<Symbol, Effects>,
    push_methods: FxHashMap<Symbol, i32>,
    /// Those of a `drawingContext` that make settings, and its `save` and `restore`.
    context_methods: FxHashMap<Symbol, Effects>,
    save_methods: FxHashMap<Symbol, i32>,
    alignments: FxHashMap<(FunctionId, Receiver), Rc<Alignment>>,
}

fn pushes_of(name: &str) -> i32 {
    i32::from(name == "push") - i32::from(name == "pop")
}

impl<'a> Follower<'a> {
    fn new(edit: &'a Edit, names: &Names) -> Self {
        let graph = CallGraph::of(edit.old, names);
        let readers = edit.old.all_functions().filter(|it| it.reads().any(|global| edit.stale.contains(&global)));
        let affected = graph.above(readers.chain(edit.changed.iter().copied()).map(|function| function.id));
        let (mut setting_methods, mut push_methods) = (FxHashMap::default(), FxHashMap::default());
        let layer = Owner::Class("Graphics");
        for name in table().function_names(layer) {
            if let (Some(symbol), Some(entry)) = (names.find(name), table().function(layer, name)) {
                setting_methods.insert(symbol, entry.effects());
                push_methods.insert(symbol, pushes_of(name));
            }
        }
        let context_methods = table().function_names(Owner::DRAWING_CONTEXT).filter_map(|name| {
            let effects = table().function(Owner::DRAWING_CONTEXT, name)?.effects();
            effects.lasting().next().and(Some((names.find(name)?, effects)))
        });
        // With no `restore` in the sketch, a `save()` is more likely that of a picture.
        let saves = names.find("save").zip(names.find("restore")).map(|(save, restore)| [(save, 1), (restore, -1)]);
        let (context_methods, save_methods) = (context_methods.collect(), saves.into_iter().flatten().collect());
        let alignments = FxHashMap::default();
        Self { edit, graph, affected, setting_methods, push_methods, context_methods, save_methods, alignments }
    }

    fn follow(&mut self, setting: Lasting, call: SettingCall) -> Option<SettingCall> {
        let (moved, receiver) = self.follow_call(call)?;
        let is_cumulative = matches!(setting, Lasting::Canvas(setting) if setting.is_cumulative());
        (!is_cumulative || self.are_all_kept(setting, receiver)).then_some(moved)
    }

    /// Where a call now is, if the edit has changed nothing that leads to it.
    fn follow_call(&mut self, call: SettingCall) -> Option<(SettingCall, Receiver)> {
        let function = self.edit.old.function(call.at.function)?;
        let receiver = match function.steps.get(call.at.step as usize)?.operation {
            Operation::Method(name) if !self.context_methods.contains_key(&name) => Receiver::Layer,
            Operation::Method(_) | Operation::SetField(_) => Receiver::Either,
            _ => Receiver::Canvas,
        };
        let step = self.align(function, receiver).moves[call.at.step as usize]?;
        let moved = SettingCall { at: TraceEntry { step, ..call.at }, ..call };
        self.is_reached_as_before(call, receiver).then_some((moved, receiver))
    }

    fn is_reached_as_before(&mut self, SettingCall { at, root }: SettingCall, receiver: Receiver) -> bool {
        let old = self.edit.old;
        let below = match old.function(root) {
            Some(_) => self.graph.below([root]),
            None => self.graph.below(self.graph.values.iter().copied()),
        };
        if !below.contains(&at.function) {
            // It was called in a way that cannot be traced.
            return !self.affected.contains(&root);
        }
        let above = self.graph.above([at.function]);
        above.intersection(&below).filter_map(|&id| old.function(id)).all(|caller| {
            let alignment = self.align(caller, receiver);
            let leads_there = |operation| self.graph.targets(operation).iter().any(|target| above.contains(target));
            caller.operations().zip(&alignment.moves).all(|(operation, to)| to.is_some() || !leads_there(operation))
        })
    }

    /// Whether every step that may have added to a cumulative setting is still there.
    fn are_all_kept(&mut self, setting: Lasting, receiver: Receiver) -> bool {
        self.edit.changed.iter().filter_map(|function| self.edit.old.function(function.id)).all(|function| {
            let alignment = self.align(function, receiver);
            let sets = |operation: &Operation| match (operation, receiver) {
                (Operation::Builtin(entry), Receiver::Canvas | Receiver::Either) => {
                    entry.effects().makes_setting(setting)
                }
                (Operation::Method(name), _) => {
                    let of_layer = self.setting_methods.get(name).filter(|_| receiver != Receiver::Canvas);
                    of_layer.or(self.context_methods.get(name)).is_some_and(|effects| effects.makes_setting(setting))
                }
                _ => false,
            };
            let mut steps = function.operations().zip(alignment.old.iter().zip(&alignment.moves));
            steps.all(|(operation, (slice, to))| to.is_some() || slice.pushes > 0 || !sets(operation))
        })
    }

    fn align(&mut self, function: &Function, receiver: Receiver) -> Rc<Alignment> {
        if let Some(known) = self.alignments.get(&(function.id, receiver)) {
            return known.clone();
        }
        let slices_in = |program: &Program, is_new| {
            let side = Side { follower: self, program, receiver, is_new, balances: RefCell::default() };
            program.function(function.id).map(|function| slices(function, &side)).unwrap_or_default()
        };
        let (old, new) = (slices_in(self.edit.old, false), slices_in(self.edit.new, true));
        let mut alike: FxHashMap<u64, [Vec<u32>; 2]> = FxHashMap::default();
        for (side, slices) in [&old, &new].into_iter().enumerate() {
            (0..).zip(slices).for_each(|(step, slice)| alike.entry(slice.hash).or_default()[side].push(step));
        }
        let mut moves = vec![None; old.len()];
        // Where one of several alike is gone, there is no telling which.
        for [before, after] in alike.into_values().filter(|[before, after]| before.len() <= after.len()) {
            before.into_iter().zip(after).for_each(|(from, to)| moves[from as usize] = Some(to));
        }
        self.alignments.entry((function.id, receiver)).or_insert(Rc::new(Alignment { old, moves })).clone()
    }
}

/// The old program or the new one, as a slice sees it.
struct Side<'a> {
    follower: &'a Follower<'a>,
    program: &'a Program,
    receiver: Receiver,
    is_new: bool,
    /// How many pushes each function leaves open.
    balances: RefCell<FxHashMap<FunctionId, i32>>,
}

impl Side<'_> {
    fn balance(&self, function: &Function) -> i32 {
        if let Some(&known) = self.balances.borrow().get(&function.id) {
            return known;
        }
        // This stands for the function in its calls of itself.
        self.balances.borrow_mut().insert(function.id, 0);
        let mut open: i32 = 0;
        function.body.walk(&mut |expr| {
            if let Some((operation, operands)) = function.applied(expr) {
                open += self.pushes(operation, operands.len());
            }
        });
        let open = open.clamp(-9, 9);
        self.balances.borrow_mut().insert(function.id, open);
        open
    }
}

impl Surroundings for Side<'_> {
    fn is_affected(&self, operation: &Operation) -> bool {
        let Follower { edit, graph, affected, .. } = self.follower;
        self.is_new
            && match operation {
                Operation::Global(global) => edit.stale.contains(global),
                // A closure that is only handed on is followed through its own steps.
                Operation::Closure(_) => false,
                _ => graph.targets(operation).iter().any(|target| affected.contains(target)),
            }
    }

    fn pushes(&self, operation: &Operation, operands: usize) -> i32 {
        match (operation, self.receiver) {
            (Operation::Builtin(entry), Receiver::Canvas | Receiver::Either) => pushes_of(entry.name()),
            (Operation::Method(name), receiver) if operands == 1 => {
                let of_layer = self.follower.push_methods.get(name).filter(|_| receiver != Receiver::Canvas);
                self.follower.save_methods.get(name).or(of_layer).copied().unwrap_or(0)
            }
            (Operation::Call(id), _) => self.program.function(*id).map_or(0, |callee| self.balance(callee)),
            _ => 0,
        }
    }
}
