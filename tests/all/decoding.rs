//! Image files as cameras and editors save them. The colours expected are those that Chromium shows.

use std::borrow::Cow;

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{ExtendedColorType, ImageEncoder};
use moxcms::{ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d, ProfileClass};
use sketch::script::{Origin, Tier, with_deep_stack};

use crate::support::Started;

/// What each frame prints, or the error, where `picture` has been loaded from `file`.
fn with_picture(file: &[u8], draw: &str, frames: usize) -> Result<Vec<String>, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("picture"), file).unwrap();
    let text = format!("let picture = loadImage(\"picture\"); fn draw() {{ {draw} }}");
    let origin = Origin::Text { name: "viewer.rhai".into(), text };
    with_deep_stack(|| {
        let mut sketch =
            Started::in_folder(&origin, Tier::Eager, Some(folder.path().into())).map_err(|error| error.to_string())?;
        let mut frame = || {
            sketch.cx.clock.pass_frame();
            sketch.draw().map_err(|error| error.to_string())
        };
        (0..frames).map(|_| frame()).collect()
    })
}

/// Forgives two levels, for a JPEG's losses and a profile's rounding.
#[track_caller]
fn assert_shows(file: &[u8], [red, green, blue]: [u8; 3]) {
    let printed = with_picture(file, "print(picture.get(7, 7));", 1).unwrap();
    let found: [u8; 4] = serde_json::from_str(&printed[0]).unwrap();
    assert!(found.iter().zip([red, green, blue, 255]).all(|(found, level)| found.abs_diff(level) <= 2), "{found:?}");
}

fn encode(mut encoder: impl ImageEncoder, pixel: &[u8], icc: &[u8]) {
    encoder.set_icc_profile(icc.into()).unwrap();
    let kind = if pixel.len() == 1 { ExtendedColorType::L8 } else { ExtendedColorType::Rgb8 };
    encoder.write_image(&pixel.repeat(64), 8, 8, kind).unwrap();
}

fn in_each_format(pixel: &[u8], icc: &[u8]) -> [Vec<u8>; 3] {
    let [mut png, mut jpeg, mut webp] = [const { Vec::new() }; 3];
    encode(PngEncoder::new(&mut png), pixel, icc);
    encode(JpegEncoder::new_with_quality(&mut jpeg, 100), pixel, icc);
    encode(WebPEncoder::new_lossless(&mut webp), pixel, icc);
    [png, jpeg, webp]
}

#[test]
fn a_colour_profile_is_followed_if_it_suits_the_picture() {
    let [adobe, gray] = [ColorProfile::new_adobe_rgb(), ColorProfile::new_gray_with_gamma(1.8)]
        .map(|profile| profile.encode().unwrap());
    for (icc, shown) in [(&adobe[..], [39, 161, 80]), (&gray, [96, 160, 86]), (&adobe[..90], [96, 160, 86])] {
        in_each_format(&[96, 160, 86], icc).iter().for_each(|file| assert_shows(file, shown));
    }
    in_each_format(&[100], &gray)[..2].iter().for_each(|file| assert_shows(file, [119; 3]));
}

/// A JPEG of one block in which all four channels are 128, built by hand since `image` writes no CMYK.
fn half_inked_jpeg(icc: &[u8]) -> Vec<u8> {
    let segment = |marker: u8, data: &[u8]| [&[0xff, marker], &(data.len() as u16 + 2).to_be_bytes(), data].concat();
    // The one code, a single 0 bit, means "no difference" in the first table and "end of block" in the second.
    let huffman_table = |class: u8| [&[class, 1][..], &[0; 16]].concat();
    [
        vec![0xff, 0xd8],
        segment(0xee, b"Adobe\0\x64\0\0\0\0\0"),
        segment(0xe2, &[b"ICC_PROFILE\0\x01\x01", icc].concat()),
        segment(0xdb, &[&[0][..], &[1; 64]].concat()),
        segment(0xc0, &[8, 0, 8, 0, 8, 4, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0, 4, 0x11, 0]),
        segment(0xc4, &[huffman_table(0), huffman_table(0x10)].concat()),
        segment(0xda, &[4, 1, 0, 2, 0, 3, 0, 4, 0, 0, 63, 0]),
        vec![0, 0xff, 0xd9],
    ]
    .concat()
}

#[test]
fn inks_are_mixed_by_their_profile() {
    // A press on which only yellow ink shows, and lowers the lightness evenly from 100 to 0.
    let mut press = ColorProfile::default();
    (press.color_space, press.pcs) = (DataColorSpace::Cmyk, DataColorSpace::Lab);
    press.profile_class = ProfileClass::OutputDevice;
    let unchanged = |channels: usize| LutStore::Store16([0, 0xffff].repeat(channels));
    press.lut_a_to_b_perceptual = Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: unchanged(4),
        clut_table: LutStore::Store16(
            [0xff00, 0xff00, 0, 0].repeat(4).into_iter().flat_map(|l| [l, 0x8000, 0x8000]).collect(),
        ),
        output_table: unchanged(3),
        lut_type: LutType::Lut16,
    }));
    // Yellow and black each take half the light, which leaves 64. As a lightness of 25, that is 59 in sRGB.
    assert_shows(&half_inked_jpeg(&press.encode().unwrap()), [59; 3]);
    assert_shows(&half_inked_jpeg(b"none"), [64; 3]);
}

const GREEN: [u8; 3] = [40, 160, 80];

