//! Classes, and constructor functions with their prototypes.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::functions::Callable;
use super::libraries::{is_library_path, library_class};
use super::writer::{Writer, braced, identifier};

/// More than any built-in constructor takes.
const MOST_ARGUMENTS: usize = 8;

/// The class in `Class.prototype`.
fn prototype_of<'b>(member: &'b StaticMemberExpression) -> Option<&'b str> {
    let Expression::Identifier(class) = &member.object else { return None };
    (member.property.name == "prototype").then_some(class.name.as_str())
}

/// The class and the member in `Class.prototype.member`, or no member for the prototype itself.
pub fn prototype_member<'b>(target: &'b AssignmentTarget) -> Option<(&'b str, Option<&'b str>)> {
    let AssignmentTarget::StaticMemberExpression(member) = target else { return None };
    match &member.object {
        Expression::StaticMemberExpression(prototype) => {
            Some((prototype_of(prototype)?, Some(member.property.name.as_str())))
        }
        _ => Some((prototype_of(member)?, None)),
    }
}

/// The class in `Object.create(Class.prototype)`.
pub fn prototype_parent<'b>(value: &'b Expression) -> Option<&'b str> {
    let Expression::CallExpression(call) = value else { return None };
    let [Argument::StaticMemberExpression(prototype)] = &call.arguments[..] else { return None };
    prototype_of(prototype).filter(|_| call.callee.is_specific_member_access("Object", "create"))
}

impl Writer<'_> {
    pub fn class(&mut self, class: &Class) -> String {
        let name = class.id.as_ref().map_or("", |name| name.name.as_str());
        let (own, mut parts) = (identifier(name), Vec::new());
        let parent = self.facts.classes.get(name).and_then(|known| known.parent.as_deref());
        if let Some(heritage) = &class.heritage {
            parts.push(self.extension(name, parent.unwrap_or_default(), heritage.expression.span()));
        }
        let mut fields = String::new();
        for element in &class.body.body {
            if let ClassElement::PropertyDefinition(field) = element {
                let value = field.value.as_ref().map_or("()".to_owned(), |value| self.expression(value, 0));
                let field_name = identifier(&field.key.name().unwrap_or_default());
                if field.r#static {
                    parts.push(format!("let {own}_{field_name} = {value};\n"))
                } else {
                    fields = format!("{fields}this.{field_name} = {value};\n")
                }
            }
        }
        // With no constructor, a class named `Mover` would add to the built-in one.
        if self.facts.classes.get(name).is_some_and(|known| known.constructor.is_none())
            && (parent.is_none() || !fields.is_empty())
        {
            let counts = match (self.facts.constructor_of(name), self.facts.builtin_ancestor(name)) {
                (None, Some(ancestor)) => (0..=MOST_ARGUMENTS).filter(|&count| ancestor.accepts(count)).collect(),
                (count, _) => Vec::from_iter(count),
            };
            for names in counts.into_iter().map(|count| placeholders(count).join(", ")) {
                let first = parent.map(|_| format!("this.inherited({names});\n")).unwrap_or_default();
                parts.push(format!("fn {own}.constructor({names}) {}\n", braced(&format!("{first}{fields}"))));
            }
        }
        let key = |element: &ClassElement| {
            element.property_key().and_then(PropertyKey::name).map(|key| (key.into_owned(), element.r#static()))
        };
        parts.push(self.sequence(&class.body.body, class.span.end, |writer, element| match (element, key(element)) {
            (ClassElement::PropertyDefinition(_), Some(_)) => String::new(),
            (ClassElement::MethodDefinition(method), Some((method_name, is_static)))
                if method.kind != MethodDefinitionKind::Set =>
            {
                let function = Callable::of_function(&method.value);
                if class
                    .body
                    .body
                    .iter()
                    .any(|later| later.span().start > method.span.start && key(later) == key(element))
                {
                    String::new()
                } else if is_static {
                    writer.function(&format!("{own}_{}", identifier(&method_name)), &function, "")
                } else {
                    writer.method(
                        name,
                        &method_name,
                        &function,
                        if method.kind.is_constructor() { &fields } else { "" },
                    )
                }
            }
            _ => format!("{};", writer.refuse(element.span(), "This is a setter, a static block or a computed member")),
        }));
        parts
            .iter()
            .map(|part| part.trim_matches('\n'))
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    fn extension(&mut self, class: &str, parent: &str, span: Span) -> String {
        let parent = match library_class(parent) {
            Some(constructor) => constructor.name().to_owned(),
            None if self.facts.classes.contains_key(parent) => identifier(parent),
            None if is_library_path(parent) => return format!("{};", self.refuse_path(parent, span)),
            None => return format!("{};", self.refuse(span, "This extends a class that is not the sketch's own")),
        };
        format!("{}.extends({parent});", identifier(class))
    }

    pub fn method(&mut self, class: &str, name: &str, function: &Callable, prologue: &str) -> String {
        (self.within.class, self.within.method) = (Some(class.to_owned()), Some(name.to_owned()));
        let (own, count) = (identifier(name), function.parameters.items.len());
        let class = library_class(class).map_or(class, |constructor| constructor.name());
        let full_name = format!("{}.{own}", identifier(class));
        let mut text = self.function(&full_name, function, prologue);
        (self.within.class, self.within.method) = (None, None);
        // Where a call cannot know which method it reaches, each method takes what the calls give.
        let given = self.facts.method_calls.get(name).into_iter().flatten();
        for &given in
            given.filter(|&&given| given != count && self.method_parameters(name).is_none() && name != "constructor")
        {
            let (names, mut passed) = (placeholders(given).join(", "), placeholders(given));
            passed.resize(count, "()".to_owned());
            text =
                format!("{text}\n\nfn {full_name}({names}) {}", braced(&format!("this.{own}({})", passed.join(", "))));
        }
        text
    }

    pub fn prototype_statement(&mut self, statement: &Statement) -> Option<String> {
        let Statement::ExpressionStatement(statement) = statement else { return None };
        let Expression::AssignmentExpression(assignment) = &statement.expression else { return None };
        let (class, member) = prototype_member(&assignment.left)?;
        Some(match (member, Callable::of(&assignment.right), prototype_parent(&assignment.right)) {
            (Some("constructor"), ..) => String::new(),
            (Some(name), Some(function), _) => self.method(class, name, &function, ""),
            (None, _, Some(parent)) => self.extension(class, parent, statement.span),
            _ => format!("{};", self.refuse(statement.span, "This puts something other than a method in a prototype")),
        })
    }

    /// The top-level name that stands for `Class.member`.
    pub fn static_member(&self, member: &MemberExpression) -> Option<String> {
        let (Expression::Identifier(class), Some(name)) = (member.object(), member.static_property_name()) else {
            return None;
        };
        self.facts
            .classes
            .get(class.name.as_str())?
            .statics
            .get(name)
            .map(|_| format!("{}_{}", identifier(&class.name), identifier(name)))
    }
}

fn placeholders(count: usize) -> Vec<String> {
    (1..=count).map(|index| format!("value{index}")).collect()
}
