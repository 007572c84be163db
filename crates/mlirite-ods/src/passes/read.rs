//! Turns the installed definitions of passes into the model.

use super::{
    Anchor, Pass, PassOption, Source, cpp,
    upstream::{self, Pipeline},
};
use crate::{Error, Record, Result, Tablegen, model::Documentation, read::one_line, tablegen::side_by_side};
use std::{fs, path::Path};

/// Reads every upstream pass and pipeline, enabled or not, from the headers under `include`, sorted by name.
pub fn read(tablegen: &Tablegen, include: &Path) -> Result<Vec<Pass>> {
    let root = include.join("mlir");
    let is_21 = crate::upstream::version(include)? == 21;
    let is_installed = |name| !is_21 || !upstream::NEW_IN_22.contains(&name);
    let read_group = |&(directory, group, features): &(&str, &str, &[&str])| {
        let moved = upstream::DIRECTORIES_IN_21.iter().find(|(name, _)| is_21 && *name == group);
        let directory = moved.map_or(directory, |(_, directory)| directory);
        let records = tablegen.read(&root.join(directory).join("Passes.td"))?;
        Ok(records.instances_of("PassBase").map(|record| pass(record, group, features)).collect::<Vec<_>>())
    };
    let groups = upstream::GROUPS.iter().filter(|(_, group, _)| is_installed(group));
    let mut passes = side_by_side(groups.map(|group| || read_group(group)))?.concat();
    for definition in upstream::PIPELINES.iter().filter(|pipeline| is_installed(pipeline.name)) {
        passes.push(pipeline(definition, &root)?);
    }
    passes.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(passes)
}

fn pass(record: Record, group: &str, features: &[&str]) -> Pass {
    let base = record.text("baseClass").trim_end_matches('>');
    let anchor = upstream::ANCHORS.iter().find(|(class, _)| base.ends_with(class));
    let mut pass = Pass {
        name: record.text("argument").into(),
        title: record.name().into(),
        documentation: Documentation {
            summary: one_line(record.text("summary")),
            description: record.text("description").into(),
        },
        source: Source::Constructor(format!("mlirCreate{group}{}", record.name())),
        anchor: anchor.map_or(Anchor::Any, |&(_, anchor)| anchor),
        options: record.list("options").map(option).collect(),
        features: features.iter().map(|&feature| feature.into()).collect(),
        needs_trust: false,
        needs_registry: false,
    };
    upstream::amend(&mut pass, group == "Conversion");
    pass
}

fn option(record: Record) -> PassOption {
    let mut description = one_line(record.text("description"));
    let default = record.text("defaultValue");
    // Any other default is a C++ expression, which would mean little to a reader of Rust.
    if default.parse::<bool>().is_ok() || default.parse::<i64>().is_ok() || default.starts_with('"') {
        description = format!("{}. The default is `{default}`.", description.trim_end_matches('.'));
    }
    let (cpp_type, values) = (record.text("type"), record.text("additionalOptFlags"));
    cpp::option(record.text("argument"), &description, cpp_type, values, record.is("ListOption"))
}

fn pipeline(definition: &Pipeline, root: &Path) -> Result<Pass> {
    let read_options = |(header, name): (&str, &str)| {
        let path = root.join(header);
        let text = fs::read_to_string(&path).map_err(|error| Error::unreadable(&path, error))?;
        cpp::options_of_struct(&text, name)
            .ok_or_else(|| Error::new(format!("cannot find the options of `{name}` in {}", path.display())))
    };
    let mut pass = Pass {
        name: definition.name.into(),
        title: definition.name.into(),
        documentation: Documentation { summary: definition.summary.into(), description: String::new() },
        source: Source::Pipeline(format!("mlirite_register_{}", definition.name.replace('-', "_"))),
        anchor: definition.anchor,
        options: definition.options.map_or(Ok(Vec::new()), read_options)?,
        features: definition.features.iter().map(|&feature| feature.into()).collect(),
        needs_trust: false,
        needs_registry: true,
    };
    upstream::amend(&mut pass, false);
    Ok(pass)
}
