//! What a sketch and the commands may read and write.
