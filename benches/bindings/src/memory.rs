//! The peak memory of a million operations, each side in a process of its own.

use crate::{
    Sizes,
    creation::{self, Workload},
};
use std::{env, fs, process::Command};

pub const CHILD: &str = "--peak-memory-of";

fn peak_kilobytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok()).unwrap()
}

pub fn child(side: &str) {
    match side {
        "cpp" => creation::cpp(Workload::Plain, 1_000_000, None),
        _ => creation::typestate(&mlirite::Context::new(), Workload::Plain, 1_000_000, None),
    };
    println!("{}", peak_kilobytes());
}

pub fn run(_: Sizes) {
    let [ours, theirs] = ["mlirite", "cpp"].map(|side| -> f64 {
        let output = Command::new(env::current_exe().unwrap()).args([CHILD, side]).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().parse().unwrap()
    });
    let figure = format!("{:.0} MB", ours / 1024.0);
    crate::table::row("peak memory for a million operations", "C++", Some(0.95), &[theirs / ours], &figure);
}
