//! Calls of the sketch's own functions, methods and classes.

use super::*;

/// The arguments of a call.
#[derive(Clone, Default)]
pub struct Given<'t> {
    pub fixed: Vec<Found<'t>>,
    /// What the arguments from the first spread on may be.
    pub more: Option<Found<'t>>,
}

impl<'t> From<Vec<Found<'t>>> for Given<'t> {
    fn from(fixed: Vec<Found<'t>>) -> Self {
        Self { fixed, more: None }
    }
}

impl<'t> Given<'t> {
    pub fn get(&self, index: usize) -> Found<'t> {
        self.fixed.get(index).or(self.more.as_ref()).cloned().unwrap_or_default()
    }

    pub fn starting_at(&self, index: usize) -> Found<'t> {
        self.fixed.iter().skip(index).chain(&self.more).fold(Found::default(), |all, one| all.with(one.clone()))
    }
}

/// What `receiver.name(…)` may call.
#[derive(Default)]
pub struct Dispatch {
    pub functions: Vec<FunctionId>,
    /// The classes that have such a method, and those that have such a getter.
    pub classes: Vec<ClassId>,
    pub getter_classes: Vec<ClassId>,
    /// Whether it may be a closure in a field, and whether such a field may hide a method.
    pub has_closure: bool,
    pub hides_method: bool,
    /// The receivers that have nothing of the sketch's by that name.
    pub others: Values,
}

impl<'t> Flow<'t> {
    fn given_arguments(&mut self, arguments: &'t [Expr]) -> Given<'t> {
        let mut given = Given::default();
        for argument in arguments {
            let found = self.evaluate(argument);
            match &mut given.more {
                None if !argument.is_spread() => given.fixed.push(found),
                more => more.get_or_insert_default().include(found),
            }
        }
        given
    }

    pub(super) fn invoke(
        &mut self,
        call: &Expr,
        id: FunctionId,
        this: &Found<'t>,
        given: &Given<'t>,
        is_used: bool,
    ) -> Found<'t> {
        let function = &self.tree.functions[id];
        self.changes.note_call(id, call.id, self.function());
        self.write(Place::This(id), this);
        for (index, parameter) in function.parameters.iter().enumerate() {
            let is_left_out = index >= given.fixed.len() && given.more.is_none();
            let found = if is_left_out { (UNDEFINED | UNSET).into() } else { given.get(index) };
            self.write(Place::Argument(parameter.variable), &found);
        }
        for (variable, first) in [(function.rest, function.parameters.len()), (function.all_arguments, 0)] {
            let Some(variable) = variable else { continue };
            let array = self.array(Site::Arguments(variable), &given.starting_at(first));
            self.write(Place::Variable(variable), &array);
        }
        self.use_results(is_used.then_some(id));
        self.read(Place::Result(id))
    }

