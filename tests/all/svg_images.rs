//! SVG files as images, and the outlines of text as paths.

use std::fs;
use std::io::Write;
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sketch::canvas::Frame;
use sketch::runtime::{Launch, Sketch};
use sketch::script::{Origin, with_deep_stack};
use tempfile::TempDir;

use crate::cli::{command, folder_with};
use crate::drawing::{assert_draws_as_p5, in_setup};
use crate::picture::{Picture, in_project};
use crate::support::printed;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
/// On ten by ten units: red, and from x = 4.3 on, blue.
const HALVES: &str = r#"<rect width="10" height="10" fill="red"/><rect x="4.3" width="5.7" height="10" fill="blue"/>"#;

fn svg(attributes: &str, content: &str) -> String {
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {attributes}>\n{content}\n</svg>\n")
}

fn small(content: &str) -> String {
    svg(r#"width="10" height="10""#, content)
}

/// A sketch with one picture beside it, which it loads as `picture`.
struct Project {
    folder: TempDir,
    said: Arc<Mutex<Vec<String>>>,
}

impl Project {
    fn new(name: &str, file: impl AsRef<[u8]>, code: &str) -> Self {
        let folder = folder_with(&[("a.rhai", &format!("let picture = loadImage({name:?});\n{code}"))]);
        fs::write(folder.path().join(name), file).unwrap();
        Self { folder, said: Arc::default() }
    }

    fn launch(&self) -> Launch {
        let said = self.said.clone();
        let print = Arc::new(move |line: &str| said.lock().unwrap().push(line.to_owned()));
        Launch { print, ..Launch::new(Origin::File(self.folder.path().join("a.rhai")), 0) }
    }

    fn picture(&self, launch: Launch) -> Frame {
        with_deep_stack(|| Sketch::start(&launch).unwrap().picture().wait())
    }

    /// What the sketch prints, or its error.
    fn outcome(&self) -> String {
        let error = with_deep_stack(|| Sketch::start(&self.launch()).err().map(|error| error.to_string()));
        error.unwrap_or_else(|| self.said.lock().unwrap().join("\n"))
    }

    /// Returns the warnings.
    fn render(&self, arguments: &str) -> String {
        let output = command(self.folder.path(), &format!("render a.rhai --seed 1 {arguments}")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

fn outcome(file: impl AsRef<[u8]>, calls: &str) -> String {
    Project::new("a.svg", file, &in_setup(calls)).outcome()
}

/// Red must give way to blue within a pixel of `x`.
#[track_caller]
fn assert_edge_at(frame: &Frame, x: f64, name: &str) {
    let sides = [x - 1.6, x + 1.6].map(|x| frame.pixel(x as u32, frame.height / 2).unwrap());
    assert_eq!(sides, [RED, BLUE], "{name}");
}

#[test]
fn tints_parts_filters_masks_and_text_are_drawn_as_p5_draws_them() {
    // The browser bends letters to fit the pixels, and we do not.
    assert_draws_as_p5("svg_images", 70);
}

#[test]
fn the_size_is_what_p5_gives_in_chromium() {
    for (attributes, size) in [
        (r#"viewBox="0 0 24 24""#, "150 150"),
        (r#"viewBox="0 0 400 100""#, "300 75"),
        (r#"viewBox="0 0 100 400""#, "38 150"),
        (r#"viewBox="0 0 40 30" preserveAspectRatio="none""#, "300 150"),
        (r#"width="21mm" height="29.7mm" viewBox="0 0 210 297""#, "79 112"),
        (r#"width="50%" height="25%" viewBox="0 0 40 30""#, "200 150"),
        (r#"width="auto" height="auto" viewBox="0 0 40 30""#, "200 150"),
        (r#"width="80" height="100%" viewBox="0 0 40 30""#, "80 60"),
        (r#"height="80" viewBox="0 0 40 30""#, "107 80"),
        (r#"width="50%" height="50%""#, "300 150"),
        (r#"width="80""#, "80 150"),
        (r#"width="10.4" height="10.6""#, "10 11"),
        (r#"width="2em" height="1in""#, "32 96"),
        (r#"width="72pt" height="3pc""#, "96 48"),
        (r#"width="40PX" height=" 30 ""#, "40 30"),
        ("", "300 150"),
    ] {
        assert_eq!(outcome(svg(attributes, ""), "print(picture.width, picture.height);"), size, "{attributes}");
    }
}

#[test]
fn an_edge_stays_sharp_however_it_is_enlarged() {
    for (calls, edge) in [
        ("image(picture, 0, 0, 100, 100);", 43.0),
        ("image(picture, 0.5, 0.5, 99, 99);", 43.07),
        ("background(picture);", 43.0),
        ("scale(10); image(picture, 0, 0);", 43.0),
        ("translate(50, 50); rotate(0.01); scale(30); image(picture, -4.3, -5);", 50.0),
        ("translate(50, 50); scale(100000); image(picture, -4.3, -5);", 50.0),
        ("image(picture, 0, 0, 100, 100, 4, 4, 1, 1);", 30.0),
        ("copy(picture, 4, 4, 1, 1, 0, 0, 100, 100);", 30.0),
        ("image(picture.get(4, 4, 1, 1), 0, 0, 100, 100);", 30.0),
        ("picture.resize(100, 0); picture.loadPixels(); picture.updatePixels(); image(picture, 0, 0);", 43.0),
        ("picture.resize(2, 2); picture.loadPixels(); image(picture, 0, 0, 100, 100);", 43.0),
        ("let layer = createGraphics(100, 100); layer.image(picture, 0, 0, 100, 100); image(layer, 0, 0);", 43.0),
    ] {
        let project = Project::new("a.svg", small(HALVES), &in_setup(calls));
        assert_edge_at(&project.picture(project.launch()), edge, calls);
    }
}

#[test]
fn lines_and_strokes_that_reach_in_from_outside_are_drawn() {
    let level = r#"<path d="M0 5h10" stroke="red"/>"#;
    let outside = r#"<rect x="-9" y="1" width="8" height="8" fill="none" stroke="red" stroke-width="14"/>"#;
    for content in [level, outside].into_iter().flat_map(|shape| [shape.to_owned(), format!("<g>{shape}</g>")]) {
        assert_eq!(outcome(small(&content), "image(picture, 0, 0, 100, 100); print(get(50, 50));"), "[255, 0, 0, 255]");
    }
}

#[test]
fn it_is_sharp_under_a_scale_and_in_an_enlarged_window() {
    let on_layer = "let layer = createGraphics(10, 10); layer.image(picture, 0, 0); image(layer, 0, 0);";
    for calls in ["image(picture, 0, 0);", on_layer] {
        let project = Project::new("a.svg", small(HALVES), &in_setup(&format!("createCanvas(10, 10); {calls}")));
        assert_edge_at(&project.picture(Launch { scale: 9.0, ..project.launch() }), 38.7, calls);
        let in_window = Launch { is_in_window: true, view: Some(9.0), ..project.launch() };
        assert_edge_at(&project.picture(in_window), 38.7, calls);
    }
}

#[test]
fn changed_pixels_take_the_place_of_the_drawing() {
    let calls = "print(picture.get(1, 1)); picture.loadPixels(); print(picture.pixels.length);
        picture.filter(INVERT); image(picture, 0, 0, 100, 100); print(get(10, 10));
        picture.set(9, 9, 7); picture.updatePixels(); image(picture, 0, 0, 100, 100); print(get(99, 99));";
    assert_eq!(outcome(small(HALVES), calls), "[255, 0, 0, 255]\n400\n[0, 255, 255, 255]\n[7, 7, 7, 255]");
}

#[test]
fn it_rewinds_and_reloads() {
    let code = "fn draw() { if frameCount == 4 { picture.filter(INVERT); } image(picture, 0, 0, 100, 100); }";
    let project = Project::new("a.svg", small(HALVES), code);
    with_deep_stack(|| {
        let mut sketch = Sketch::start(&Launch { is_in_window: true, ..project.launch() }).unwrap();
        (0..5).for_each(|_| sketch.advance().unwrap());
        assert_eq!(sketch.picture().wait().pixel(5, 5), Some([0, 255, 255, 255]));
        sketch.seek(2).unwrap();
        assert_edge_at(&sketch.picture().wait(), 43.0, "rewound");
        fs::write(project.folder.path().join("a.svg"), small(&HALVES.replace("4.3", "2.3"))).unwrap();
        // This is what the window does when a file that start-up has loaded changes.
        sketch.restart().unwrap();
        sketch.advance().unwrap();
        assert_edge_at(&sketch.picture().wait(), 23.0, "reloaded");
    });
}

#[test]
fn plain_colours_are_exported_as_vectors_and_the_rest_as_fine_pixels() {
    let plain = r#"<path d="M1 1h8v8H1zM3 3h4v4H3z" fill-rule="evenodd" fill="teal"/>
        <path d="M2 8L3 2L4 8" fill="none" stroke="red" stroke-width="0.6"/><circle cx="9" cy="5" r="3" opacity="0.5"/>
        <path d="M0 9.5h9" stroke="blue" stroke-dasharray="1"/>"#;
    let crossing = r#"<path d="M5 0L8 9L0 3H10L2 9z" fill-rule="evenodd"/>"#;
    for (content, is_vectors) in [(plain, true), (crossing, false)] {
        let calls = "background(255); tint(255, 200, 255); image(picture, 10, 10, 70, 80);";
        let project = Project::new("a.svg", small(content), &in_setup(calls));
        project.render("-o out.svg");
        project.render("-o direct.png --scale 3");
        let exported = fs::read_to_string(project.folder.path().join("out.svg")).unwrap();
        assert_eq!(!exported.contains("<image"), is_vectors, "{exported}");
        let again = Project::new("out.svg", exported, &in_setup("image(picture, 0, 0, 100, 100);"));
        let shown = Picture::of(&again.picture(Launch { scale: 3.0, ..again.launch() }));
        shown.assert_like(&Picture::read(&project.folder.path().join("direct.png")), 40, content);
    }
}

#[test]
fn a_sketch_that_saves_an_svg_keeps_the_shapes() {
    let project = Project::new("a.svg", small(HALVES), &in_setup(r#"image(picture, 0, 0, 90, 90); save("kept.svg");"#));
    project.render("-o out.png");
    let saved = fs::read_to_string(project.folder.path().join("kept.svg")).unwrap();
    assert!(saved.contains("#0000ff") && !saved.contains("<image"), "{saved}");
}

#[test]
fn files_work_as_editors_save_them() {
    let inkscape = r#"<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Créé avec soin -->
<svg
   width="10px"
   height="10px"
   inkscape:version="1.3"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
   xmlns="http://www.w3.org/2000/svg">
  <sodipodi:namedview id="view"><inkscape:grid id="grid"/></sodipodi:namedview>
  <g inkscape:label="Couche é" inkscape:groupmode="layer"><rect style="fill:#ff0000" width="10" height="10"/></g>
</svg>"#;
    let illustrator = r##"<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
    <!ENTITY ns_svg "http://www.w3.org/2000/svg">
    <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
]>
<svg id="Calque_é" xmlns="&ns_svg;" xmlns:i="&ns_ai;" xmlns:xlink="http://www.w3.org/1999/xlink" x="0px" y="0px"
    width="10px" height="10px" viewBox="0 0 10 10" style="enable-background:new 0 0 10 10;" xml:space="preserve">
<style type="text/css"><![CDATA[ .st0{clip-path:url(#SVGID_2_);fill:#FF0000;} ]]></style>
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef xlink:href="#pgf"/></foreignObject>
<g i:extraneous="self"><defs><rect id="SVGID_1_" width="10" height="10"/></defs>
<clipPath id="SVGID_2_"><use xlink:href="#SVGID_1_"/></clipPath><rect class="st0" width="10" height="10"/></g></switch>
<i:pgf id="pgf"><![CDATA[eJzs]]></i:pgf></svg>"##;
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(inkscape.as_bytes()).unwrap();
    let wide = format!("\u{feff}{}", inkscape.replace("UTF-8", "UTF-16"));
    for (name, file) in [
        ("a.svg", inkscape.into()),
        ("Café.SVG", format!("\u{feff}{}", inkscape.replace('\n', "\r\n")).into_bytes()),
        ("wide.svg", wide.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("packed.svgz", packer.finish().unwrap()),
        ("latin.svg", illustrator.chars().map(|letter| letter as u8).collect()),
    ] {
        let project = Project::new(name, file, &in_setup("print(picture.width, picture.get(5, 5));"));
        assert_eq!(project.outcome(), "10 [255, 0, 0, 255]", "{name}");
    }
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, cause: &str) {
    let error = outcome(file, "");
    assert!(error.contains("a.svg") && error.contains(cause), "expected {cause:?}, got: {error}");
}

#[test]
fn a_broken_file_gets_the_place_and_the_cause() {
    assert_refused(small("<g>\n<rect/>"), "line 4 is not valid SVG (expected 'g' tag, not 'svg')");
    assert_refused(small("<text>A &nbsp; B</text>"), "line 2 is not valid SVG (unknown entity reference 'nbsp')");
    assert_refused(small("<g/>").replace("</svg>", ""), "it stops at line 2");
    assert_refused(b"<svg>\n<text>\xe9</text></svg>", "line 2 is not UTF-8");
    assert_refused("\n<html></html>", "line 2 has `<html>`");
    assert_refused(svg(r#"width="0""#, ""), "the width on line 1");
    assert_refused("", "there is no SVG in it");
}

fn embedding(picture: impl AsRef<[u8]>) -> String {
    small(&format!(r#"<image width="10" height="10" href="data:image/svg+xml;base64,{}"/>"#, STANDARD.encode(picture)))
}

#[test]
fn embedded_pictures_are_drawn_and_no_other_file_is_read() {
    assert_eq!(outcome(embedding(small(HALVES)), "print(picture.get(1, 1));"), "[255, 0, 0, 255]");
    let photo = fs::read(in_project("tests/pictures/sample.png")).unwrap();
    assert_eq!(outcome(embedding(photo), "print(picture.get(5, 5)[3] > 0);"), "true");

    let elsewhere = folder_with(&[("other.svg", &small(HALVES)), ("shapes.xml", HALVES)]);
    let [other, shapes] = ["other.svg", "shapes.xml"].map(|name| elsewhere.path().join(name).display().to_string());
    let link = small(&format!(r#"<image width="10" height="10" href="{other}"/>"#));
    for file in [embedding(&link), link] {
        let project = Project::new("a.svg", file, &in_setup("print(picture.get(1, 1));"));
        assert_eq!(project.outcome(), "[0, 0, 0, 0]");
        assert!(project.render("-o out.png").contains("which is left out"));
    }
    assert_refused(format!(r#"<!DOCTYPE svg [<!ENTITY e SYSTEM "{shapes}">]>{}"#, small("&e;")), "unknown entity");
}

/// `levels` definitions, in each of which `NEXT` is the id of the one after.
fn chain(levels: usize, definition: &str) -> String {
    let link =
        |level: usize| definition.replace("OWN", &format!("a{level}")).replace("NEXT", &format!("a{}", level + 1));
    (0..levels).map(link).collect()
}

#[test]
fn a_file_that_would_take_too_much_is_refused() {
    let laughs = chain(9, &format!(r#"<!ENTITY OWN "{}">"#, "&NEXT;".repeat(10))) + r#"<!ENTITY a9 "ha">"#;
    assert_refused(format!("<!DOCTYPE svg [{laughs}]>{}", small("<text>&a0;</text>")), "entities");
    let long = format!(r#"<!DOCTYPE svg [<!ENTITY e "{}">]>"#, "x".repeat(50_000));
    assert_refused([long, small(&format!("<text>{}</text>", "&e;".repeat(20_000)))].concat(), "entities");
    assert_refused(svg(r#"width="1e9" height="1e9""#, ""), "1000000000 by 1000000000 pixels");
    assert_refused(small(&format!("{}{}", "<g>".repeat(20_000), "</g>".repeat(20_000))), "line 2 is nested");
    assert_refused(small(&chain(1000, r##"<mask id="OWN" mask="url(#NEXT)"><g/></mask>"##)), "line 2 is nested");
    assert_refused((0..6).fold(small(""), |inner, _| embedding(inner)), "embedded");

    let long_path = format!(r#"<path id="a9" d="M0 0{}"/>"#, " 1 1".repeat(25_000));
    let uses = chain(9, &format!(r#"<g id="OWN">{}</g>"#, r##"<use href="#NEXT"/>"##.repeat(10)));
    let dots = format!(r#"<path class="NEXT" d="M0 0{}"/>"#, " 1 1".repeat(300));
    let markers = chain(4, &format!(r#"<style>.OWN {{ marker: url(#OWN) }}</style><marker id="OWN">{dots}</marker>"#));
    for content in [[uses, long_path].concat(), markers, r#"<path d="M0 0A1e200 1e200 0 1 1 1 1"/>"#.to_owned()] {
        assert_refused(small(&content), "by line 2");
    }

    let backtracking = format!("<style>x {}{{ fill: red }}</style>", "g ".repeat(30));
    assert_refused(small(&[backtracking, "<g>".repeat(99), "</g>".repeat(99)].concat()), "styles");
    let copied = format!("<style>{}a /* }} */ {{ {} }}</style>", "a,".repeat(9000), "b:c;".repeat(9000));
    assert_refused(small(&copied), "styles");

    let filled = |definition: &str, attribute: &str| format!(r#"{definition}<rect width="9" height="9" {attribute}/>"#);
    for content in [
        filled(
            r#"<pattern id="a" width="1e4" height="1e4"><rect width="1" height="1"/></pattern>"#,
            r#"fill="url(#a)""#,
        ),
        filled(r#"<filter id="a"><feTurbulence baseFrequency="1" numOctaves="2e9"/></filter>"#, r#"filter="url(#a)""#),
    ] {
        assert_refused(small(&content), "too much time or memory");
    }
}

#[test]
fn text_to_paths_gives_p5s_steps() {
    let calls = r#"textSize(100); let font = textFont();
        print(font.textToPaths("L", 10, 90));
        let steps = font.textToPaths("o", 10, 90, #{ sampleFactor: 2 });
        print(steps.len(), steps[1]);
        print(font.textToPaths("L L", 10, 20, 70).len(), font.textToPaths("", 1, 2));"#;
    let expected = r#"[["M", 62.294921875, 90], ["L", 18.203125, 90], ["L", 18.203125, 21.201171875], ["L", 27.529296875, 21.201171875], ["L", 27.529296875, 82.3828125], ["L", 62.294921875, 82.3828125], ["L", 62.294921875, 90], ["Z"]]
19 ["Q", 61.416015625, 77.40234375, 55.3125, 84.189453125]
16 []"#;
    assert_eq!(printed(&in_setup(calls)), expected);
}
