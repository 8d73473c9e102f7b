//! A browser's names for X11's keys.

use x11_dl::keysym::*;

/// Runs of places, by the first one's number in Linux. X11's numbers are 8 higher.
const PLACES: &[(u32, &str)] = &[
    (1, "Escape 1 2 3 4 5 6 7 8 9 0 Minus Equal Backspace"),
    (15, "Tab Q W E R T Y U I O P BracketLeft BracketRight Enter"),
    (29, "ControlLeft A S D F G H J K L Semicolon Quote Backquote"),
    (42, "ShiftLeft Backslash Z X C V B N M Comma Period Slash ShiftRight"),
    (55, "NumpadMultiply AltLeft Space CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NumLock ScrollLock"),
    (71, "Numpad7 Numpad8 Numpad9 NumpadSubtract Numpad4 Numpad5 Numpad6 NumpadAdd Numpad1 Numpad2 Numpad3"),
    (82, "Numpad0 NumpadDecimal"),
    (86, "IntlBackslash F11 F12 IntlRo"),
    (96, "NumpadEnter ControlRight NumpadDivide PrintScreen AltRight"),
    (102, "Home ArrowUp PageUp ArrowLeft ArrowRight End ArrowDown PageDown Insert Delete"),
    (119, "Pause"),
    (124, "IntlYen MetaLeft MetaRight ContextMenu"),
];

/// The `code` of a place on the keyboard, or nothing.
pub fn code_of(keycode: u32) -> String {
    let in_run = |&(first, run): &(u32, &'static str)| run.split(' ').nth(keycode.checked_sub(first + 8)? as usize);
    match PLACES.iter().find_map(in_run).unwrap_or_default() {
        digit if digit.parse::<u8>().is_ok() => format!("Digit{digit}"),
        letter if letter.len() == 1 => format!("Key{letter}"),
        word => word.to_owned(),
    }
}

/// The name of a symbol that types nothing.
#[allow(non_upper_case_globals, reason = "the names are Xlib's")]
pub fn name_of(keysym: u32) -> Option<String> {
    const DEAD_KEYS: std::ops::RangeInclusive<u32> = 0xfe50..=0xfe93;
    let name = match keysym {
        XK_F1..=XK_F24 => return Some(format!("F{}", keysym - XK_F1 + 1)),
        XK_BackSpace => "Backspace",
        XK_Tab | XK_ISO_Left_Tab => "Tab",
        XK_Return | XK_KP_Enter => "Enter",
        XK_Shift_L | XK_Shift_R => "Shift",
        XK_Control_L | XK_Control_R => "Control",
        XK_Alt_L | XK_Alt_R | XK_Meta_L | XK_Meta_R => "Alt",
        XK_ISO_Level3_Shift => "AltGraph",
        XK_Super_L | XK_Super_R => "Meta",
        XK_Pause => "Pause",
        XK_Caps_Lock => "CapsLock",
        XK_Escape => "Escape",
        XK_Page_Up | XK_KP_Page_Up => "PageUp",
        XK_Page_Down | XK_KP_Page_Down => "PageDown",
        XK_End | XK_KP_End => "End",
        XK_Home | XK_KP_Home => "Home",
        XK_Left | XK_KP_Left => "ArrowLeft",
        XK_Up | XK_KP_Up => "ArrowUp",
        XK_Right | XK_KP_Right => "ArrowRight",
        XK_Down | XK_KP_Down => "ArrowDown",
        XK_Insert | XK_KP_Insert => "Insert",
        XK_Delete | XK_KP_Delete => "Delete",
        XK_Menu => "ContextMenu",
        XK_Num_Lock => "NumLock",
        XK_Scroll_Lock => "ScrollLock",
        _ if DEAD_KEYS.contains(&keysym) => "Dead",
        _ => return None,
    };
    Some(name.to_owned())
}