    /// Calls whatever functions `callee` may be.
    pub(super) fn call_value(
        &mut self,
        call: &Expr,
        callee: &Values,
        this: &Found<'t>,
        given: &Given<'t>,
        is_used: bool,
    ) -> Found<'t> {
        let functions: Vec<_> = self.functions(callee).collect();
        self.signatures.unite(&functions);
        let results = functions.into_iter().map(|function| self.invoke(call, function, this, given, is_used));
        results.fold(Found::default(), Found::with)
    }

    pub(super) fn call(&mut self, expr: &'t Expr, call: &'t Call, is_used: bool) -> Found<'t> {
        if let Some(name) = call.callee.free_name() {
            let given = self.given_arguments(&call.arguments);
            return self.call_builtin(expr, name, &given);
        }
        let member = call.callee.member().filter(|_| call.this.is_none());
        if let Some((member, name)) = member.and_then(|member| Some((member, member.key.name()?))) {
            let (receiver, given) = (self.evaluate(&member.object), self.given_arguments(&call.arguments));
            if member.is_optional {
                self.test(&receiver);
            }
            let result = self.call_method(expr, &receiver.values, name, &given, is_used);
            return if member.is_optional { result.with(UNDEFINED) } else { result };
        }
        let callee = self.evaluate(&call.callee).values;
        let this = match (&call.this, member) {
            (Some(this), _) => self.evaluate(this),
            (_, Some(member)) => self.values(&member.object).clone().into(),
            _ => Found::default(),
        };
        let given = self.given_arguments(&call.arguments);
        self.call_value(expr, &callee, &this, &given, is_used)
    }

    pub fn dispatch(&self, receiver: &Values, name: &str) -> Dispatch {
        let mut dispatch = Dispatch { others: (receiver.kinds & !NULLISH).into(), ..Dispatch::default() };
        for holder in self.holders(receiver) {
            let mut field = self.held(Place::Field(holder, name));
            let thing = self.things[holder];
            if thing.is_object() {
                field.include(&self.held(Place::Items(holder)));
            }
            let class = if let Thing::Instance(class) = thing { Some(class) } else { None };
            if let Some(getter) = class.and_then(|class| self.tree.method(class, name, MethodKind::Getter)) {
                field.include(&self.held(Place::Result(getter)));
                dispatch.getter_classes.extend(class);
            }
            let method = class.and_then(|class| self.tree.method(class, name, MethodKind::Plain));
            let has_closure = self.functions(&field).next().is_some();
            dispatch.functions.extend(self.functions(&field).chain(method));
            dispatch.classes.extend(class.filter(|_| method.is_some()));
            dispatch.has_closure |= has_closure;
            dispatch.hides_method |= has_closure && method.is_some();
            if !has_closure && method.is_none() && receiver.things.contains(&holder) {
                dispatch.others.include(&Values::of(holder));
            }
        }
        dispatch
    }

    fn call_method(
        &mut self,
        call: &'t Expr,
        receiver: &Values,
        name: &'t str,
        given: &Given<'t>,
        is_used: bool,
    ) -> Found<'t> {
        let mut result = Found::default();
        for holder in self.holders(receiver) {
            let mut callee = self.read(Place::Field(holder, name)).values;
            if self.things[holder].is_object() {
                callee = self.field(call, &Values::of(holder), name).values;
            }
            result.include(self.call_value(call, &callee, &Values::of(holder).into(), given, is_used));
        }
        let dispatch = self.dispatch(receiver, name);
        self.signatures.unite(&dispatch.functions);
        result.with(self.call_builtin_method(call, &dispatch.others, name, given))
    }

    pub(super) fn construct(&mut self, expr: &'t Expr, class: &'t Expr, arguments: &'t [Expr]) -> Found<'t> {
        if let Some(name) = class.free_name() {
            let given = self.given_arguments(arguments);
            return self.call_builtin(expr, name, &given);
        }
        let (classes, given) = (self.evaluate(class).values, self.given_arguments(arguments));
        let (mut made, mut constructors) = (Found::default(), Vec::new());
        for thing in self.things(&classes).collect::<Vec<_>>() {
            let (object, constructor) = match thing {
                Thing::Class(class) => {
                    (Thing::Instance(class), self.tree.method(class, "constructor", MethodKind::Plain))
                }
                Thing::Function(function) => (Thing::Record(Site::At(expr.id)), Some(function)),
                _ => continue,
            };
            let object = self.one(object);
            constructor.into_iter().for_each(|constructor| _ = self.invoke(expr, constructor, &object, &given, false));
            constructors.extend(constructor);
            made.include(object);
        }
        self.signatures.unite(&constructors);
        made
    }

    pub(super) fn call_inherited(
        &mut self,
        call: &'t Expr,
        class: ClassId,
        name: &'t str,
        arguments: &'t [Expr],
    ) -> Found<'t> {
        let given = self.given_arguments(arguments);
        let this = self.tree.this_holder(self.function()).map(|holder| self.read(Place::This(holder)));
        match self.tree.classes[class].parent.and_then(|parent| self.tree.method(parent, name, MethodKind::Plain)) {
            Some(method) => self.invoke(call, method, &this.unwrap_or_default(), &given, name != "constructor"),
            None => self.call_builtin_method(call, &HOST.into(), name, &given),
        }
    }

    /// How calls must pass the arguments of a function.
    pub fn signature(&self, function: FunctionId) -> Signature {
        self.signatures.of(function)
    }
}
