//! The gallery of bundled sketches.

use egui::{Event, PointerButton, pos2};
use sketch::cli::{Bundled, bundled};
use sketch::ui::Gui;
use sketch::ui::gallery::{Gallery, GalleryAction};

#[test]
fn a_click_on_a_picture_runs_it_and_one_on_its_button_copies_it() {
    let (mut gui, mut gallery) = (Gui::default(), Gallery::new(bundled().iter().map(Bundled::card)));
    let first = bundled()[0].name;
    gui.snapshot([1056, 700], 1.0, |ui| _ = gallery.show(ui));
    for (place, expected) in
        [(pos2(140.0, 170.0), GalleryAction::Run(first)), (pos2(235.0, 262.0), GalleryAction::Copy(first))]
    {
        let mut actions = Vec::new();
        gui.push(Event::PointerMoved(place));
        for pressed in [true, false] {
            gui.push(Event::PointerButton {
                pos: place,
                button: PointerButton::Primary,
                pressed,
                modifiers: Default::default(),
            });
            gui.snapshot([1056, 700], 1.0, |ui| actions.extend(gallery.show(ui)));
        }
        assert_eq!(actions, [expected]);
    }
}

#[test]
fn every_bundled_sketch_has_a_thumbnail() {
    assert!(bundled().iter().all(|sketch| image::load_from_memory(sketch.card().thumbnail).is_ok()));
}
