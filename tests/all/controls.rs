//! The controls that a sketch makes. Expected values are what p5.js 2 gives in Chromium.

mod history;
mod strip;

use sketch::api::{Context, ControlValue, Controls, Gesture, Look};
use sketch::canvas::Canvas;
use sketch::script::{Origin, Script, Tier, with_deep_stack};

use crate::support::{Started, failure, printed};

fn origin(source: &str) -> Origin {
    Origin::Text { name: "test.rhai".to_owned(), text: source.to_owned() }
}

fn on_both_tiers(source: &str, check: impl Fn(&mut Started) + Sync) {
    for tier in [Tier::Evaluator, Tier::Eager] {
        with_deep_stack(|| check(&mut Started::new(&origin(source), tier).unwrap()));
    }
}

fn set(number: f64) -> Gesture {
    Gesture::Set(ControlValue::Number(number))
}

fn looks(controls: &Controls) -> Vec<Look> {
    controls.widgets().into_iter().map(|widget| widget.look).collect()
}

#[test]
fn a_slider_takes_the_values_of_an_html_range() {
    for (arguments, value) in [
        ("0, 255", "128"),
        ("0, 10, 99", "10"),
        ("0, 1, 0.4", "0"),
        ("0, 1, 0.31, 0.1", "0.3"),
        ("-0.3, 1, 0, 0.1", "0"),
        ("1, 10, 10, 4", "9"),
        ("0, 1, 0.123, 0", "0.123"),
        ("5, 2", "5"),
    ] {
        assert_eq!(printed(&format!("print(createSlider({arguments}).value());")), value, "{arguments}");
    }
    assert!(failure("createSlider(0, \"ten\");").contains("a number"));
}

