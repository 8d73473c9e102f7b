//! The inspector's panel, worked with a mouse and keys.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use glam::{DVec2, dvec2};
use sketch::runtime::{Inspection, Sketch};
use sketch::ui::inspector::Inspector;
use sketch::ui::{Gui, theme};

use super::running;

const SIZE: [usize; 2] = [320, 400];
const ROW_HEIGHT: f32 = 22.0;
/// How far from the left a row's name and value are.
const NAME: f32 = 60.0;
const VALUE: f32 = 270.0;

struct Panel<'a> {
    sketch: &'a mut Sketch,
    gui: Gui,
    inspector: Inspector,
    inspection: Inspection,
    mark: Option<DVec2>,
}

impl<'a> Panel<'a> {
    fn open(sketch: &'a mut Sketch) -> Self {
        let (gui, inspector, inspection) = Default::default();
        let mut panel = Self { sketch, gui, inspector, inspection, mark: None };
        panel.send(Event::PointerGone);
        panel
    }

    fn send(&mut self, event: Event) {
        self.gui.push(event);
        for _ in 0..3 {
            self.gui.run(SIZE, 1.0, |ui| {
                let reaction = self.inspector.show(ui, &self.inspection);
                reaction.changes.into_iter().for_each(|change| _ = self.sketch.change(change).unwrap());
                (self.inspection, self.mark) = (self.sketch.inspect(&reaction.query), reaction.mark);
            });
        }
    }

    fn position(&self, path: &str) -> usize {
        self.inspection.rows.iter().position(|row| row.path.to_string() == path).expect(path)
    }

    fn text(&self, path: &str) -> &str {
        &self.inspection.rows[self.position(path)].text
    }

    fn point_at(&mut self, path: &str, x: f32) -> Pos2 {
        let place = pos2(x, (self.position(path) as f32 + 0.5) * ROW_HEIGHT);
        self.send(Event::PointerMoved(place));
        place
    }

    /// A distance of 0 makes it a click.
    fn drag(&mut self, path: &str, x: f32, distance: f32) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let from = self.point_at(path, x);
        let to = from + vec2(distance, 0.0);
        if distance == 0.0 {
            self.gui.push(button(from, true));
        } else {
            self.send(button(from, true));
            self.send(Event::PointerMoved(to));
        }
        self.send(button(to, false));
    }

    fn enter(&mut self, path: &str, text: &str, key: Key) {
        self.drag(path, VALUE, 0.0);
        self.send(Event::Text(text.to_owned()));
        self.send(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE });
    }

    fn shows(&mut self, color: egui::Color32) -> bool {
        self.gui.paint();
        let is_near = |pixel: &u32| (0..3).all(|level| pixel.to_be_bytes()[level + 1].abs_diff(color[level]) < 30);
        self.gui.pixels().iter().any(is_near)
    }
}

#[test]
fn numbers_are_dragged_and_typed() {
    running("let pace = 1.0; let count = 3; const SUM = 1 + 1; let lost = 0 / 0;", 1, |session| {
        let mut panel = Panel::open(&mut session.sketch);
        assert!(panel.shows(theme::RED) && !panel.shows(theme::AMBER));
        for path in ["pace", "count", "SUM"] {
            panel.drag(path, VALUE, -23.0);
        }
        assert_eq!(["pace", "count", "SUM"].map(|path| panel.text(path)), ["0.77", "1", "2"]);

        panel.enter("count", "2.5", Key::Enter);
        panel.enter("pace", "9", Key::Escape);
        panel.enter("pace", "nine", Key::Enter);
        panel.enter("lost", "-4", Key::Enter);
        assert_eq!(["pace", "count", "lost"].map(|path| panel.text(path)), ["0.77", "2.5", "-4"]);
        assert!(!panel.shows(theme::RED) && panel.shows(theme::AMBER));
    });
}

#[test]
fn rows_open_to_switches_colours_and_places() {
    running("let dot = #{ on: false, ink: color(0), at: createVector(30, 40) };", 1, |session| {
        let mut panel = Panel::open(&mut session.sketch);
        panel.drag("dot", NAME, 0.0);
        panel.drag("dot.on", VALUE, 0.0);
        panel.drag("dot.ink", NAME, 0.0);
        panel.drag("dot.ink.green", 200.0, 100.0);
        assert_eq!([panel.text("dot.on"), panel.text("dot.ink")], ["true", "#00ff00"]);
        assert_eq!(panel.mark, None);
        panel.point_at("dot.at", NAME);
        assert_eq!(panel.mark, Some(dvec2(30.0, 40.0)));
        panel.drag("dot", NAME, 0.0);
        assert_eq!(panel.inspection.row_count, 1);
    });
}

#[test]
fn only_the_rows_near_the_view_are_asked_for() {
    let source: String = (0..300).map(|n| format!("let v{n} = {n};\n")).collect();
    running(&source, 1, |session| {
        let mut panel = Panel::open(&mut session.sketch);
        panel.point_at("v3", NAME);
        for _ in 0..400 {
            let (unit, phase, delta) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, vec2(0.0, -5.5));
            panel.gui.push(Event::MouseWheel {
                unit,
                phase,
                delta,
                source: egui::MouseWheelSource::Trackpad,
                modifiers: Modifiers::NONE,
            });
        }
        panel.point_at("v3", NAME);
        assert!(panel.inspection.rows.len() < 70);
        assert_eq!((panel.inspection.row_count, panel.text("v100")), (300, "100"));
    });
}
