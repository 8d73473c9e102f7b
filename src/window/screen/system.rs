//! What differs from one operating system to the next.

use glam::{IVec2, UVec2, dvec2};

use super::{Backend, PortableWindow};

/// The dots per inch of an ordinary monitor.
const ORDINARY_DPI: f64 = 96.0;

/// The monitor on which the window opens.
pub struct Monitor {
    pub size: UVec2,
    pub density: f64,
    /// The top left and bottom right corners of what the desktop's docks leave free.
    pub free: [IVec2; 2],
}

impl Monitor {
    /// What is free, less a window's title bar and borders.
    pub fn room(&self) -> UVec2 {
        let trim = dvec2(8.0, 48.0) * self.density;
        ((self.free[1] - self.free[0]).as_dvec2() - trim).as_uvec2().max(UVec2::ONE)
    }

    #[cfg(target_os = "linux")]
    pub fn find() -> Result<Self, String> {
        crate::window::x11::find_monitor().map_err(|error| error.to_string())
    }

    #[cfg(not(target_os = "linux"))]
    pub fn find() -> Result<Self, String> {
        /// A task bar, or a menu bar and a dock.
        const DOCKS: f64 = 64.0;
        let (size, density) = measure();
        Ok(Self { size, density, free: [IVec2::ZERO, size.as_ivec2() - IVec2::Y * (DOCKS * density) as i32] })
    }
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "minifb cannot measure the screen; these calls take and give only numbers")]
fn measure() -> (UVec2, f64) {
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn SetProcessDPIAware() -> i32;
        safe fn GetDpiForSystem() -> u32;
        safe fn GetSystemMetrics(index: i32) -> i32;
    }
    // Otherwise Windows enlarges the window's pixels.
    SetProcessDPIAware();
    (IVec2::new(GetSystemMetrics(0), GetSystemMetrics(1)).as_uvec2(), f64::from(GetDpiForSystem()) / ORDINARY_DPI)
}

/// In points, which is what minifb's windows are measured in there.
#[cfg(target_os = "macos")]
#[allow(unsafe_code, reason = "minifb cannot measure the screen; these calls take and give only numbers")]
fn measure() -> (UVec2, f64) {
    #[link(name = "CoreGraphics", kind = "framework")]
    unsafe extern "C" {
        safe fn CGMainDisplayID() -> u32;
        safe fn CGDisplayPixelsWide(display: u32) -> usize;
        safe fn CGDisplayPixelsHigh(display: u32) -> usize;
    }
    let display = CGMainDisplayID();
    (UVec2::new(CGDisplayPixelsWide(display) as u32, CGDisplayPixelsHigh(display) as u32), 1.0)
}

/// A common monitor, where there is no way to ask.
#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
fn measure() -> (UVec2, f64) {
    (UVec2::new(1920, 1080), 1.0)
}

pub fn best_backend(window: PortableWindow) -> Box<dyn Backend> {
    #[cfg(target_os = "linux")]
    return crate::window::x11::take_over(window);
    #[cfg(not(target_os = "linux"))]
    Box::new(window)
}

/// Reads `Xft.dpi`, which is where X11 desktops publish their scaling.
pub fn density_from_resources(resources: &str) -> f64 {
    let dpi = resources.lines().filter_map(|line| line.split_once(':')).rfind(|(name, _)| name.trim() == "Xft.dpi");
    let dpi = dpi.and_then(|(_, value)| value.trim().parse::<f64>().ok()).filter(|dpi| dpi.is_finite());
    dpi.map_or(1.0, |dpi| (dpi / ORDINARY_DPI).clamp(1.0, 4.0))
}
