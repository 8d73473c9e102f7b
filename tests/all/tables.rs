//! Tables, writers, and noise in four dimensions.

mod files;
mod fourth_axis;

use sketch::runtime::Query;
use sketch::script::{Tier, with_deep_stack};

use crate::cli::{folder_with, run};
use crate::support::{Session, failure, printed};

const PEOPLE: &str = "name,n,x\nAda,1,2.5\nBo Li,2,-3\nCy,2,1e3\n";

/// What a sketch prints and reports, once it has loaded `file` with its header as `t`.
#[track_caller]
fn with_file(file: impl AsRef<[u8]>, calls: &str, status: i32) -> (String, String) {
    let sketch = format!("fn setup() {{ let t = loadTable(\"t.csv\", \"csv\", \"header\"); {calls} }}");
    let folder = folder_with(&[("a.rhai", &sketch)]);
    std::fs::write(folder.path().join("t.csv"), file).unwrap();
    let (out, report) = run(&folder, "render a.rhai --seed 1 -o out.png", status);
    (out.trim_end().to_owned(), report)
}

#[test]
fn the_methods_give_what_p5_gives() {
    let calls = r#"
        print(t.getRowCount(), t.getColumnCount(), t.columns, [t.get(0, "n")], t.getNum(2, "x"), t.getString(1, 0));
        print(t.getColumn("n"), t.getRow(1).obj, t.getObject("name").Cy.x, t.getObject()[1].name);
        print(t.findRow("2", "n").arr, t.findRows("2", 1).length, t.findRow(2, "n") == ());
        print(t.matchRow("^B", "name") == t.rows[1], t.matchRows("[ay]", 0).length);
        t.addColumn("z");
        let r = t.addRow(); r.setNum("n", "7"); r.setString("x", 8); r.set("name", true);
        print(t.get(0, "z") == (), r.arr);
        t.removeRow(0); t.removeColumn("n");
        print(t.columns, t.getArray());
        t.removeRow(2); t.removeTokens("iB", "name");
        print(t.getColumn(0));
        t.clearRows();
        print(t.getRowCount(), t.getColumnCount(), TableRow("a;b", ";").arr);
        let w = createWriter("w.txt"); w.write([1, "a"]); w.print(0.5); w.write(true);
        print([w.content, w.name]);"#;
    let expected = r#"3 3 ["name", "n", "x"] ["1"] 1000 Bo Li
["1", "2", "2"] #{"n": "2", "name": "Bo Li", "x": "-3"} 1e3 Bo Li
["Bo Li", "2", "-3"] 2 true
true 2
true [true, 7, "8"]
["name", "x", "z"] [["Bo Li", "-3"], ["Cy", "1e3"], [true, "8"]]
["o L", "Cy"]
0 3 ["a", "b"]
["1,a0.5\ntrue", "w.txt"]"#;
    assert_eq!(with_file(PEOPLE, calls, 0).0, expected);
}

#[test]
fn load_table_takes_the_forms_of_both_versions_of_p5() {
    let calls = r#"
        print(loadTable("t.csv").getRowCount(), loadTable("t.csv").columns, loadTable("t.csv", ",", false).get(0, 1));
        print(loadTable("t.csv", ",", true).equals(t), loadTable("t.csv", "header", "csv").equals(t));
        saveStrings(["a|b", "1,5|2"], "bars.txt");
        loadTable("bars.txt", "|", "header", |bars| print(bars.getNum(0, "a")));
        loadTable("none.csv", "header", |table| print("found"), |why| print(why.contains("none.csv")));"#;
    assert_eq!(with_file(PEOPLE, calls, 0).0, "4 [(), (), ()] n\ntrue true\n1.5\ntrue");
}

#[test]
fn rows_stay_tied_to_their_table_and_copies_do_not() {
    let calls = r#"
        let spare = t.copy();
        let bo = t.getRow(1);
        t.rows.reverse(); t.rows[0].arr[1] = 9; bo.setNum("n", 5);
        print(t.getColumn("n"), spare.getColumn("n"));
        let part = Table(); part.addColumn("x"); part.addRow(bo);
        let whole = Table(spare.findRows("2", "n"));
        t.removeRow(1); t.removeColumn("name");
        print(bo.getString("name"), bo.table == (), part.getNum(0, 0), whole.getString(1, "name"), t.getNum(1, "x"));"#;
    assert_eq!(with_file(PEOPLE, calls, 0).0, "[9, 5, \"1\"] [\"1\", \"2\", \"2\"]\nBo Li true -3 Cy 2.5");
}

