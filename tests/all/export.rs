//! Each format that `render` writes, decoded and compared with its PNG.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, RgbaImage};
use tempfile::TempDir;

use crate::cli::{command, folder_with};

/// Odd in size, with more colours than a GIF's palette holds.
const BALL: &str = "
fn setup() { createCanvas(61, 45); noStroke(); }
fn draw() {
    background(246, 242, 233);
    for x in 0..30 { for y in 0..15 { fill(100 + x * 4, 60 + y * 6 + frameCount, 120); rect(x, y, 1, 1); } }
    fill(226, 92, 70);
    circle(frameCount * 4, 30, 16);
}";
const SEE_THROUGH: &str = "fn draw() { clear(); noStroke(); fill(0, 90, 200, 128); circle(frameCount * 9, 50, 40); }";
/// Frames 1 to 3 last 0.1 s each, the next six 1/60 s, and the rest 0.25 s.
const CHANGING_RATE: &str = "
fn draw() { background(frameCount * 20); frameRate(if frameCount < 4 { 10 } else if frameCount < 10 { 60 } else { 4 }); }";

fn sketch(source: &str) -> TempDir {
    folder_with(&[("a.rhai", source)])
}

fn render_command(folder: &TempDir, name: &str, frames: usize) -> Command {
    let mut command = command(folder.path(), &format!("render a --seed 7 --frames {frames}"));
    command.arg(format!("--output={name}"));
    command
}

#[track_caller]
fn render(folder: &TempDir, name: &str, frames: usize) {
    let output = render_command(folder, name, frames).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "progress is for terminals");
    assert!(output.status.success());
}

#[track_caller]
fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

fn open(path: &Path) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

fn still(folder: &TempDir, frame: usize) -> RgbaImage {
    render(folder, "still.png", frame);
    open(&folder.path().join("still.png"))
}

pub fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|f| f.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

pub fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

/// The red of each picture's first pixel.
pub fn greys(pictures: &[RgbaImage]) -> Vec<usize> {
    pictures.iter().map(|picture| picture[(0, 0)][0].into()).collect()
}

fn animation(folder: &TempDir, name: &str, frames: usize) -> (Vec<RgbaImage>, Vec<f64>) {
    render(folder, name, frames);
    decode_animation(&folder.path().join(name))
}

/// The pictures of a GIF or an APNG, and the milliseconds that each lasts.
pub fn decode_animation(path: &Path) -> (Vec<RgbaImage>, Vec<f64>) {
    let file = BufReader::new(File::open(path).unwrap());
    let frames = if path.extension().unwrap() == "apng" {
        PngDecoder::new(file).unwrap().apng().unwrap().into_frames()
    } else {
        GifDecoder::new(file).unwrap().into_frames()
    };
    let split = |frame: image::Frame| {
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        (frame.into_buffer(), f64::from(numerator) / f64::from(denominator))
    };
    frames.map(Result::unwrap).map(split).unzip()
}

/// The mean difference in a channel from `exact` laid over white.
fn error(decoded: &RgbaImage, exact: &RgbaImage) -> f64 {
    let differences = exact.enumerate_pixels().flat_map(|(x, y, pixel)| {
        let over_white = move |channel: usize| 255.0 - f64::from(255 - pixel[channel]) * f64::from(pixel[3]) / 255.0;
        (0..3).map(move |channel| (over_white(channel) - f64::from(decoded[(x, y)][channel])).abs())
    });
    differences.sum::<f64>() / f64::from(3 * exact.width() * exact.height())
}

fn has_ffmpeg() -> bool {
    let found = Command::new("ffmpeg").arg("-version").output().is_ok();
    if !found {
        assert!(std::env::var_os("CI").is_none(), "the video tests need ffmpeg");
        sketch::runtime::report("SKIPPED a video test: install ffmpeg to run it");
    }
    found
}

/// The pictures of a video, and its length in seconds.
fn video(folder: &TempDir, name: &str, frames: usize) -> (Vec<RgbaImage>, f64) {
    render(folder, name, frames);
    let decoded = TempDir::new().unwrap();
    fs::copy(folder.path().join(name), decoded.path().join("video")).unwrap();
    let run = |program: &str, arguments: &str| {
        let output = Command::new(program).args(arguments.split(' ')).current_dir(&decoded).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    run("ffmpeg", "-i video -sws_flags accurate_rnd+full_chroma_int %03d.png");
    let seconds = run("ffprobe", "-show_entries format=duration -of csv=p=0 video").trim().parse().unwrap();
    let tags = run("ffprobe", "-show_entries stream=color_space,color_transfer,color_primaries -of csv=p=0 video");
    assert!(tags.starts_with("bt709,iec61966-2-1,bt709"), "{tags}");
    let pictures = names(decoded.path()).into_iter().filter(|name| name != "video");
    (pictures.map(|name| open(&decoded.path().join(name))).collect(), seconds)
}

fn every_format() -> Vec<&'static str> {
    let videos: &[&str] = if has_ffmpeg() { &["old.mp4", "old.webm"] } else { &[] };
    [&["old.gif", "old.apng", "old%d.png", "new/old.gif", "new/%d.png"], videos].concat()
}

