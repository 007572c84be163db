//! Builds each operation that infers its results from ill-typed operands and attributes. Each must end in an error or
//! in valid IR. It covers the dialects that are enabled, and `MLIRITE_TRIALS` sets the number of trials for each.
#![forbid(unsafe_code)]
#![cfg(feature = "func")]

mod pools;
mod trial;

use mlirite::{
    Context,
    definition::{OperationDefinition, Role},
    dialect::ENABLED,
};
use std::{
    env, fs,
    io::{Seek, Write},
    process::{Command, Stdio},
};

fn subjects() -> Vec<&'static OperationDefinition> {
    let infers = |definition: &&OperationDefinition| {
        definition.fields().iter().any(|field| matches!(field.role, Role::Result(Some(_))))
    };
    ENABLED.iter().flat_map(|dialect| dialect.operations()).filter(infers).collect()
}

fn trials() -> usize {
    env::var("MLIRITE_TRIALS").map_or(10, |count| count.parse().unwrap())
}

/// Runs the trials from a number on, and keeps in a file what it is doing, for its parent to find after a crash.
fn work(first: usize, log: &fs::File) {
    let (context, trials) = (Context::new(), trials());
    let (pools, mut counts) = (trial::Pools::new(&context), [0; 3]);
    for (index, definition) in subjects().into_iter().enumerate().skip(first / trials) {
        // An operation's seeds depend on no other operation, so a long run covers each short one.
        let name_hash = definition.name().bytes().fold(0u64, |hash, byte| hash.wrapping_mul(131) ^ u64::from(byte));
        let subject = pools.subject(definition);
        for number in first.max(index * trials)..(index + 1) * trials {
            let say = |stage: &str, details: &str| {
                let mut log = log;
                log.rewind().unwrap();
                log.write_all(format!("{number}\0{stage}\0{details}\0").as_bytes()).unwrap();
            };
            counts[subject.try_seed(name_hash ^ (number % trials) as u64, &say) as usize] += 1;
        }
    }
    println!("from trial {first}: {} not built, {} invalid, {} valid", counts[0], counts[1], counts[2]);
}

#[test]
fn ill_typed_fields_end_in_an_error_or_valid_ir() {
    if let (Ok(first), Ok(log)) = (env::var("MLIRITE_FIRST_TRIAL"), env::var("MLIRITE_TRIAL_LOG")) {
        return work(first.parse().unwrap(), &fs::File::create(log).unwrap());
    }
    let (log, subjects) = (tempfile::NamedTempFile::new().unwrap(), subjects());
    let (mut crashes, mut first) = (Vec::new(), 0);
    println!("{} operations", subjects.len());
    loop {
        let mut worker = Command::new(env::current_exe().unwrap());
        worker.arg("--nocapture").env("MLIRITE_FIRST_TRIAL", first.to_string()).env("MLIRITE_TRIAL_LOG", log.path());
        let status = worker.stdin(Stdio::null()).status().unwrap();
        if status.success() {
            break;
        }
        let record = fs::read_to_string(&log).unwrap();
        let [number, stage, details, ..] = Vec::from_iter(record.split('\0'))[..] else { panic!("{status}") };
        first = number.parse::<usize>().unwrap() + 1;
        let name = subjects[(first - 1) / trials()].name();
        // One crash is enough to know an operation by.
        first = first.next_multiple_of(trials());
        crashes.push(format!("== {name} crashes while {stage}:\n{details}"));
    }
    assert!(crashes.is_empty(), "\n{}", crashes.join("\n"));
}
