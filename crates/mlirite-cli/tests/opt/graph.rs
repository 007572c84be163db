//! `mlirite graph`.

use crate::{Outcome, command};
use std::collections::HashMap;

const SOURCE: &str = r#"
func.func @count(%limit: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one : i32)
^loop(%i: i32):
  %next = arith.addi %i, %one : i32
  %more = arith.cmpi slt, %next, %limit : i32
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  return %i : i32
}
func.func @"\"]; \\N &lt;"() {
  return
}"#;

fn graph(arguments: &[&str]) -> Outcome {
    Outcome::of(&mut command("graph", arguments), SOURCE)
}

/// Lists the visible edges, each end by the first line of its label.
fn edges(arguments: &[&str]) -> Vec<String> {
    let text = graph(arguments).text();
    let nodes = text.lines().filter_map(|line| line.trim().split_once(" [label=\""));
    let labels: HashMap<_, _> = nodes.map(|(node, rest)| (node, rest.split(['"', '\\']).next().unwrap())).collect();
    let edge = |line: &str| {
        let (from, to) = line.trim().split_once(" [")?.0.split_once(" -> ")?;
        Some(format!("{} > {}", labels[from], labels[to]))
    };
    text.lines().filter(|line| !line.contains("invis")).filter_map(edge).collect()
}

#[test]
fn data_flows_from_values_to_users() {
    let expected = [
        "arith.constant > cf.br",
        "argument 0: i32 > arith.addi",
        "arith.constant > arith.addi",
        "arith.addi > arith.cmpi",
        "argument 0: i32 > arith.cmpi",
        "arith.cmpi > cf.cond_br",
        "arith.addi > cf.cond_br",
        "argument 0: i32 > func.return",
    ];
    assert_eq!(edges(&["--function", "count", "--only", "data"]), expected);
}

#[test]
fn control_flows_into_regions_and_along_branches() {
    let data = edges(&["-f", "@count", "--only", "data"]);
    let mut control = edges(&["-f", "count"]);
    control.retain(|edge| !data.contains(edge));
    assert_eq!(control, ["func.func @count > ^bb0", "cf.br > ^bb1", "cf.cond_br > ^bb1", "cf.cond_br > ^bb2"]);
    assert!(edges(&["--only", "control"]).contains(&"^bb1 > arith.addi".into()));
}

#[test]
fn a_name_stays_text() {
    assert!(graph(&[]).text().contains(r#"[label="func.func @\"]; \\N &amp;lt;\n"#));
}

#[test]
fn a_missing_function_is_named() {
    graph(&["--function", "cuont"]).assert_fails("no function `cuont`; it defines count");
}
