//! One test binary, so that it links once.

mod language;
mod reload;
mod canvas;
mod raster;
mod support;
