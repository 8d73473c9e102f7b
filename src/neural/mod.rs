//! Small neural networks.
