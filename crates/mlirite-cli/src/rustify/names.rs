//! Names for variables.

use std::collections::{HashMap, HashSet};

/// The variables in scope. None hides another.
pub struct Names {
    taken: HashSet<String>,
    /// The number to try first after each stem, so that naming stays linear.
    counters: HashMap<String, usize>,
    /// Each local variable, with its stem and that stem's counter before it.
    locals: Vec<(String, String, usize)>,
}

impl Names {
    pub fn new() -> Self {
        let taken = ["b", "context", "joint", "module"].map(String::from).into();
        Self { taken, counters: HashMap::new(), locals: Vec::new() }
    }

    /// Names a variable that lives to the end of `build`.
    pub fn global(&mut self, hint: &str) -> String {
        self.claim(&stem(hint)).0
    }

    /// Names a variable that lives until its scope is [left](Self::leave).
    pub fn local(&mut self, hint: &str) -> String {
        let stem = stem(hint);
        let (name, counter) = self.claim(&stem);
        self.locals.push((name.clone(), stem, counter));
        name
    }

    /// Names a loop's counter.
    pub fn counter(&mut self) -> String {
        let letter = ["i", "j", "k"].into_iter().find(|&letter| !self.taken.contains(letter));
        self.local(letter.unwrap_or("i"))
    }

    /// Returns the mark with which to leave the scope that starts here.
    pub fn enter(&self) -> usize {
        self.locals.len()
    }

    pub fn leave(&mut self, mark: usize) {
        for (name, stem, counter) in self.locals.drain(mark..).rev() {
            self.taken.remove(&name);
            self.counters.insert(stem, counter);
        }
    }

    /// Returns a new name, and the stem's counter as it was. Arguments count from `arg0`, as MLIR's do.
    fn claim(&mut self, stem: &str) -> (String, usize) {
        let counter = self.counters.entry(stem.into()).or_default();
        let (before, is_numeric) = (*counter, stem.ends_with(|last: char| last.is_ascii_digit()));
        loop {
            let name = match *counter {
                0 if stem != "arg" => stem.into(),
                number if is_numeric => format!("{stem}_{number}"),
                number => format!("{}{number}", stem.trim_end_matches('_')),
            };
            *counter += 1;
            // `i8` would read as a type.
            if (stem != "i" || !["i1", "i8", "i16", "i32", "i64"].contains(&name.as_str()))
                && self.taken.insert(name.clone())
            {
                return (name, before);
            }
        }
    }
}

fn stem(hint: &str) -> String {
    mlirite_ods::names::snake(&hint.chars().take(40).collect::<String>())
}
