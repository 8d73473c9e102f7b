//! Each system's quirks, which need no window to test.

use sketch::window::screen::{Keyboard, UserInput, density_from_resources, key_at, typed_character};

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
