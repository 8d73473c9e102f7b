//! What each of p5's names becomes. A rule applies only where the sketch could notice the difference.

use super::Version;
use super::rewrite::Rewrite;
use super::survey::{ArgumentKind, Survey, Use};

pub const KEY_CODES: [(&str, u8); 14] = [
    ("BACKSPACE", 8),
    ("TAB", 9),
    ("ENTER", 13),
    ("RETURN", 13),
    ("SHIFT", 16),
    ("CONTROL", 17),
    ("ALT", 18),
    ("OPTION", 18),
    ("ESCAPE", 27),
    ("LEFT_ARROW", 37),
    ("UP_ARROW", 38),
    ("RIGHT_ARROW", 39),
    ("DOWN_ARROW", 40),
    ("DELETE", 46),
];

/// Names that 2.4 lacks, so they mean one thing in any version.
const RENAMED: [(&str, &str); 10] = [
    ("isKeyPressed", "keyIsPressed"),
    ("isMousePressed", "mouseIsPressed"),
    ("touchIsDown", "mouseIsPressed"),
    ("touchX", "mouseX"),
    ("touchY", "mouseY"),
    ("ptouchX", "pmouseX"),
    ("ptouchY", "pmouseY"),
    ("println", "print"),
    ("saveJSONObject", "saveJSON"),
    ("saveJSONArray", "saveJSON"),
];
const REMOVED: [&str; 7] = ["concat", "reverse", "join", "split", "trim", "createStringDict", "createNumberDict"];
const COLOR_MAKERS: [&str; 2] = ["color", "lerpColor"];

/// What the sketch does somewhere, which decides whether a difference shows elsewhere.
pub struct Habits {
    loads_fonts: bool,
    /// The two versions place a loaded font differently for TOP, CENTER and BOTTOM.
    aligns_loaded_fonts: bool,
    /// The leading that follows from a size differs.
    has_resized_lines: bool,
    /// Colours remember the mode that they were made in.
    reads_hues: bool,
    /// It changes colour between the vertices of triangles, quads, lines or points.
    colors_vertices: bool,
}

impl Habits {
    pub fn of(survey: &Survey) -> Self {
        let has_call =
            |name, count| survey.uses.iter().any(|used| used.name == name && used.arguments().len() == count);
        let (mut is_in_pieces, mut colors_vertices) = (false, false);
        for used in &survey.uses {
            match used.name.as_str() {
                "beginShape" | "endShape" => is_in_pieces = used.name == "beginShape" && !used.arguments().is_empty(),
                "fill" | "stroke" => colors_vertices |= is_in_pieces,
                _ => {}
            }
        }
        let loads_fonts = survey.uses_any(&["loadFont"]);
        Self {
            loads_fonts,
            aligns_loaded_fonts: loads_fonts && has_call("textAlign", 2),
            has_resized_lines: survey.has_line_breaks && (has_call("textSize", 1) || has_call("textFont", 2)),
            reads_hues: survey.uses_any(&["HSB", "HSL"])
                && survey.uses_any(&["hue", "saturation", "alpha", "setAlpha", "lerpColor"]),
            colors_vertices,
        }
    }
}

