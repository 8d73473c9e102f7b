//! Bytes as text that can stand in a `<script>` element. `assets/page/packing.js` undoes it.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value as Json;

/// Base 85, which is a sixteenth shorter than Base64. The digits run from `(`, and leave out `<` and `\`.
/// As in Ascii85, a short last group gives one digit more than it has bytes.
pub(super) fn encoded(bytes: &[u8]) -> String {
    let digits: Vec<u8> = (b'('..=b'~').filter(|digit| !b"<\\".contains(digit)).collect();
    let mut text = String::with_capacity(bytes.len().div_ceil(4) * 5);
    for group in bytes.chunks(4) {
        let number = u32::from_be_bytes(std::array::from_fn(|index| group.get(index).copied().unwrap_or(0)));
        let places = [85 * 85 * 85 * 85, 85 * 85 * 85, 85 * 85, 85, 1];
        text.extend(places[..=group.len()].iter().map(|place| char::from(digits[(number / place % 85) as usize])));
    }
    text
}

/// Compressed with gzip, and then [`encoded`].
pub(super) fn packed(bytes: &[u8]) -> String {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    // Writing to memory cannot fail.
    encoded(&packer.write_all(bytes).and_then(|()| packer.finish()).unwrap_or_default())
}

/// JSON in which nothing can end a `<script>` element or open a comment.
pub(super) fn in_script(data: &Json) -> String {
    data.to_string().replace('<', "\\u003c")
}
