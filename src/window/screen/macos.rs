//! What minifb cannot do on macOS.

#![allow(unsafe_code, reason = "these are calls to the operating system")]

use std::ffi::c_void;

use glam::{DVec2, IVec2};
use minifb::Window;
use objc2::msg_send;
use objc2::runtime::AnyObject;

use super::Monitor;
use super::quirks::WindowScale;

/// The menu bar and the dock, in points.
const DOCKS: f64 = 96.0;

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGMainDisplayID() -> u32;
    safe fn CGDisplayPixelsWide(display: u32) -> usize;
    safe fn CGDisplayPixelsHigh(display: u32) -> usize;
    safe fn CGDisplayCopyDisplayMode(display: u32) -> *mut c_void;
    fn CGDisplayModeGetPixelWidth(mode: *mut c_void) -> usize;
    fn CGDisplayModeRelease(mode: *mut c_void);
}

pub fn find_monitor() -> Monitor {
    let display = CGMainDisplayID();
    // In spite of their names, these are in points.
    let points = DVec2::new(CGDisplayPixelsWide(display) as f64, CGDisplayPixelsHigh(display) as f64);
    let (mode, mut density) = (CGDisplayCopyDisplayMode(display), 1.0);
    if !mode.is_null() {
        // SAFETY: the mode is ours, and is released once.
        unsafe {
            density = (CGDisplayModeGetPixelWidth(mode) as f64 / points.x.max(1.0)).round().max(1.0);
            CGDisplayModeRelease(mode);
        }
    }
    let free = [IVec2::ZERO, ((points - DVec2::Y * DOCKS) * density).as_ivec2()];
    Monitor { size: (points * density).as_uvec2(), density, scale: WindowScale(density), free }
}

/// minifb's `is_active` does not follow the focus here.
pub fn has_focus(window: &mut Window) -> bool {
    let window = window.get_window_handle().cast::<AnyObject>();
    // SAFETY: the handle is a live `NSWindow`, and this is the main thread.
    unsafe { msg_send![window, isKeyWindow] }
}
