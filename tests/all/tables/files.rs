//! Files as spreadsheets save them, and what we save for spreadsheets.

use std::fs;

use super::with_file;
use crate::cli::{folder_with, run};

const CLEAN: &str = "town,price,note\nZürich,1234.5,\"a, b\"\nOslo,-0.25,\n";
const SHOW: &str = r#"print(t.getColumnCount(), t.getColumn("town"), t.getColumn("price"), t.getColumn("note"),
    t.getNum(0, "price") + t.getNum(1, "price"));"#;

#[test]
fn a_spreadsheets_file_gives_what_a_clean_one_does() {
    let utf16 = format!("\u{feff}{}", "town\tprice\tnote\r\nZürich\t1234,5\ta, b\r\nOslo\t-0,25\t\r\n");
    let german = "town;price;note\nZürich;1.234,5;a, b\nOslo;-0,25;\n";
    let texts = [
        CLEAN.to_owned(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        german.to_owned(),
        german.replace("1.234", "1\u{a0}234"),
        format!("sep=;\n{german}"),
        format!("Prices, 2024;;\n;;\n{german};;\n"),
        format!("Prices,,\n,,\n{CLEAN}"),
        format!("# Made: today\n# By: a, b\n{CLEAN}"),
        format!("```csv\n{CLEAN}```\n"),
        CLEAN.replace('\n', ",,\n\n  \n"),
        CLEAN.replace("town,price,note", " Town ,PRICE, note"),
        CLEAN.replace("25,", "25"),
        "town, price, note\nZürich, 1234.5, \"a, b\"\nOslo, -0.25, \n".to_owned(),
    ];
    let files =
        texts.into_iter().map(String::into_bytes).chain([utf16.encode_utf16().flat_map(u16::to_le_bytes).collect()]);
    for file in files {
        let expected = r#"3 ["Zürich", "Oslo"] ["1234.5", "-0.25"] ["a, b", ""] 1234.25"#;
        assert_eq!(with_file(&file, SHOW, 0).0, expected, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn other_cells_show_what_a_mark_means() {
    for (file, number) in [
        ("a,b\n1.500,x\n", "1.5"),
        ("a,b\n\"1,500\",x\n\"2,000.5\",y\n", "1500"),
        ("a,b\n\"1,500\",x\n\"2,5\",y\n", "1.5"),
        ("a;b\n1.500;x\n2.000.000;y\n", "1500"),
        ("a;b\n1.500;0.25\n", "1.5"),
        ("a;b\n1,500;0,25\n", "1.5"),
        ("a\n1,5\n2\n", "1.5"),
        ("a,b\n−1'500.5,x\n", "-1500.5"),
    ] {
        assert_eq!(with_file(file, "print(t.getNum(0, \"a\"));", 0).0, number, "{file}");
    }
}

#[test]
fn what_is_in_doubt_names_the_file_the_line_and_the_cause() {
    for (file, cause) in [
        (&b"a,b\n\n\"1,500\",2.5\n"[..], "thousands"),
        (b"a;b\n\n1.500;x\n", "thousands"),
        (b"a;b\n\n1.500;0,25\n", "thousands"),
        (b"a;b\n\n1.500;x\n0,25;y\n", "thousands"),
        (b"a,b\n\n12 kg,x\n", "not a number"),
        (b"a,b\n\n2024-01-15,x\n", "not a number"),
        (b"a,b\n\n(7),x\n", "not a number"),
        (b"a,b\n\n,x\n", "empty"),
        (b"a,b\n1,x\n1,500,x\n2,y\n", "3 cells"),
        (b"a,b\n\n1,\"x\n2,y\n", "quotation mark"),
        (b"a,b\n\n1,\"x\n2,\"y\"\n", "quotation mark"),
        (b"a,b\n\n1,Z\xfcrich\n", "UTF-8"),
    ] {
        let (_, report) = with_file(file, "print(t.getNum(0, \"a\"));", 1);
        let message = report.lines().next().unwrap();
        assert!(["t.csv", "line 3", cause].iter().all(|part| message.contains(part)), "{report}");
    }
    let (count, report) = with_file("a,b\nx,1\ny,2\nTotal,3\n", "print(t.getRowCount());", 0);
    assert!(count == "3" && report.contains("Line 4 of t.csv holds the totals"), "{report}");
}

#[test]
fn text_stays_text_and_numbers_stay_numbers() {
    let sketch = r#"fn setup() {
        let t = loadTable("in.csv", "header");
        t.addRow(["=1+1", -2.5, "12"]); t.addRow(["a;@b", 1e21, "<b>&"]);
        save(t, "out.csv"); saveTable(t, "out", "html");
        let w = createWriter("log"); w.print([1, 2]); w.close(); w.close();
    }"#;
    let folder = folder_with(&[("a.rhai", sketch), ("in.csv", "day;n;code\n2024-01-15;-1,50;007\n=A1;3;é\n")]);
    run(&folder, "render a.rhai -o out.png", 0);
    let [csv, html, log] =
        ["out.csv", "out.html", "log.txt"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(csv, "\u{feff}day,n,code\n2024-01-15,-1.50,'007\n'=A1,3,é\n'=1+1,-2.5,'12\n\"a;@b\",1e+21,<b>&\n");
    assert!(html.contains("<th>day</th>") && html.contains("<td>&lt;b&gt;&amp;</td>"), "{html}");
    assert_eq!(log, "1,2\n");
}

#[test]
fn a_saved_table_loads_back_the_same() {
    let sketch = r##"fn setup() {
        let cells = ["", "", "", "a", " a ", "'", "'7", "''=", "=1", "1,5", "1.500", "a;b", "a\tb", "x\n\ny", "\"", " \"q\"",
            "é", "sep=;", "```", "# a", "007", "true", 1.234, -7, 1500, 1e-9];
        for round in 0..150 {
            let t = Table();
            let has_header = round % 3 > 0;
            for column in 0..1 + round % 4 { t.addColumn(if has_header { "" + random(cells) } else { () }); }
            for row in 0..1 + round % 5 { t.addRow(t.columns.map(|title| random(cells))); }
            let name = random(["t.csv", "t.tsv"]);
            saveTable(t, name);
            let back = loadTable(name, has_header);
            if !back.equals(t) || back.toString() != t.toString() { print(name, t.columns, t.getArray(), back.getArray()); }
        }
    }"##;
    assert_eq!(run(&folder_with(&[("a.rhai", sketch)]), "render a.rhai --seed 1 -o out.png", 0).0, "");
}

#[test]
fn tables_and_writers_keep_to_the_file_rules() {
    for (calls, words) in [
        ("loadTable(\"../other.csv\");", "--allow-read"),
        ("saveTable(t, \"../other.html\");", "inside its own folder"),
        ("createWriter(\"page.html\").close();", "only pictures and data"),
    ] {
        let (_, report) = with_file(CLEAN, calls, 1);
        assert!(report.contains(words), "{report}");
    }
    assert!(with_file(CLEAN, "saveTable(t, \"t.csv\");", 0).1.contains("t-2.csv"));
}