const BUILT: &str = r#"let t = Table(); t.columns = ["i", "square"]; for i in 0..300 { t.addRow([i, i * i]); }"#;

#[test]
fn every_tier_sees_changes_made_in_a_loop() {
    let body = r#"let sum = 0;
        for i in 0..t.rows.length { t.setNum(0, "i", i); sum += t.getNum(0, 0) + t.rows[i].arr[1]; } print(sum);"#;
    let expected: u32 = (0..300).map(|i| i + i * i).sum();
    assert_eq!(printed(&format!("fn setup() {{ {BUILT} {body} }}")), expected.to_string());
}

#[test]
fn mistakes_are_explained() {
    for (call, words) in [
        ("t.getNum(300, 0);", "no row 300"),
        ("t.getNum(0, 2);", "no column 2"),
        ("t.getNum(0, \"sqare\");", "`square`"),
        ("t.addRow().getNum(0);", "is empty"),
        ("t.setNum(0, 0, \"12 kg\");", "a number"),
        ("t.rows.push(3); t.getArray();", "item 300"),
        ("t.columns = 3; t.get(0, 0);", "must be an array"),
        ("t.columns[1] = \"i\"; t.get(0, \"i\");", "both have the title"),
        ("saveTable(t, \"t.png\");", ".csv"),
        ("loadTable(\"t.xlsx\");", "workbook"),
        ("loadTable(\"t.csv\", \"headers\");", "\"header\""),
    ] {
        let report = failure(&format!("fn setup() {{ {BUILT} {call} }}"));
        assert!(report.contains(words), "{call}\n{report}");
    }
}

#[test]
fn a_table_rewinds_and_shows_in_the_inspector() {
    let source = r#"let t; let log;
        fn setup() {
            createCanvas(4, 4); log = createWriter("log.txt");
            saveStrings(["n,word", "0,a", "5,b"], "t.csv"); t = loadTable("t.csv", "header");
        }
        fn draw() {
            t.setNum(0, "n", t.getNum(0, "n") + 1); t.addRow([1]); log.write("x");
            print(t.getNum(0, "n"), t.getRowCount(), log.content.length, t.getNum(1, 0));
        }"#;
    with_deep_stack(|| {
        let mut session = Session::start(source, Tier::Eager).unwrap();
        session.advance(90).unwrap();
        session.sketch.seek(20).unwrap();
        session.take_output();
        session.advance(1).unwrap();
        assert_eq!(session.take_output(), "21 23 21 5");

        let mut query = Query { rows: 0..100, ..Query::default() };
        let closed = session.sketch.inspect(&query).rows;
        query.open.extend(closed.into_iter().map(|row| row.path));
        let shown = format!("{:?}", session.sketch.inspect(&query).rows);
        assert!(["Table(t.csv)", "columns", "5, b"].iter().all(|part| shown.contains(part)), "{shown}");
    });
}

#[test]
fn unclear_tables_are_read_rightly_or_refused() {
    let source = r#"let t = loadTable("t.csv", "header"); print(t.columns, t.getRowCount());"#;
    let load = |text, status| {
        let folder = crate::cli::folder_with(&[("a.rhai", source), ("t.csv", text)]);
        crate::cli::run(&folder, "render a -o a.png", status)
    };
    assert_eq!(load("Rainfall\n\nmm\n78\n55\n", 0).0, "[\"mm\"] 2\n");
    assert_eq!(load("Station,North\n\nmonth,mm\nJan,78\nFeb,55\n", 0).0, "[\"month\", \"mm\"] 2\n");
    assert_eq!(load("month,mm\n\nJan,78\nFeb,55\nMar,41\n", 0).0, "[\"month\", \"mm\"] 3\n");
    assert!(load("name\nSmith, J\nJones, K\n", 1).1.contains("quotation marks"));
    assert!(load("id, note\n1, \"two\nlines\"\n", 1).1.contains("line 2 is not closed"));
}
