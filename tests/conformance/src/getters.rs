//! Each typed getter against the untyped operation.

use crate::files;
use mlirite::{
    Context, Result,
    dialect::Mixed,
    ir::{
        BlockRef, DictionaryAttribute, Module, OperationBuilder, OperationRef, RegionRef, TypedOperation, Value, Values,
    },
};
use std::{
    collections::HashMap,
    env, fs,
    io::{self, Write},
    path::Path,
};

const EXCEPTIONS: &str = include_str!("../exceptions.txt");

/// Gives what all the getters of one kind of operation return to a [`Seen`].
type Getters = fn(&mut Seen);

#[allow(unused_variables, reason = "some operations have no attribute, or no field at all")]
static GETTERS: &[(&str, Getters)] = include!(concat!(env!("OUT_DIR"), "/getters.rs"));

/// What the getters of one operation have returned.
struct Seen<'c> {
    operation: OperationRef<'c>,
    /// An operation of the same kind, whose setters are given what the attributes' getters return.
    copy: OperationRef<'c>,
    results: Runs<Value<'c>>,
    operands: Runs<Value<'c>>,
    regions: Runs<RegionRef<'c>>,
    successors: Runs<BlockRef<'c>>,
    faults: Vec<String>,
}

/// The elements of each field of one role.
struct Runs<T>(Vec<Vec<T>>);

impl<T: Copy + PartialEq> Runs<T> {
    fn add(&mut self, run: impl Run<T>) {
        self.0.push(run.elements());
    }

    /// The fields must hold all the elements in order, each as many as the segment sizes say.
    fn agree(&self, all: impl IntoIterator<Item = T>, sizes: Option<&[i32]>) -> bool {
        self.0.concat() == Vec::from_iter(all)
            && sizes.is_none_or(|sizes| self.0.iter().map(|run| run.len() as i32).eq(sizes.iter().copied()))
    }
}

/// What a getter returns.
trait Run<T> {
    fn elements(self) -> Vec<T>;
}

macro_rules! runs {
    ($($run:ty => $element:ident, |$this:ident| $elements:expr;)*) => {$(
        impl<'c> Run<$element<'c>> for $run {
            fn elements(self) -> Vec<$element<'c>> {
                let $this = self;
                Vec::from_iter($elements)
            }
        }
    )*};
}

runs! {
    Value<'c> => Value, |one| [one];
    Option<Value<'c>> => Value, |optional| optional;
    Values<'c> => Value, |all| all;
    Vec<Values<'c>> => Value, |lists| lists.into_iter().flatten();
    RegionRef<'c> => RegionRef, |one| [one];
    Vec<RegionRef<'c>> => RegionRef, |all| all;
    BlockRef<'c> => BlockRef, |one| [one];
    Vec<BlockRef<'c>> => BlockRef, |all| all;
}

impl<'c> Seen<'c> {
    fn cast<T: TypedOperation<'c>>(&self) -> (T, T) {
        self.operation.cast().zip(self.copy.cast()).expect("an operation casts to its own handle")
    }

    fn attribute(&mut self, name: &str, copied: Result<()>) {
        let (original, copy) = (self.operation.attribute(name), self.copy.attribute(name));
        if copied.is_err() || original != copy {
            self.faults.push(format!("`{name}` is {original:?}, but its getter gave {copy:?} ({copied:?})"));
        }
    }

    fn mixed(&mut self, list: Vec<Mixed<'c>>, constants: &str, mut values: Values<'c>) {
        let stored: &[i64] = self.operation.attribute(constants).and_then(|array| array.cast()).unwrap_or_default();
        let element = |&constant| {
            if constant == i64::MIN { values.next().map(Mixed::Value) } else { Some(Mixed::Constant(constant)) }
        };
        if !stored.iter().map(element).eq(list.into_iter().map(Some)) {
            self.faults.push(format!("the mixed list of `{constants}` differs"));
        }
    }
}

fn faults(operation: OperationRef, getters: Getters) -> Vec<String> {
    let copy = OperationBuilder::new(operation.name(), operation.location()).build().unwrap();
    let (results, operands, regions, successors) = (Runs(vec![]), Runs(vec![]), Runs(vec![]), Runs(vec![]));
    let mut seen = Seen { operation, copy: *copy, results, operands, regions, successors, faults: Vec::new() };
    getters(&mut seen);
    // An operation without segments may still carry a discardable attribute of that name.
    let sizes = |name| operation.properties()?.cast::<DictionaryAttribute>()?.get(name)?.cast();
    let roles = [
        ("results", seen.results.agree(operation.results(), sizes("resultSegmentSizes"))),
        ("operands", seen.operands.agree(operation.operands(), sizes("operandSegmentSizes"))),
        ("regions", seen.regions.agree(operation.regions(), None)),
        ("successors", seen.successors.agree(operation.successors(), None)),
    ];
    seen.faults.extend(roles.iter().filter(|(_, agree)| !agree).map(|(role, _)| format!("its {role} differ")));
    seen.faults
}

fn check(directory: &Path) {
    let (context, getters) = (Context::new(), HashMap::<_, _>::from_iter(GETTERS.iter().copied()));
    let (mut all, mut counts, mut cases) = (Vec::new(), HashMap::<_, usize>::new(), 0);
    for file in files(directory, ".mlir") {
        for (number, text) in fs::read_to_string(&file).unwrap().split("\n// -----\n").enumerate() {
            // Two cases may give one name to different structures.
            let fresh = text.contains("struct<\"").then(Context::new);
            let name = format!("{}#{}", file.strip_prefix(directory).unwrap().display(), number + 1);
            let module = match Module::parse_named(fresh.as_ref().unwrap_or(&context), text, &name) {
                Err(_) if EXCEPTIONS.contains(&format!("\n{name}: ")) => continue,
                parsed => parsed.unwrap(),
            };
            cases += 1;
            module.walk(|operation| {
                if let Some((&kind, &getters)) = getters.get_key_value(operation.name()) {
                    *counts.entry(kind).or_default() += 1;
                    all.extend(faults(operation, getters).iter().map(|fault| format!("{name}: {kind}: {fault}")));
                }
            });
        }
    }
    let (operations, kinds) = (counts.values().sum::<usize>(), counts.len());
    println!("{} disagreements in {operations} operations of {kinds} kinds, from {cases} cases", all.len());
    assert!(all.is_empty() && operations > 0, "{all:#?}");
}

#[test]
fn getters_agree_on_the_samples() {
    check(&Path::new(env!("CARGO_MANIFEST_DIR")).join("samples"));
}

#[test]
fn getters_agree_on_the_corpus() {
    match env::var_os("MLIRITE_CORPUS") {
        Some(corpus) => check(Path::new(&corpus)),
        // Unlike `eprintln!`, this shows for a test that passes.
        None => {
            writeln!(io::stderr(), "getters_agree_on_the_corpus: SKIPPED, since MLIRITE_CORPUS is not set").unwrap()
        }
    }
}
