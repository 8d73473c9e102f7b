//! What minifb cannot do on Windows. It makes the window, and we hear that window's messages before it does.

#![allow(unsafe_code, reason = "these are calls to the operating system")]

use std::cell::{Cell, RefCell};

use glam::{IVec2, UVec2};
use minifb::{Key, Window};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::UI::HiDpi::GetDpiForSystem;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetCapture, ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetSystemMetrics, GetWindowRect, IsZoomed, SM_CXMINTRACK, SM_CXSCREEN, SM_CYSCREEN, SPI_GETWORKAREA,
    SWP_NOACTIVATE, SWP_NOZORDER, SetProcessDPIAware, SetWindowPos, SystemParametersInfoW, WM_CAPTURECHANGED,
};

use super::quirks::{WindowScale, WindowsMessage, closes_window};
use super::system::ORDINARY_DPI;
use super::{Backend, Monitor, PortableWindow, UserInput};
use crate::api::Button;
use crate::runtime::Event;
use crate::window::keyboard::MinifbKeys;

thread_local! {
    /// What the mouse has done since the window's input was last taken.
    static MOUSE: RefCell<Vec<UserInput>> = RefCell::default();
    static HELD: Cell<[bool; 3]> = Cell::default();
}

pub fn find_monitor() -> Monitor {
    // SAFETY: they take and give only numbers. Without the first, Windows enlarges the window's pixels.
    let (_, dpi, size) = unsafe {
        (
            SetProcessDPIAware(),
            GetDpiForSystem(),
            IVec2::new(GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN)),
        )
    };
    let free = work_area().unwrap_or([IVec2::ZERO, size]);
    Monitor { size: size.as_uvec2(), density: f64::from(dpi) / ORDINARY_DPI, scale: WindowScale(1.0), free }
}

/// Windows makes no window narrower than its title bar's buttons.
pub fn least_width() -> u32 {
    // SAFETY: it takes and gives only numbers.
    unsafe { GetSystemMetrics(SM_CXMINTRACK) }.max(1) as u32
}

fn corners(rect: RECT) -> [IVec2; 2] {
    [IVec2::new(rect.left, rect.top), IVec2::new(rect.right, rect.bottom)]
}

fn work_area() -> Option<[IVec2; 2]> {
    let mut area = RECT::default();
    // SAFETY: this request writes one `RECT`.
    (unsafe { SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut area).cast(), 0) } != 0).then(|| corners(area))
}

unsafe extern "system" fn hear(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    match WindowsMessage::read(message, wparam, lparam) {
        Some(WindowsMessage::Alt { is_right, is_down }) => {
            MinifbKeys::hear(if is_right { Key::RightAlt } else { Key::LeftAlt }, is_down);
        }
        Some(WindowsMessage::Mouse { input, is_held }) => {
            input.into_iter().for_each(note);
            // SAFETY: the window is the one that is being called, on its own thread.
            unsafe {
                if HELD.get().contains(&true) && GetCapture() != window {
                    SetCapture(window);
                } else if !is_held && GetCapture() == window {
                    ReleaseCapture();
                }
            }
        }
        // The releases will go to another window.
        None if message == WM_CAPTURECHANGED => {
            Button::ALL.into_iter().for_each(|button| note(UserInput::Mouse(Event::MouseReleased(button))));
        }
        None => {}
    }
    // SAFETY: these are the arguments that Windows gave.
    unsafe { DefSubclassProc(window, message, wparam, lparam) }
}

/// Drops the release of a button that was not pressed here.
fn note(input: UserInput) {
    if let UserInput::Mouse(event @ (Event::MousePressed(button) | Event::MouseReleased(button))) = &input {
        let (mut held, is_down) = (HELD.get(), matches!(event, Event::MousePressed(_)));
        if std::mem::replace(&mut held[*button as usize], is_down) == is_down {
            return;
        }
        HELD.set(held);
    }
    MOUSE.with_borrow_mut(|mouse| mouse.push(input));
}

struct WindowsWindow {
    portable: PortableWindow,
    is_closed: bool,
}

pub fn take_over(portable: PortableWindow) -> Box<dyn Backend> {
    let mut window = WindowsWindow { portable, is_closed: false };
    window.listen();
    Box::new(window)
}

impl WindowsWindow {
    fn handle(&mut self) -> HWND {
        self.portable.minifb().get_window_handle()
    }

    fn listen(&mut self) {
        // SAFETY: the window is alive, and belongs to this thread.
        unsafe { SetWindowSubclass(self.handle(), Some(hear), 0, 0) };
    }
}

impl Backend for WindowsWindow {
    fn minifb(&mut self) -> &mut Window {
        self.portable.minifb()
    }

    fn is_open(&self) -> bool {
        !self.is_closed && self.portable.is_open()
    }

    fn size(&self) -> UVec2 {
        self.portable.size()
    }

    /// A window that is on the main monitor moves if it must, to stay there.
    fn resize(&mut self, size: UVec2) {
        let (window, mut outside) = (self.handle(), RECT::default());
        // SAFETY: the window is alive, and the second call writes one `RECT`.
        if self.is_fullscreen() || unsafe { IsZoomed(window) != 0 || GetWindowRect(window, &mut outside) == 0 } {
            return;
        }
        let [corner, end] = corners(outside);
        let outer = end - corner + size.as_ivec2() - self.size().as_ivec2();
        let area = work_area().filter(|&[first, last]| corner.cmpge(first).all() && end.cmple(last).all());
        let corner = area.map_or(corner, |[first, last]| corner.min(last - outer).max(first));
        // SAFETY: the window is alive, and the rest are numbers.
        unsafe {
            SetWindowPos(
                window,
                std::ptr::null_mut(),
                corner.x,
                corner.y,
                outer.x,
                outer.y,
                SWP_NOZORDER | SWP_NOACTIVATE,
            )
        };
    }

    fn is_fullscreen(&self) -> bool {
        self.portable.is_fullscreen()
    }

    fn set_fullscreen(&mut self, on: bool, title: &str, monitor: &Monitor) -> minifb::Result<()> {
        self.portable.set_fullscreen(on, title, monitor).map(|()| self.listen())
    }

    fn present(&mut self, pixels: &[u32], size: UVec2) -> minifb::Result<()> {
        self.portable.present(pixels, size)
    }

    fn take_input(&mut self) -> minifb::Result<Vec<UserInput>> {
        let mut input = self.portable.take_keys()?;
        self.is_closed |= input.iter().any(closes_window);
        input.append(&mut MOUSE.take());
        input.extend(self.portable.take_leaving());
        Ok(input)
    }
}
