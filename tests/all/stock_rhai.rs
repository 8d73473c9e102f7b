//! Scripts that mean the same here as on a stock Rhai engine.
