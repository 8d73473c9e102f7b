//! `Map`, `Set`, `JSON` and the functions of `Object`.