/// Checks that `fail` changes nothing in a folder that has earlier exports.
fn leaves_no_trace(source: &str, fail: impl Fn(&mut Command)) {
    let old = ["old.apng", "old.gif", "old.mp4", "old.webm", "old1.png"].map(|name| (name, "old"));
    let folder = folder_with(&[&[("a.rhai", source)], &old[..]].concat());
    let before = names(folder.path());
    for name in every_format() {
        fail(&mut render_command(&folder, name, 1_000_000));
        assert_eq!(names(folder.path()), before, "{name}");
        assert!(old.iter().all(|(name, _)| fs::read(folder.path().join(name)).unwrap() == b"old"), "{name}");
    }
}

#[test]
fn numbered_pngs_are_one_a_frame() {
    let folder = sketch(&BALL.replace("circle(", "if frameCount == 2 { noLoop(); } circle("));
    render(&folder, "frames/f%04d.PNG", 3);
    let frames = folder.path().join("frames");
    assert_eq!(names(&frames), ["f0001.PNG", "f0002.PNG", "f0003.PNG"]);
    for (name, number) in names(&frames).iter().zip(1..) {
        assert!(open(&frames.join(name)) == still(&folder, number), "{name}");
    }
}

#[test]
fn an_apng_is_exact() {
    for source in [BALL, SEE_THROUGH, "fn setup() { background(9); }"] {
        let folder = sketch(source);
        let (pictures, delays) = animation(&folder, "out.apng", 4);
        assert_eq!(delays, [1000.0 / 60.0; 4]);
        for (picture, number) in pictures.iter().zip(1..) {
            assert!(*picture == still(&folder, number), "frame {number} of {source}");
        }
    }
}

#[test]
fn a_gif_is_close_and_keeps_flat_colours_exact() {
    for source in [BALL, SEE_THROUGH] {
        let folder = sketch(&format!("frameRate(25); {source}"));
        let (pictures, delays) = animation(&folder, "out.GIF", 5);
        assert_eq!(delays, [40.0; 5]);
        for (picture, number) in pictures.iter().zip(1..) {
            let exact = still(&folder, number);
            assert!(error(picture, &exact) < 0.5, "frame {number} of {source}");
            assert!(source != BALL || picture[(60, 44)] == exact[(60, 44)]);
        }
    }
}

#[test]
fn animations_loop() {
    let folder = sketch(BALL);
    let file = |name: &str| {
        render(&folder, name, 3);
        BufReader::new(File::open(folder.path().join(name)).unwrap())
    };
    assert_eq!(gif::Decoder::new(file("out.gif")).unwrap().repeat(), gif::Repeat::Infinite);
    let control = png::Decoder::new(file("out.apng")).read_info().unwrap().info().animation_control.unwrap();
    assert_eq!((control.num_frames, control.num_plays), (3, 0));
}

/// Each picture's grey is the number of its frame.
fn counting(rate: u32) -> TempDir {
    sketch(&format!("fn draw() {{ frameRate({rate}); background(frameCount); }}"))
}

#[test]
fn a_gif_has_even_steps_at_the_true_speed_and_closes() {
    let cases = [(60, 20, 2), (60, 21, 2), (60, 23, 2), (60, 3, 2), (55, 21, 2), (50, 21, 1), (30, 20, 1), (7, 5, 1)];
    for (rate, frames, step) in cases {
        let (pictures, delays) = animation(&counting(rate), "out.gif", frames);
        let laps = if frames % step == 0 { 1 } else { 2 };
        let expected: Vec<_> = (0..laps * frames).step_by(step).map(|passed| passed % frames + 1).collect();
        assert_eq!(greys(&pictures), expected, "{frames} frames at {rate} a second");
        let mut time = 0.0;
        for (delay, number) in delays.iter().zip(1..) {
            time += delay;
            let drawn_at = (number * step) as f64 * 1000.0 / f64::from(rate);
            assert!(*delay >= 20.0 && (time - drawn_at).abs() <= 5.001, "at {rate}, {drawn_at} ms shows at {time} ms");
        }
    }
}

#[test]
fn a_gif_of_one_frame_has_one_picture() {
    assert_eq!(animation(&counting(60), "out.gif", 1).1, [20.0]);
}

#[test]
fn a_gif_can_keep_every_frame() {
    for (rate, delay) in [(60, 20.0), (55, 20.0), (25, 40.0)] {
        let folder = counting(rate);
        crate::cli::run(&folder, "render a --frames 7 --every-frame -o out.gif", 0);
        let (pictures, delays) = decode_animation(&folder.path().join("out.gif"));
        assert_eq!((greys(&pictures), delays), ((1..=7).collect(), vec![delay; 7]));
    }
}

