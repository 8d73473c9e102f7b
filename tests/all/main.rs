//! One test binary, so that it links once.

mod builtins;
mod canvas;
mod drawing;
mod language;
mod physics;
mod raster;
mod reload;
mod support;
