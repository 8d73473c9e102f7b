//! `Date`. The expected values are Node's, and hold in any time zone.

use sketch::script::{Tier, with_deep_stack};

use crate::builtins::{assert_agrees_with_node, assert_fails};
use crate::support::{Session, printed};

#[test]
fn dates_give_what_node_gives() {
    assert_agrees_with_node(include_str!("../answers/dates.txt"));
}

#[test]
fn local_parts_carry_over_and_are_written_in_american_english() {
    let source = "let date = Date(2020, 12, 31, 11, 65, 9); date.setMonth(1);
        print(date.getFullYear(), date.getMonth(), date.getDate(), date.getDay(), date.getHours(), date.getMinutes());
        print(date.toDateString()); print(date.toLocaleString()); print(date.toTimeString().slice(0, 12));
        for text in [`${date}`, date.toLocaleString(), \"2021-03-03T12:05:09\", \"March 3, 2021 12:05:09\"] {
            print(Number(Date(text)) - Number(date));
        }";
    assert_eq!(printed(source), "2021 2 3 3 12 5\nWed Mar 03 2021\n3/3/2021, 12:05:09 PM\n12:05:09 GMT\n0\n0\n0\n0");
}

#[test]
fn a_date_is_shared_and_a_copy_is_not() {
    let source = "let a = Date(0); let b = a; let c = Date(a); let d = a.copy(); a.setUTCSeconds(2);
        print(type_of(a), [b, c, d].map(Number));";
    assert_eq!(printed(source), "Date [2000, 0, 0]");
}

#[test]
fn a_sketchs_own_date_wins() {
    assert_eq!(printed("fn Date.constructor(day) { this.day = day; } print(Date(3).day);"), "3");
    assert_eq!(printed("fn Date(day) { day + 1 } print(Date(3));"), "4");
}

#[test]
fn mistakes_are_explained() {
    assert_fails("Date(\"never\").toISOString();", "This date is invalid");
    assert_fails("Date(0).toLocaleDateString(\"de-DE\");", "en-US");
}

/// The second date is skipped when the clocks change, and the third comes twice.
#[cfg(unix)]
#[test]
fn local_time_follows_the_zone_and_its_summer_time() {
    let source = "for date in [Date(2021, 0, 1), Date(2021, 2, 14, 2, 30), Date(2021, 10, 7, 1, 30)] {
        print(date.toISOString(), date.getHours(), date.getTimezoneOffset(), date.toTimeString().slice(9, 17));
    }";
    let folder = crate::cli::folder_with(&[("a.rhai", source)]);
    let mut command = crate::cli::command(folder.path(), "render a.rhai -o out.png");
    let output = command.env("TZ", "EST5EDT,M3.2.0,M11.1.0").output().unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "2021-01-01T05:00:00.000Z 0 300 GMT-0500\n2021-03-14T07:30:00.000Z 3 240 GMT-0400\n\
         2021-11-07T05:30:00.000Z 1 240 GMT-0400\n"
    );
}

#[test]
fn the_present_keeps_step_with_the_sketchs_clock_and_rewinds() {
    let source = "let start = Date.now();
        fn setup() { frameRate(2); }
        fn draw() { print(abs(Date.now() - start - millis()) < 1, Date().getSeconds() == second(), Date.now()); }";
    with_deep_stack(|| {
        let mut session = Session::start(source, Tier::Eager).unwrap();
        session.advance(3).unwrap();
        session.take_output();
        session.advance(4).unwrap();
        let first = session.take_output();
        assert_eq!(first.matches("true true").count(), 4, "{first}");
        session.sketch.seek(3).unwrap();
        session.advance(4).unwrap();
        assert_eq!(session.take_output(), first);
    });
}
