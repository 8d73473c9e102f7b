//! What differs from one operating system to the next.

use glam::{IVec2, UVec2, dvec2};

use super::quirks::WindowScale;
use super::{Backend, PortableWindow};

/// The dots per inch of an ordinary monitor.
#[cfg(any(target_os = "linux", windows, feature = "internals"))]
pub const ORDINARY_DPI: f64 = 96.0;

/// The monitor on which the window opens.
pub struct Monitor {
    pub size: UVec2,
    pub density: f64,
    pub scale: WindowScale,
    /// The top left and bottom right corners of what the desktop's docks leave free.
    pub free: [IVec2; 2],
}

impl Monitor {
    /// What is free, less a window's title bar and borders.
    pub fn room(&self) -> UVec2 {
        let trim = dvec2(8.0, 48.0) * self.density;
        ((self.free[1] - self.free[0]).as_dvec2() - trim).as_uvec2().max(UVec2::ONE)
    }

    pub fn find() -> Result<Self, String> {
        cfg_select! {
            target_os = "linux" => crate::window::x11::find_monitor().map_err(|error| error.to_string()),
            target_os = "macos" => Ok(super::macos::find_monitor()),
            windows => Ok(super::windows::find_monitor()),
            _ => {
                // A common monitor, where there is no way to ask.
                let size = UVec2::new(1920, 1080);
                Ok(Self { size, density: 1.0, scale: WindowScale(1.0), free: [IVec2::ZERO, size.as_ivec2()] })
            }
        }
    }
}

pub fn best_backend(window: PortableWindow) -> Box<dyn Backend> {
    cfg_select! {
        target_os = "linux" => crate::window::x11::take_over(window),
        windows => super::windows::take_over(window),
        _ => Box::new(window),
    }
}

pub fn least_width() -> u32 {
    cfg_select! {
        windows => super::windows::least_width(),
        _ => 1,
    }
}

pub fn has_focus(window: &mut minifb::Window) -> bool {
    cfg_select! {
        target_os = "macos" => super::macos::has_focus(window),
        _ => window.is_active(),
    }
}

/// Reads `Xft.dpi`, which is where X11 desktops publish their scaling.
#[cfg(any(target_os = "linux", feature = "internals"))]
pub fn density_from_resources(resources: &str) -> f64 {
    let dpi = resources.lines().filter_map(|line| line.split_once(':')).rfind(|(name, _)| name.trim() == "Xft.dpi");
    let dpi = dpi.and_then(|(_, value)| value.trim().parse::<f64>().ok()).filter(|dpi| dpi.is_finite());
    dpi.map_or(1.0, |dpi| (dpi / ORDINARY_DPI).clamp(1.0, 4.0))
}