#[test]
fn fields_menus_radio_buttons_and_pickers_give_what_p5_gives() {
    let made = r#"let s = createSelect(); s.option("a"); s.option("b", 2); s.option(3);
        let m = createSelect(true); m.option("a"); m.option("c");
        let r = createRadio(); r.option("a"); r.option(2, "two");"#;
    for (code, text) in [
        ("createInput().value()", ""),
        ("createInput(5).value()", "5"),
        (r#"createInput("a\nb").value()"#, "ab"),
        (r#"createInput("x", "number").value()"#, ""),
        (r#"createInput("3", "number").value()"#, "3"),
        ("createInput().value(2.5).value()", "2.5"),
        ("createSelect().value()", ""),
        ("s.selected()", "a"),
        (r#"s.selected("b").value()"#, "a"),
        (r#"s.selected(2).selected("zz").value()"#, "2"),
        (r#"s.value("zz").value()"#, ""),
        (r#"s.option("b", "B").disable("a").value()"#, "B"),
        (r#"s.value(3).option("3", false).value()"#, "a"),
        (r#"s.disable("a").selected("a").value()"#, "a"),
        ("m.value()", ""),
        (r#"m.selected("a").selected("c").selected().join()"#, "c"),
        ("r.value()", ""),
        (r#"r.selected("2").selected().value"#, "2"),
        (r#"r.selected("a").selected("zz").value()"#, ""),
        (r#"r.selected("a").remove("a").value()"#, ""),
        ("createColorPicker().value()", "#000000"),
        (r##"createColorPicker("#ABC").value()"##, "#aabbcc"),
        ("createColorPicker(128).value()", "#808080"),
        ("createColorPicker(color(1, 2, 3, 4)).value()", "#010203"),
        (r#"createColorPicker().value("red").value()"#, "#ff0000"),
        (r##"str(green(createColorPicker("#ff8000").color()))"##, "128"),
    ] {
        assert_eq!(printed(&format!("{made} print({code} == {text:?});")), "true", "{code}");
    }
    assert!(failure("createSlider(0, 9).option(1);").contains("no options"));
    assert!(failure(r#"createColorPicker("nope");"#).contains("nope"));
}

#[test]
fn input_is_called_at_each_edit_and_changed_at_their_finish() {
    let source = r#"for control in [createSlider(0, 9, 0), createInput(), createSelect().option("a").option("b").option("c").disable("c"), createButton("Go").disable()] {
            let note = |name| |event| print(name, event.target.value());
            control.mousePressed(note("pressed")).input(note("input")).changed(note("changed"));
        }"#;
    let text = |text: &str| ControlValue::Text(text.to_owned());
    let drag = |number| Gesture::Edit(ControlValue::Number(number));
    on_both_tiers(source, |started| {
        let mut work = |index, gestures: &[Gesture]| {
            gestures.iter().for_each(|gesture| started.cx.operate_control(index, gesture).unwrap());
            started.take_output().replace('\n', ", ")
        };
        assert_eq!(work(0, &[drag(3.0), drag(7.0), Gesture::Finish]), "pressed 0, input 3, input 7, changed 7");
        assert_eq!(work(0, &[drag(3.0), drag(7.0), Gesture::Finish]), "pressed 7, input 3, input 7");
        let typing = [Gesture::Edit(text("h")), Gesture::Edit(text("hi")), Gesture::Finish, Gesture::Finish];
        assert_eq!(work(1, &typing), "input h, input hi, changed hi");
        assert_eq!(work(2, &["b", "c", "d"].map(|it| Gesture::Set(text(it)))), "pressed a, input b, changed b");
        assert_eq!(work(3, &[set(1.0)]), "");
        assert!(started.cx.warnings[0].fault.message.contains("control 2 `c`"));
    });
}

#[test]
fn an_imported_sketch_uses_a_controls_text_as_a_number_where_javascript_does() {
    let folder = tempfile::tempdir().unwrap();
    let source = r#"let menu;
        function setup() {
            menu = createSelect();
            menu.option("twelve", 12);
            const sides = menu.value();
            print(menu.value() * 2, sides == 12, sides === 12, sides + 1, sides > 9, sides > "9");
        }"#;
    std::fs::write(folder.path().join("menu.js"), source).unwrap();
    let sketch = |args: [&str; 4]| {
        std::process::Command::new(crate::cli::program()).current_dir(&folder).args(args).output().unwrap()
    };
    assert!(sketch(["import", "menu.js", "-o", "menu"]).status.success());
    assert_eq!(sketch(["render", "menu", "-o", "menu.png"]).stdout, b"24 true false 121 true false\n");
}

#[test]
fn methods_chain_and_outlive_removal() {
    let source = r#"let s = createSlider(0, 9).position(4, 5).size(80).style("color", "red").class("a").value(7);
        s.remove();
        print(s.value(), s.x, s.width, createCheckbox("a").checked(true).checked());
        print(createDiv("<b>1</b> < 2<br>").html("&lt;i&gt; &amp; é", true).html());"#;
    assert_eq!(printed(source), "7 4 80 true\n1 < 2\n<i> & é");
}

#[test]
fn operating_a_control_runs_its_callbacks_after_a_collection() {
    let source = r#"fn ticked() { print(this.checked()); }
        fn setup() {
            let word = ["pressed"];
            createButton("Go").mousePressed(|| print(word[0])).mouseClicked(|| print("clicked"));
            createSlider(0, 10, 5, 2).input(|event| print(event.target.value()));
            createCheckbox("On").changed(ticked);
        }
        fn draw() { for i in 0..400000 { let litter = [i, i, i, i]; } }"#;
    on_both_tiers(source, |started| {
        started.draw().unwrap();
        for (index, value) in [(0, 0.0), (1, 3.2), (1, 4.1), (1, f64::NAN), (1, 50.0), (2, 1.0), (9, 1.0)] {
            started.cx.operate_control(index, &set(value)).unwrap();
        }
        assert_eq!(started.take_output(), "pressed\nclicked\n4\n10\ntrue");
    });
}

#[test]
fn only_controls_that_show_are_widgets_and_their_number_is_limited() {
    let source = r#"createP("a").hide(); createP("b").remove(); createP("c").hide().show();
        fn draw() { for i in 0..2000 { createP(i).html("more"); } }"#;
    on_both_tiers(source, |started| {
        assert_eq!(looks(&started.cx.controls), [Look::Text("c".to_owned())]);
        assert_eq!(started.cx.controls.widgets()[0].index, 2);
        started.draw().unwrap();
        assert_eq!((started.cx.controls.widgets().len(), started.cx.warnings.len()), (999, 1));
    });
}

#[test]
fn the_users_values_are_in_place_when_the_same_controls_are_made_again() {
    let before = "createSlider(0, 9, 1); createSlider(0, 9, 1); createCheckbox(); createSlider(0, 9, 0);";
    let after = origin(
        "let all = [createSlider(0, 20, 1), createSlider(0, 9, 2), createCheckbox(), createCheckbox()];
         createP(all.map(|control| control.value()).join(\" \"));",
    );
    on_both_tiers(before, |started| {
        (0..4).for_each(|index| started.cx.operate_control(index, &set(7.0)).unwrap());
        let mut controls = started.cx.controls.clone();
        for _restart in 0..2 {
            let mut cx = Context::new(Canvas::new(9, 9, 1.0).unwrap(), Box::new(|_| ()));
            cx.controls.carry_over(&controls);
            Script::load(&after, &mut cx, Tier::Evaluator, Default::default()).unwrap().run_top_level(&mut cx).unwrap();
            controls = cx.controls;
            assert_eq!(looks(&controls)[4], Look::Text("7 2 true false".to_owned()));
        }
    });
}
