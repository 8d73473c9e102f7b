//! One test binary, so that it links once.

mod canvas;
mod drawing;
mod language;
mod raster;
mod reload;
mod support;
