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

#[cfg(target_os = "linux")]
#[test]
fn the_program_alone_opens_the_gallery_which_runs_and_copies_sketches() {
    let folder = crate::cli::folder_with(&[("sketches/beats.rhai", "mine")]);
    let Some(desktop) = crate::desktop::Desktop::run_with_toolbar(folder.path(), "") else { return };
    let is_card = |[red, ..]: [u8; 3]| red > 200;
    let is_gap = |[red, ..]: [u8; 3]| red < 50;
    desktop.await_pixel(30, 110, is_card);
    desktop.await_pixel(272, 110, is_gap);
    desktop.xdotool("mousemove 235 254 sleep 0.1 click 1");
    let copy = folder.path().join("sketches/beats-2.rhai");
    assert!(desktop.reported.find("Made").contains("beats-2.rhai"));
    assert_eq!(std::fs::read(&copy).unwrap(), include_bytes!("../../sketches/beats.rhai"));
    assert_eq!(std::fs::read_to_string(folder.path().join("sketches/beats.rhai")).unwrap(), "mine");

    std::fs::write(&copy, "fn setup() { createCanvas(300, 200); } fn draw() { background(0, 99, 0); }").unwrap();
    desktop.xdotool("mousemove 50 678 sleep 0.1 click 1");
    desktop.await_pixel(500, 300, crate::window::is([0, 99, 0]));
    desktop.xdotool("key ctrl+o");
    desktop.await_pixel(272, 110, is_gap);
    desktop.xdotool("mousemove 140 170 sleep 0.1 click 1");
    desktop.await_pixel(272, 110, is_card);
}
