//! What goes in a web page. `tests/web/` opens pages in a browser.

use std::path::PathBuf;

use sketch::Result;
use sketch::canvas::BundledFont::{self, *};
use sketch::script::{Origin, Tweaks};
use sketch::web::{Contents, Page, PageSettings, Runtime};

use crate::cli::folder_with;

/// Of `mine/sketch.rhai`, with the same files round it each time.
fn contents(code: &str, asked: &[&str]) -> Result<Contents> {
    let names =
        ["mine/a.txt", "mine/b.txt", "mine/.key", "mine/more/c.txt", "mine/more/.d", "diary.txt", "shared.rhai"];
    let folder = folder_with(&[&names.map(|name| (name, ""))[..], &[("mine/sketch.rhai", code)]].concat());
    let asked: Vec<PathBuf> = asked.iter().map(|name| folder.path().join(name)).collect();
    Contents::gather(&Origin::File(folder.path().join("mine/sketch.rhai")), &Tweaks::default(), &[], &asked)
}

#[track_caller]
fn assets(code: &str, asked: &[&str]) -> Vec<String> {
    contents(code, asked).unwrap().assets.into_keys().collect()
}

#[test]
fn a_page_holds_what_the_sketch_loads_and_nothing_else_in_its_folder() {
    assert_eq!(assets(r#"fn keyPressed() { loadStrings(".\\a.txt"); print("b.txt"); }"#, &[]), ["a.txt"]);
    assert_eq!(assets("", &["mine/more", "diary.txt"]), ["../diary.txt", "more/c.txt"]);
}

#[test]
fn a_name_that_is_worked_out_gets_a_warning_and_the_likely_files() {
    let code = r#"fn draw() { loadStrings(random(["a.txt", "../diary.txt", ".key"])); saveStrings([], "b.txt"); }"#;
    let Contents { assets, warnings, .. } = contents(code, &[]).unwrap();
    assert_eq!(Vec::from_iter(assets.keys()), ["a.txt"]);
    assert!(
        matches!(&warnings[..], [only] if only.message.contains("only known") && only.place.as_ref().unwrap().column == 13)
    );
}

#[test]
fn what_is_hidden_or_outside_goes_in_only_when_asked_for() {
    for (code, file) in [
        (r#"loadStrings("../diary.txt");"#, "diary.txt"),
        (r#"loadImage("more/../../diary.txt");"#, "diary.txt"),
        (r#"loadJSON(".key");"#, "mine/.key"),
        (r#"import "../shared";"#, "shared.rhai"),
    ] {
        assert!(contents(code, &[]).is_err_and(|error| error.message.contains("only if you ask")), "{code}");
        assert!(contents(code, &[file]).is_ok(), "{code}");
    }
}

#[test]
fn a_page_has_the_fonts_that_its_sketch_names() {
    let fonts = |code: &str| -> Vec<BundledFont> { contents(code, &[]).unwrap().fonts().into_iter().collect() };
    assert_eq!(fonts(r#"strokeWeight(2); text("a", 0, 0);"#), [Sans]);
    assert_eq!(fonts("textStyle(BOLD);"), [Sans, SansBold]);
    assert_eq!(fonts(r#"textFont("Courier New");"#), [Sans, Serif, Mono]);
}

#[test]
fn nothing_of_the_sketchs_can_open_or_close_an_element() {
    let trap = "</title></script><!--<script>";
    let page = |text: &str| {
        let (scripts, assets) = (vec![(text.to_owned(), text.to_owned())], [(text.to_owned(), text.into())].into());
        let contents = &Contents { name: text.to_owned(), scripts, assets, ..Contents::default() };
        let settings = &PageSettings { is_editable: true, input: Some(text.to_owned()), ..PageSettings::default() };
        Page { contents, settings }.standalone(&Runtime { packed_wasm: &[], bindings: "" })
    };
    let [trapped, plain] = [trap, "a"].map(page);
    assert_eq!(trapped.matches('<').count(), plain.matches('<').count());
    assert_eq!((plain.matches("</script").count(), plain.matches("<!--").count()), (2, 0));
}

#[test]
#[cfg(not(feature = "web"))]
fn a_binary_without_pages_says_how_to_build_one() {
    let (folder, command) = (folder_with(&[]), "tools/with-wasm cargo install --locked --path . --features web");
    for line in ["render pendulum -o a.html", "site -o site"] {
        assert!(crate::cli::run(&folder, line, 1).1.contains(command));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert!(include_str!("../../docs/installing.md").contains(command));
}
