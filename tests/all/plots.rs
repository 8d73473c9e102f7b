//! `plot`: what is kept of the values, through rewinds and edits.

mod charts;
mod table;

use sketch::runtime::Reload;
use sketch::script::{Tier, with_deep_stack};

use crate::builtins::assert_fails;
use crate::support::Session;

fn after(frames: u64, source: &str, check: impl FnOnce(&mut Session) + Send) {
    with_deep_stack(|| {
        let mut session = Session::start(source, Tier::Eager).unwrap();
        session.advance(frames).unwrap();
        check(&mut session);
    });
}

fn drawing(body: &str) -> String {
    format!("fn draw() {{ {body} }}")
}

fn names(session: &Session) -> Vec<String> {
    session.sketch.plots().iter().map(|series| series.name().to_owned()).collect()
}

fn points(session: &Session, name: &str) -> Vec<[f64; 2]> {
    let series = session.sketch.plots().into_iter().find(|series| series.name() == name).expect(name);
    series.points().iter().map(|point| point.to_array()).collect()
}

#[test]
fn a_frame_has_one_value_but_any_number_of_points_of_a_curve() {
    let body = r#"for i in 0..2 { plot("a", frameCount * 10 + i); plot("b", frameCount + i / 2, i); }
        if frameCount == 2 { plot("c", createVector(3, 4)); }"#;
    after(2, &drawing(body), |session| {
        assert_eq!(points(session, "a"), [[1.0, 11.0], [2.0, 21.0]]);
        assert_eq!(points(session, "b"), [[1.0, 0.0], [1.5, 1.0], [2.0, 0.0], [2.5, 1.0]]);
        assert_eq!(points(session, "c"), [[3.0, 4.0]]);
    });
}

#[test]
fn a_curve_that_is_swept_in_each_frame_replaces_itself() {
    after(
        3,
        &drawing(r#"for x in 0..2 { plot("swept", x, frameCount); plot("falling", 7, frameCount); }"#),
        |session| {
            assert_eq!(points(session, "swept"), [[0.0, 3.0], [1.0, 3.0]]);
            assert_eq!(points(session, "falling").len(), 6);
        },
    );
}

#[test]
fn only_the_latest_points_are_kept() {
    after(1300, &drawing(r#"plot("a", 1); for i in 0..5 { plot("b", frameCount, i); }"#), |session| {
        let (a, b) = (points(session, "a"), points(session, "b"));
        assert_eq!((a.len(), a[0], b.len(), b[0]), (1200, [101.0, 1.0], 5000, [301.0, 0.0]));
    });
}

#[test]
fn mistakes_are_named() {
    assert_fails(r#"for i in 0..40 { plot("ball " + i, i); }"#, r#"at most 32 plots, and "ball 32" is one more"#);
    assert_fails(r#"plot("a", 1); plot("a", 1, 2);"#, "both against the frames and as x and y");
    assert_fails("plot(3, 4);", "a string");
    assert_fails(r#"plot("", 4);"#, "1 to 100 letters");
    assert_fails(r#"plot("a", "4");"#, "a number");
    assert_fails(r#"drawPlots(0, 0, 9, 9, ["a", 1]);"#, "the name of a plot");
}

#[test]
fn plots_go_back_and_forward_with_the_rewind() {
    after(70, &drawing(r#"plot("a", random()); if frameCount > 40 { plot("late", 1, frameCount); }"#), |session| {
        let all = points(session, "a");
        session.sketch.seek(33).unwrap();
        assert_eq!((names(session), &points(session, "a")[..]), (vec!["a".to_owned()], &all[..33]));
        session.sketch.seek(70).unwrap();
        assert_eq!((points(session, "a"), points(session, "late").len()), (all.clone(), 30));
        session.sketch.seek(50).unwrap();
        session.advance(2).unwrap();
        assert_eq!(points(session, "a"), all[..52]);
    });
}

#[test]
fn a_paused_frame_that_is_drawn_again_replaces_its_points() {
    let source = |value: u8| drawing(&format!(r#"plot("a", {value}); plot("b", frameCount, {value});"#));
    after(2, &source(5), |session| {
        session.sketch.is_paused = true;
        for value in [6, 7] {
            session.save(&source(value)).unwrap();
            for name in ["a", "b"] {
                assert_eq!(points(session, name), [[1.0, 5.0], [2.0, value.into()]]);
            }
        }
    });
}

#[test]
fn an_edit_removes_just_the_plots_that_it_no_longer_makes() {
    let source = |body: &str| {
        format!(
            r#"fn helper() {{ plot("helped", 1); }}
            fn setup() {{ plot("start" + 1, 1, 2); }}
            fn draw() {{ if frameCount == 2 {{ plot("rare" + 1, 1); }} {body} }}"#
        )
    };
    for (before, edited, left) in [
        (r#"plot("a", 1); plot("b", 2);"#, r#"plot("b", 3);"#, &["b"][..]),
        (r#"plot("a", 1);"#, r#"plot("renamed", 1);"#, &["renamed"]),
        (r#"plot("a", 1);"#, r#"plot("a", 1, 2);"#, &["a"]),
        (r#"if true { plot("a", 1); }"#, r#"if frameCount < 0 { plot("a", 1); }"#, &[]),
        (r#"if frameCount == 3 { plot("a", 1); }"#, r#"if frameCount == 3 { plot("a", 2); }"#, &["a"]),
        ("helper();", "circle(1, 1, 1);", &[]),
        (r#"for i in 0..3 { plot("n" + i, i); }"#, r#"for i in 0..2 { plot("n" + i, i); }"#, &["n0", "n1"]),
        (r#"for i in 0..30 { plot("n" + i, i); }"#, r#"for i in 0..2 { plot("m" + i, i); }"#, &["m0", "m1"]),
    ] {
        for is_paused in [false, true] {
            after(6, &source(before), |session| {
                session.sketch.is_paused = is_paused;
                assert!(matches!(session.save(&source(edited)).unwrap(), Reload::Swapped(_)));
                session.advance(u64::from(!is_paused)).unwrap();
                let (others, own): (Vec<_>, Vec<_>) =
                    names(session).into_iter().partition(|name| name == "start1" || name == "rare1");
                assert!(own == left && others.len() == 2, "{edited}, paused: {is_paused}: {own:?}, {others:?}");
            });
        }
    }
}

#[test]
fn a_changed_variable_keeps_the_points_so_far() {
    let source = |gain: u8| format!(r#"let gain = {gain}; fn draw() {{ plot("a", gain); plot("b" + 1, gain); }}"#);
    after(2, &source(5), |session| {
        session.save(&source(6)).unwrap();
        assert_eq!(names(session), ["a", "b1"]);
        session.advance(1).unwrap();
        for name in ["a", "b1"] {
            assert_eq!(points(session, name), [[1.0, 5.0], [2.0, 5.0], [3.0, 6.0]]);
        }
    });
}

#[test]
fn an_edit_that_fails_leaves_the_plots_as_they_were() {
    after(2, &drawing(r#"plot("a", 1);"#), |session| {
        session.save(&drawing(r#"plot("b", 1); throw "no";"#)).unwrap();
        assert!(session.advance(1).is_err());
        assert_eq!((names(session), points(session, "a").len()), (vec!["a".to_owned()], 2));
    });
}
