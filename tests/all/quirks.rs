//! Each system's quirks, which need no window to test.

use glam::{dvec2, uvec2};
use minifb::Key as Physical;
use sketch::api::Button;
use sketch::runtime::Event;
use sketch::ui::Shortcut;
use sketch::window::screen::quirks::{CursorSwitch, WindowScale, WindowsMessage, closes_window};
use sketch::window::screen::{Keyboard, MinifbKeys, UserInput, density_from_resources, key_at, typed_character};

#[test]
fn a_keys_number_follows_a_latin_layout_and_else_its_place() {
    let keys = [("KeyR", "к"), ("KeyQ", "a"), ("Digit2", "é"), ("Digit1", "&"), ("Numpad7", "7"), ("KeyM", ",")];
    assert_eq!(keys.map(|(code, name)| key_at(code, name).number), [82, 65, 50, 49, 103, 188]);
}

#[test]
fn alt_gr_is_no_control_and_arrows_are_no_text() {
    let mut keyboard = Keyboard::default();
    keyboard.press(1, key_at("ControlLeft", "Control"), None);
    let typed = keyboard.press(2, key_at("KeyS", "ś"), Some('ś'));
    assert!(matches!(&typed[..], [UserInput::KeyDown { modifiers, .. }, UserInput::Text('ś')] if !modifiers.control));
    assert_eq!(keyboard.release_all().len(), 2);
    assert_eq!([0xf702, 0x7f, 0xe9].map(typed_character), [None, None, Some('é')]);
}

#[test]
fn the_density_is_read_from_the_desktops_resources() {
    let resources = ["Xcursor.size:\t48\nXft.dpi:\t192\n", "Xft.dpi: 120.0", "Xft.dpi: nan", "Xft.dpi: 0", ""];
    assert_eq!(resources.map(density_from_resources), [2.0, 1.25, 1.0, 1.0, 1.0]);
}

fn pressing(keys: &mut MinifbKeys, pressed: &[Physical]) -> Vec<UserInput> {
    pressed.iter().for_each(|&key| MinifbKeys::hear(key, true));
    keys.take_input(true)
}

fn shortcut_of(pressed: &[Physical]) -> Option<Shortcut> {
    let Some(UserInput::KeyDown { key, modifiers, .. }) = pressing(&mut MinifbKeys::default(), pressed).pop() else {
        panic!("{pressed:?} press nothing")
    };
    Shortcut::of(&key, modifiers.is_command())
}

#[test]
fn cmd_works_where_ctrl_does_and_alt_gr_does_not() {
    use Physical::*;
    assert_eq!(
        [[LeftCtrl, S], [LeftSuper, S], [RightSuper, S]].map(|keys| shortcut_of(&keys)),
        [Some(Shortcut::WriteTweaks); 3]
    );
    assert_eq!([shortcut_of(&[S]), shortcut_of(&[LeftCtrl, RightAlt, S])], [None; 2]);
}

#[test]
fn losing_the_focus_lets_go_of_every_key() {
    let mut keys = MinifbKeys::default();
    pressing(&mut keys, &[Physical::A, Physical::LeftSuper]);
    assert!(matches!(keys.take_input(false)[..], [UserInput::KeyUp { .. }, UserInput::KeyUp { .. }]));
}

#[test]
fn only_alt_f4_closes_the_window() {
    let closes = |pressed: &[Physical]| pressing(&mut MinifbKeys::default(), pressed).iter().any(closes_window);
    assert!(closes(&[Physical::LeftAlt, Physical::F4]) && !closes(&[Physical::F4]));
}

/// The numbers are those of the Win32 documentation.
#[test]
fn windows_messages_give_places_buttons_notches_and_alt() {
    let mouse = |events: &[Event], is_held| {
        Some(WindowsMessage::Mouse { input: events.iter().cloned().map(UserInput::Mouse).collect(), is_held })
    };
    let moved = Event::MouseMoved(dvec2(-2.0, 7.0));
    assert_eq!(
        WindowsMessage::read(0x204, 0x2, 0x0007_fffe),
        mouse(&[moved.clone(), Event::MousePressed(Button::Right)], true)
    );
    assert_eq!(
        WindowsMessage::read(0x208, 0x4, 0x0007_fffe),
        mouse(&[moved, Event::MouseReleased(Button::Center)], false)
    );
    assert_eq!(WindowsMessage::read(0x20a, 0xff88_0000, 0), mouse(&[Event::MouseWheel(dvec2(0.0, 100.0))], false));
    assert_eq!(
        WindowsMessage::read(0x104, 0x12, 0x2138_0001),
        Some(WindowsMessage::Alt { is_right: true, is_down: true })
    );
    assert_eq!(
        WindowsMessage::read(0x101, 0x12, 0x0038_0001),
        Some(WindowsMessage::Alt { is_right: false, is_down: false })
    );
    assert_eq!(WindowsMessage::read(0x100, 0x41, 0x001e_0001), None);
}

#[test]
fn the_cursor_is_hidden_and_shown_in_turn() {
    let mut switch = CursorSwitch::default();
    assert_eq!(
        [true, true, false, false, true].map(|is_on| switch.turn(is_on)),
        [None, None, Some(false), None, Some(true)]
    );
}

#[test]
fn a_retina_window_has_two_pixels_to_each_unit() {
    assert_eq!(WindowScale(2.0).to_units(uvec2(1280, 721)), uvec2(640, 361));
    assert_eq!(WindowScale(2.0).to_pixels(dvec2(10.5, 3.0)), dvec2(21.0, 6.0));
}