impl Rewrite<'_> {
    pub fn apply_rules(&mut self, used: &Use, habits: &Habits) {
        let is_old = self.library.version < Version::TWO;
        if used.receiver.is_none() {
            self.global(used);
        } else if is_old {
            self.old_member(used);
        }
        if is_old && used.call.is_some() {
            self.old_text(used, habits);
            self.old_values(used, habits);
        }
        if self.library.has_old_shapes && used.call.is_some() {
            self.old_shapes(used, habits);
        }
    }

    fn global(&mut self, used: &Use) {
        let name = used.name.as_str();
        if let Some((_, new)) = RENAMED.iter().find(|(old, _)| *old == name) {
            self.rename(used, new);
        } else if REMOVED.contains(&name) && used.call.is_some() {
            self.stand_in(used, &format!("{name}V1"));
        } else if ["curveDetail", "bezierDetail", "devicePixelScaling"].contains(&name) {
            self.stand_in(used, "ignoreV1");
        } else if name == "NORMAL" && used.compared_with.as_deref() == Some("blendMode") {
            self.rename(used, "BLEND");
        } else if let Some((_, code)) = KEY_CODES.iter().find(|(constant, _)| *constant == name)
            && self.library.has_old_events
            && !matches!(used.compared_with.as_deref(), Some("keyCode" | "keyIsDown"))
        {
            self.rename(used, &code.to_string());
        }
    }

    fn old_member(&mut self, used: &Use) {
        let name = match (used.name.as_str(), &used.call) {
            ("levels", None) => "levelsV1",
            ("_array", None) => "fractionsV1",
            ("textToPoints", Some(_)) => "textToPointsV1",
            ("textBounds", Some(_)) => "textBoundsV1",
            _ => return,
        };
        let makers: &[_] = if used.call.is_some() { &["loadFont"] } else { &COLOR_MAKERS };
        if self.is_p5s(used, makers) {
            self.stand_in(used, name);
        }
    }

    /// Whether this is a global, or a member of something from one of `makers`. Warns if that cannot be told.
    fn is_p5s(&mut self, used: &Use, makers: &[&str]) -> bool {
        let Some(receiver) = &used.receiver else { return true };
        if receiver.name == "this" || !self.survey.uses_any(makers) {
            return false;
        }
        let is_sure = !self.survey.members.contains(&used.name) || self.survey.is_made_by(&receiver.name, makers);
        if !is_sure {
            let (name, version) = (&used.name, self.library.version);
            self.warn(
                used,
                format!("This is taken as the sketch's own `{name}`. That of p5.js {version} differs here."),
            );
        }
        is_sure
    }

    /// For a function that a layer from `createGraphics` has too.
    fn drawing_stand_in(&mut self, used: &Use) {
        if self.is_p5s(used, &["createGraphics"]) {
            let place = if used.receiver.is_some() { "OnLayer" } else { "" };
            self.stand_in(used, &format!("{}{place}V1", used.name));
        }
    }

    fn old_text(&mut self, used: &Use, habits: &Habits) {
        let arguments = used.arguments();
        let differs = match (used.name.as_str(), arguments) {
            ("textWidth", _) if self.is_p5s(used, &["createGraphics"]) => return self.rename(used, "fontWidth"),
            ("text", [_, _, _, _, ..]) => true,
            ("text", [value, _, _]) => {
                let source = value.span.source_text(&self.scripts[used.script].text);
                let is_one_line = value.kind == ArgumentKind::Text && !source.contains("\\n");
                habits.aligns_loaded_fonts || habits.has_resized_lines && !is_one_line
            }
            ("textAscent" | "textDescent", _) => habits.loads_fonts || !arguments.is_empty(),
            ("textLeading", []) => true,
            _ => false,
        };
        if differs {
            self.drawing_stand_in(used);
        }
    }

    fn old_shapes(&mut self, used: &Use, habits: &Habits) {
        let Some(call) = &used.call else { return };
        match (used.name.as_str(), used.arguments()) {
            ("beginShape" | "vertex" | "endShape", _)
                if habits.colors_vertices && self.library.version < Version::TWO =>
            {
                self.drawing_stand_in(used);
            }
            ("endContour", []) if self.is_p5s(used, &["createGraphics"]) => {
                self.insert(used.script, call.span.end - 1, "CLOSE");
                self.close_outline(used);
            }
            ("circle", [_, _, radius])
                if self.library.version < Version::CIRCLE_DIAMETER && used.receiver.is_none() =>
            {
                self.wrap(used.script, radius.span, "2 * ");
            }
            _ => {}
        }
    }

    /// In 1.x a contour also closes the outline round it, so the `endShape` that follows gets CLOSE.
    fn close_outline(&mut self, contour: &Use) {
        let uses = &self.survey.uses;
        let at = uses.element_offset(contour).unwrap_or(uses.len());
        let next = uses[at..].iter().skip(1).find(|used| ["endShape", "endContour"].contains(&used.name.as_str()));
        if let Some(end @ Use { call: Some(call), .. }) = next
            && (end.name.as_str(), &end.within) == ("endShape", &contour.within)
            && call.arguments.is_empty()
            && self.library.version < Version::TWO
        {
            self.insert(end.script, call.span.end - 1, "CLOSE");
        }
    }

    fn old_values(&mut self, used: &Use, habits: &Habits) {
        let Some(call) = &used.call else { return };
        let (survey, version) = (self.survey, self.library.version);
        let is_object = |name| survey.is_made_by(name, &COLOR_MAKERS) || survey.is_made_by(name, &["createVector"]);
        match (used.receiver.as_ref(), used.name.as_str(), used.arguments()) {
            (None, "color", _) if habits.reads_hues => {
                let name = self.need("inColorModeV1");
                self.wrap(used.script, call.span, &name);
            }
            (None, "hue" | "saturation" | "alpha", [value])
                if habits.reads_hues && !survey.is_made_by(&value.name, &COLOR_MAKERS) =>
            {
                let name = self.need("asColorV1");
                self.wrap(used.script, value.span, &name);
            }
            (None, "lerpColor", _) if habits.reads_hues => self.stand_in(used, "lerpColorV1"),
            // Either way of writing a colour gives the same gradient.
            (_, "toString", _) if used.compared_with.as_deref() == Some("addColorStop") => {}
            (Some(receiver), "toString", _) if is_object(&receiver.name) => self.stand_in(used, "toStringV1"),
            (None, "str" | "text", [value, ..]) if is_object(&value.name) => {
                let name = self.need("toStringV1");
                self.wrap(used.script, value.span, &name);
            }
            (Some(_), "angleBetween", _)
                if version < Version::SIGNED_ANGLES && self.is_p5s(used, &["createVector", "Vector"]) =>
            {
                self.wrap(used.script, call.span, "Math.abs");
            }
            (Some(receiver), "heading" | "rotate" | "setHeading" | "angleBetween", _)
                if survey.uses_any(&["DEGREES"])
                    && survey.is_made_by(&receiver.name, &["Vector", "fromAngle", "random2D"]) =>
            {
                let message = "This follows `angleMode` here. In p5.js it does only on a vector from `createVector`.";
                self.warn(used, message.to_owned());
            }
            _ => {}
        }
    }
}