fn green_png(chunks: &[&(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 8, 8);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    for (name, data) in chunks {
        writer.write_chunk(png::chunk::ChunkType(**name), data).unwrap();
    }
    writer.write_image_data(&GREEN.repeat(64)).unwrap();
    writer.finish().unwrap();
    file
}

#[test]
fn a_pngs_gamma_and_chromaticities_count_where_chromium_counts_them() {
    let numbers = |numbers: &[u32]| numbers.iter().flat_map(|number| number.to_be_bytes()).collect();
    let [linear, usual] = [100_000, 45_455].map(|gamma| (b"gAMA", numbers(&[gamma])));
    let wide = (b"cHRM", numbers(&[31_270, 32_900, 64_000, 33_000, 21_000, 71_000, 15_000, 6000]));
    assert_shows(&green_png(&[&linear]), [110, 208, 152]);
    assert_shows(&green_png(&[&usual]), GREEN);
    assert_shows(&green_png(&[&wide]), GREEN);
    assert_shows(&green_png(&[&wide, &usual]), [0, 161, 73]);
    assert_shows(&green_png(&[&(b"cHRM", numbers(&[0; 8])), &linear]), GREEN);
    assert_shows(&green_png(&[&(b"sRGB", vec![0]), &linear]), GREEN);
    assert_shows(&green_png(&[&(b"cICP", vec![12, 13, 0, 1]), &linear]), [0, 163, 69]);
}

/// Each frame paints the pixel at 7, 7 with its own number as the red, and stays for `delay` hundredths of a second.
fn counting_gif([width, height]: [u16; 2], frames: u8, delay: u16, repeat: Option<gif::Repeat>) -> Vec<u8> {
    let palette: Vec<u8> = (0..=255).flat_map(|red| [red, 0, 0]).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette).unwrap();
    repeat.into_iter().for_each(|repeat| encoder.set_repeat(repeat).unwrap());
    for number in 1..=frames {
        let buffer = Cow::Owned(vec![number]);
        let frame = gif::Frame { left: 7, top: 7, width: 1, height: 1, delay, buffer, ..Default::default() };
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

#[test]
fn a_file_that_lacks_only_its_end_loads() {
    let png = green_png(&[]);
    // The end chunk has 12 bytes, and two checksums of 4 come before it.
    (1..=20).for_each(|lost| assert_shows(&png[..png.len() - lost], GREEN));
    let gif = counting_gif([8, 8], 2, 1, None);
    [1, 4].into_iter().for_each(|lost| assert_shows(&gif[..gif.len() - lost], [1, 0, 0]));
    for cut in [&png[..44], &gif[..790]] {
        assert!(with_picture(cut, "", 0).unwrap_err().contains("not a whole"));
    }
}

#[test]
fn a_gif_frame_with_too_few_pixels_shows_those_that_it_has() {
    let mut frame = gif::Frame { width: 8, height: 8, buffer: Cow::Borrowed(&[1; 64]), ..Default::default() };
    frame.make_lzw_pre_encoded();
    let mut encoder = gif::Encoder::new(Vec::new(), 8, 20, &[0, 0, 0, 90, 0, 0]).unwrap();
    encoder.write_lzw_pre_encoded_frame(&gif::Frame { height: 20, ..frame }).unwrap();
    assert_shows(&encoder.into_inner().unwrap(), [90, 0, 0]);
}

#[test]
fn a_gif_keeps_its_delays_and_loops_only_if_it_asks_to() {
    let played = |delay, repeat| {
        let draw = "image(picture, 0, 0); print(picture.get(7, 7)[0]);";
        with_picture(&counting_gif([8, 8], 3, delay, repeat), draw, 9).unwrap().concat()
    };
    let for_ever = Some(gif::Repeat::Infinite);
    assert_eq!(played(1, for_ever), "123123123");
    assert_eq!(played(3, for_ever), "112233112");
    assert_eq!(played(1, None), "123333333");
    assert!(played(0, for_ever).starts_with("111111") && played(0, for_ever).ends_with('2'));
}

#[test]
fn every_frame_of_a_gif_is_resized_and_masked() {
    let draw = "picture.resize(8, 8); picture.mask(createImage(8, 8)); image(picture, 0, 0); print(picture.width, picture.get(3, 3)[3]);";
    assert_eq!(with_picture(&counting_gif([9, 9], 3, 1, None), draw, 3).unwrap(), ["8 0"; 3]);
}

#[test]
fn a_gif_whose_frames_would_not_fit_in_memory_together_loads() {
    assert_shows(&counting_gif([1280, 1280], 250, 4, None), [1, 0, 0]);
}

#[test]
fn a_gifs_frames_are_disposed_of_as_they_ask() {
    use gif::DisposalMethod::{Background, Keep, Previous};
    let mut encoder = gif::Encoder::new(Vec::new(), 4, 1, &[9, 0, 0, 0, 0, 0]).unwrap();
    for (left, dispose) in (0..).zip([Keep, Previous, Background, Keep]) {
        let buffer = Cow::Borrowed(&[0][..]);
        encoder
            .write_frame(&gif::Frame { left, width: 1, height: 1, delay: 1, dispose, buffer, ..Default::default() })
            .unwrap();
    }
    let draw = "image(picture, 0, 0); print([0, 1, 2, 3].map(|x| picture.get(x, 0)[0]).join(\"\"));";
    assert_eq!(with_picture(&encoder.into_inner().unwrap(), draw, 4).unwrap(), ["9000", "9900", "9090", "9009"]);
}
