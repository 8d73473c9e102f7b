//! The strip, worked with a mouse and keys but with no window.

use std::collections::VecDeque;

use egui::{Key, Modifiers, PointerButton, Pos2, Rect, Shape, pos2};
use sketch::runtime::Event;
use sketch::script::{Tier, with_deep_stack};
use sketch::ui::Gui;
use sketch::ui::controls::Strip;

use super::origin;
use crate::support::Started;

/// A strip, and a sketch that hears of gestures only when it is told to.
struct Bench {
    gui: Gui,
    strip: Strip,
    started: Started,
    width: usize,
    on_the_way: VecDeque<Event>,
    /// The texts that the strip last drew, and where.
    texts: Vec<(String, Rect)>,
}

fn on_a_bench(source: &str, width: usize, check: impl Fn(&mut Bench) + Sync) {
    with_deep_stack(|| {
        let started = Started::new(&origin(source), Tier::Evaluator).unwrap();
        let (gui, strip, on_the_way, texts) = Default::default();
        let mut bench = Bench { gui, strip, started, width, on_the_way, texts };
        bench.run();
        check(&mut bench);
    });
}

impl Bench {
    fn run(&mut self) {
        let widgets = self.started.cx.controls.widgets();
        for _settling in 0..3 {
            self.gui.run([self.width, 300], 1.0, |ui| {
                self.on_the_way.extend(self.strip.show(ui, &widgets));
                self.texts.clear();
                let layers: Vec<_> = ui.memory(|memory| memory.layer_ids().collect());
                ui.ctx().graphics(|graphics| {
                    for drawn in layers.iter().filter_map(|&layer| graphics.get(layer)).flat_map(|it| it.all_entries())
                    {
                        if let Shape::Text(text) = &drawn.shape {
                            self.texts
                                .push((text.galley.text().to_owned(), text.galley.rect.translate(text.pos.to_vec2())));
                        }
                    }
                });
            });
        }
    }

    /// Lets the sketch hear of so many gestures, and returns what it prints.
    fn hear(&mut self, count: usize) -> String {
        for event in self.on_the_way.drain(..count.min(self.on_the_way.len())) {
            let Event::Gesture(index, gesture) = event else { panic!("{event:?}") };
            self.started.cx.operate_control(index, &gesture).unwrap();
        }
        self.run();
        self.started.take_output().replace('\n', ", ")
    }

    fn give(&mut self, event: egui::Event) {
        self.gui.push(event);
        self.run();
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.give(egui::Event::PointerMoved(pos));
        self.give(egui::Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    fn find(&self, text: &str) -> Rect {
        self.texts.iter().rfind(|it| it.0 == text).unwrap_or_else(|| panic!("no {text} in {:?}", self.texts)).1
    }

    fn click(&mut self, text: &str) {
        let place = self.find(text).center();
        self.button(place, true);
        self.button(place, false);
    }

    fn press(&mut self, key: Key) {
        for pressed in [true, false] {
            self.give(egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE });
        }
    }
}

#[test]
fn typing_shows_at_once_and_a_late_echo_does_not_undo_it() {
    let source = r#"let field;
        createButton("Send").mousePressed(|| { print("sent"); field.value("next"); });
        field = createInput("caf").changed(|| print(field.value()));"#;
    on_a_bench(source, 400, |bench| {
        bench.click("caf");
        bench.press(Key::End);
        ["é", " ", "ñ"].into_iter().for_each(|typed| bench.give(egui::Event::Text(typed.to_owned())));
        for _ in 0..3 {
            bench.find("café ñ");
            assert_eq!(bench.hear(1), "");
        }
        bench.press(Key::Enter);
        assert_eq!((bench.hear(9).as_str(), bench.strip.is_typing()), ("café ñ", true));
        bench.press(Key::Backspace);
        bench.click("Send");
        assert_eq!((bench.hear(9).as_str(), bench.strip.is_typing()), ("café , sent", false));
        bench.find("next");
    });
}

#[test]
fn a_slider_follows_the_mouse_and_has_changed_when_it_is_let_go() {
    on_a_bench(r#"createSlider(0, 1, 0.5, 0.25).changed(|event| print(event.target.value()));"#, 400, |bench| {
        let y = bench.find("0.50").center().y;
        bench.button(pos2(4.0, y), true);
        bench.find("0.00");
        bench.button(pos2(390.0, y), false);
        assert_eq!(bench.hear(1), "");
        bench.find("1.00");
        assert_eq!(bench.hear(9), "1");
        bench.find("1.00");
    });
}

#[test]
fn options_and_boxes_are_chosen_with_clicks() {
    let source = r#"let tell = |event| print(event.target.value());
        createRadio().option("r", "Red").option("b", "Blue").disable("b").changed(tell);
        createCheckbox("Grid").changed(tell);
        createSelect().option("Small", 1).option("Large", 9).changed(tell);
        createSelect(true).option("x").option("y").selected("y").changed(|event| print(event.target.selected().join("+")));"#;
    on_a_bench(source, 600, |bench| {
        ["Red", "Blue", "Grid", "Grid", "Small", "Large", "y", "x"].into_iter().for_each(|text| bench.click(text));
        assert_eq!(bench.hear(99), "r, true, false, 9, x+y");
    });
}

#[test]
fn a_picker_gives_colours_while_it_is_open_and_has_changed_when_it_closes() {
    let source = r#"createColorPicker("red").changed(|event| print(event.target.value()));"#;
    on_a_bench(source, 400, |bench| {
        [true, false].into_iter().for_each(|is_down| bench.button(pos2(20.0, 12.0), is_down));
        // Past the top left corner of the shades, all hues are white.
        bench.button(bench.find("#ff0000").center() - egui::vec2(0.0, 80.0), true);
        bench.give(egui::Event::PointerMoved(Pos2::ZERO));
        bench.button(Pos2::ZERO, false);
        assert_eq!(bench.hear(9), "");
        bench.find("#ffffff");
        [true, false].into_iter().for_each(|is_down| bench.button(pos2(390.0, 290.0), is_down));
        assert_eq!(bench.hear(9), "#ffffff");
    });
}

#[test]
fn labels_stay_beside_their_sliders_at_any_width() {
    const LABELS: [&str; 4] = ["Mass", "Gravity", "Drag", "Bounce"];
    let source = format!("for (label, at) in {LABELS:?} {{ createSpan(label); createSlider(0, 9, at); }}");
    for (width, rows) in [(190, 4), (380, 2), (620, 2), (900, 1)] {
        on_a_bench(&source, width, |bench| {
            for (at, label) in LABELS.into_iter().enumerate() {
                let (label, readout) = (bench.find(label), bench.find(&at.to_string()));
                assert!(label.y_range().contains(readout.center().y) && readout.right() <= width as f32, "{width}");
            }
            let mut tops = LABELS.map(|label| bench.find(label).top()).to_vec();
            tops.dedup();
            assert_eq!(tops.len(), rows);
        });
    }
}

#[test]
fn odd_controls_draw_and_change_nothing_by_themselves() {
    let source = r#"createSlider(-1e308, 1e308, 0, 0); createSlider(5, 5); createSlider(0, 1e-300, 0, 1e-310);
        createSlider(0, 1, 0.3, 0.1); createSelect(); createRadio(); createSpan(); createP(); createButton("");
        createColorPicker(color(1, 2, 3)); createInput("secret", "password");
        for i in 0..900 { createCheckbox(i); }"#;
    for width in [1, 300] {
        on_a_bench(source, width, |bench| {
            assert!(bench.on_the_way.is_empty() && bench.texts.len() < 200);
        });
    }
}
