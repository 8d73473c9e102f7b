//! Stopping a frame, wherever it is busy.