#[test]
fn a_gif_shows_a_held_frame_that_follows_a_brief_one() {
    let folder = sketch("fn draw() { background(frameCount); frameRate(if frameCount == 4 { 2 } else { 60 }); }");
    let (pictures, delays) = animation(&folder, "out.gif", 7);
    assert_eq!((greys(&pictures), delays), (vec![1, 4, 5, 7], vec![30.0, 520.0, 30.0, 20.0]));
}

#[test]
fn animations_hold_the_seed() {
    let folder = sketch(CHANGING_RATE);
    let file = |name: &str| {
        crate::cli::run(&folder, &format!("render a --frames 5 --seed 4000000001 -o {name}"), 0);
        fs::read(folder.path().join(name)).unwrap()
    };
    assert!(holds(&file("out.gif"), b"\x21\xfe\x10Seed: 4000000001\0"));
    assert!(holds(&file("out.apng"), b"tEXtSeed\x004000000001"));
    for name in ["out.mp4", "out.webm"].into_iter().filter(|_| has_ffmpeg()) {
        file(name);
        let arguments = ["-show_entries", "format_tags=comment", "-of", "csv=p=0", name];
        let output = Command::new("ffprobe").args(arguments).current_dir(&folder).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "Seed: 4000000001", "{name}");
    }
}

#[test]
fn animations_follow_a_changing_rate() {
    let folder = sketch(CHANGING_RATE);
    assert_eq!(animation(&folder, "out.apng", 11).1, [&[100.0; 3][..], &[1000.0 / 60.0; 6], &[250.0; 2]].concat());
    assert_eq!(animation(&folder, "out.gif", 11).1, [100.0, 100.0, 100.0, 30.0, 40.0, 30.0, 250.0, 250.0]);
}

#[test]
fn videos_are_close_at_odd_sizes_and_under_odd_names() {
    if !has_ffmpeg() {
        return;
    }
    for (name, size) in [("-y é %d 'b' $c;.mp4", (62, 46)), ("out.webm", (61, 45))] {
        for source in [BALL, SEE_THROUGH] {
            let folder = sketch(&format!("frameRate(24); {source}"));
            let (pictures, seconds) = video(&folder, name, 6);
            assert_eq!(names(folder.path()).len(), 2);
            assert_eq!(pictures.len(), 6);
            assert!((seconds - 0.25).abs() < 0.005, "{name} lasts {seconds} s");
            assert!(source != BALL || pictures[0].dimensions() == size);
            for number in [1, 6] {
                let error = error(&pictures[number - 1], &still(&folder, number));
                assert!(error < 4.0, "frame {number} of {name} is out by {error}");
            }
        }
    }
}

#[test]
fn videos_follow_a_changing_rate() {
    if !has_ffmpeg() {
        return;
    }
    let expected: Vec<_> = [6, 6, 6, 1, 1, 1, 1, 1, 1, 15, 15].iter().zip(1..).flat_map(|(&n, f)| vec![f; n]).collect();
    for name in ["out.mp4", "out.webm"] {
        let (pictures, seconds) = video(&sketch(CHANGING_RATE), name, 11);
        let shown: Vec<_> = pictures.iter().map(|picture| (picture[(50, 50)][0] + 10) / 20).collect();
        assert_eq!(shown, expected, "{name}");
        assert!((seconds - 0.9).abs() < 0.005, "{name} lasts {seconds} s");
    }
}

#[test]
fn a_missing_ffmpeg_is_named() {
    let folder = sketch(BALL);
    let said = complaint(render_command(&folder, "out.mp4", 2).env("PATH", folder.path()));
    assert!(said.contains("ffmpeg, which is not on the PATH"), "{said}");
    assert_eq!(names(folder.path()), ["a.rhai"]);
}

#[test]
fn an_animation_needs_a_frame() {
    let folder = sketch(BALL);
    for name in every_format() {
        assert!(complaint(&mut render_command(&folder, name, 0)).contains("at least one frame"));
    }
}

#[test]
fn a_fault_in_the_sketch_leaves_no_trace() {
    let source = "fn draw() { background(frameCount); if frameCount == 20 { throw \"oops\"; } }";
    leaves_no_trace(source, |command| assert!(complaint(command).contains("oops")));
}

#[test]
fn a_canvas_may_not_change_size() {
    leaves_no_trace("fn draw() { if frameCount == 5 { resizeCanvas(40, 30); } }", |command| {
        let said = complaint(command);
        assert!(said.contains("from 100 x 100 to 40 x 30 pixels at frame 5"), "{said}");
    });
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_trace() {
    use std::io::BufRead;
    use std::os::unix::process::ExitStatusExt;

    for then in ["", "loop {}"] {
        let source = format!("fn draw() {{ background(frameCount); if frameCount == 20 {{ print(1); {then} }} }}");
        leaves_no_trace(&source, |command| {
            let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
            BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
            Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
            assert_eq!(child.wait().unwrap().signal(), Some(signal_hook::consts::SIGINT));
        });
    }
}
