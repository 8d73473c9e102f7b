//! Asks the system for memory ahead of need, since an allocation that fails ends the program.

/// Whether blocks of these sizes could all be had at once. They are never written to, so asking is quick.
pub fn has_room(sizes: impl IntoIterator<Item = usize>) -> bool {
    let reserve = |size| {
        let mut block = Vec::<u8>::new();
        block.try_reserve_exact(size).ok().map(|()| std::hint::black_box(block))
    };
    sizes.into_iter().map(reserve).collect::<Option<Vec<_>>>().is_some()
}

/// `bytes` as blocks of a modest size, for work that does not need them in one piece.
pub fn in_pieces(bytes: usize) -> impl Iterator<Item = usize> {
    const PIECE: usize = 32 << 20;
    std::iter::repeat_n(PIECE, bytes.div_ceil(PIECE))
}
