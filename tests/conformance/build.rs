//! Writes, for each operation, a function that calls every getter of its typed handle.

use mlirite_ods::{
    Tablegen,
    model::{Operation, Role},
    names, upstream,
};
use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let (include, program) = (env::var("DEP_MLIRITE_INCLUDE")?, env::var("DEP_MLIRITE_TABLEGEN")?);
    println!("cargo::rustc-env=MLIRITE_INCLUDE={include}\ncargo::rustc-env=MLIRITE_TABLEGEN={program}");
    let tablegen = Tablegen { program: program.into(), includes: vec![include.clone().into()] };
    let mut table = String::new();
    for dialect in upstream::read(&tablegen, include.as_ref(), &|_| true)? {
        for operation in &dialect.operations {
            let handle = format!("mlirite::dialect::{}::{}Ref", names::module(&dialect.name), operation.type_name);
            let calls = calls(operation);
            table +=
                &format!("({:?}, |seen| {{ let (view, copy) = seen.cast::<{handle}>(); {calls} }}),\n", operation.name);
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("getters.rs"), format!("&[\n{table}]"))?)
}

fn calls(operation: &Operation) -> String {
    let call = |field: &mlirite_ods::model::Field| {
        let (name, getter) = (&field.name, &field.rust_name);
        match field.role {
            Role::Attribute(_) | Role::Property(_) => {
                format!("seen.attribute({name:?}, copy.set_{getter}(view.{getter}()));")
            }
            _ => format!("seen.{}s.add(view.{getter}());", field.role.noun()),
        }
    };
    let mixed = operation.mixed_lists.iter().map(|list| {
        let [constants, values] = [list.constants, list.values].map(|slot| &operation.fields[slot]);
        format!("seen.mixed(view.{}(), {:?}, view.{}());", list.rust_name, constants.name, values.rust_name)
    });
    operation.fields.iter().map(call).chain(mixed).collect()
}
