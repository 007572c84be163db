//! The call that builds an operation.

use super::{
    format,
    omissions::Omissions,
    writer::{Statement, Writer},
};
use crate::ops::catalog::Entry;
use mlirite::{
    Result,
    definition::{self, Storage},
    dialect::{Mixed, support::Fields},
    ir::{IntegerAttribute, OperationRef, Value},
};
use mlirite_ods::model::{self, Arity, Role};

/// With more empty lists than this among a function's arguments, the builder's named setters read better.
const EMPTY_ARGUMENTS: usize = 2;

/// A call to a setter, or an argument of the one-line function.
struct Setting<'m> {
    slot: usize,
    setter: &'m str,
    argument: String,
}

impl<'c> Writer<'c> {
    /// Writes the statements that build an operation and name its results.
    pub fn operation(&mut self, operation: OperationRef<'c>, output: &mut Vec<Statement>) -> Result<()> {
        let statement =
            match (self.with_closures(operation)?, self.catalog.get(operation.name()).zip(Fields::of(operation))) {
                (Some(statement), _) => statement,
                (None, Some((entry, fields))) => {
                    let call = self.typed_call(operation, &entry, fields, output)?;
                    self.name_results(operation, call, |result| accessor(&entry.operation, fields, result))
                }
                (None, None) => {
                    let call = self.untyped_call(operation, output)?;
                    self.name_results(operation, call, |result| format!(".result({})", result.index()))
                }
            };
        output.push(statement);
        output.extend(operation.results().filter_map(|result| self.resolve(result)));
        Ok(())
    }

    pub fn name_results(
        &mut self,
        operation: OperationRef<'c>,
        call: String,
        accessor: impl Fn(Value<'c>) -> String,
    ) -> Statement {
        let used: Vec<_> = operation.results().filter(|result| result.is_used()).collect();
        let hint = name_hint(operation);
        match used[..] {
            [] => Statement::plain(call),
            [only] => Statement::binding(&self.bind(only, &hint), call + &accessor(only)),
            _ => {
                let name = self.names.local(&hint);
                used.into_iter().for_each(|result| self.define(result, name.clone() + &accessor(result)));
                Statement::binding(&name, call)
            }
        }
    }

    /// Uses the one-line function if it can say everything, and else the builder.
    fn typed_call(
        &mut self,
        operation: OperationRef<'c>,
        entry: &Entry,
        fields: Fields<'c>,
        output: &mut Vec<Statement>,
    ) -> Result<String> {
        let model = &entry.operation;
        self.dialect(&entry.dialect.name);
        let omissions = Omissions::find(operation, fields, model.body_builder.is_some())?;
        let mut settings = Vec::new();
        for slot in 0..model.fields.len() {
            settings.extend(self.setting(entry, fields, slot, &omissions, output)?);
        }
        let discardable = self.discardable(operation)?;
        if let Some(arguments) = function_arguments(model, &settings).filter(|_| discardable.is_empty()) {
            return Ok(format!("{}(b{arguments})", entry.path(&model.function_name)));
        }
        let mut call = format!("{}::at(b)", entry.path(&model.type_name));
        call.extend(settings.iter().map(|Setting { setter, argument, .. }| format!(".{setter}({argument})")));
        call.extend(discardable.iter().map(|(name, value)| format!(".discardable_attribute({name}, {value})")));
        Ok(call + ".insert(b)")
    }

    /// Returns how to set a field, unless leaving it out does the same.
    fn setting<'m>(
        &mut self,
        entry: &'m Entry,
        fields: Fields<'c>,
        slot: usize,
        omissions: &Omissions<'c>,
        output: &mut Vec<Statement>,
    ) -> Result<Option<Setting<'m>>> {
        let (model, field) = (&entry.operation, &entry.operation.fields[slot]);
        let mut lists = model.mixed_lists.iter().filter(|list| list.constants == slot || list.values == slot);
        if let Some((list, elements)) = lists.find_map(|list| Some((list, mixed_elements(fields, list)?))) {
            let setting = || Setting { slot, setter: &list.rust_name, argument: self.mixed(&elements) };
            return Ok((slot == list.constants).then(setting));
        }
        let argument = match (&field.role, &field.arity) {
            (Role::Result(Some(_)), _) if omissions.results => None,
            (Role::Result(derivation), arity) => {
                let types = fields.results(slot).types();
                (!types.is_empty() || derivation.is_some() && *arity == Arity::Variadic).then(|| self.type_list(types))
            }
            (Role::Operand(_), Arity::Nested(_)) => {
                let vector =
                    |values| format!("vec!{}", format::array(Iterator::map(values, |value| self.value(value))));
                let lists: Vec<_> = fields.nested_operands(slot).into_iter().map(vector).collect();
                (!lists.is_empty()).then(|| format::array(lists))
            }
            (Role::Operand(_), _) => {
                Some(fields.operands(slot)).filter(|all| !all.is_empty()).map(|all| self.value_list(all))
            }
            (Role::Region, _) if omissions.body => None,
            (Role::Region, Arity::One) => Some(self.region(fields.region(slot), &field.rust_name, output)?),
            (Role::Region, _) => {
                let regions = fields.regions(slot).into_iter().map(|region| self.region(region, "region", output));
                Some(regions.collect::<Result<Vec<_>>>()?).filter(|all| !all.is_empty()).map(format::array)
            }
            (Role::Successor, _) => {
                Some(fields.successors(slot)).filter(|all| !all.is_empty()).map(|all| self.block_list(all))
            }
            (Role::Attribute(kind) | Role::Property(kind), arity) => {
                let is_given =
                    |&value: &_| *arity == Arity::One || omissions.defaults.attribute(&field.name) != Some(value);
                let value = fields.stored(slot).filter(is_given).zip(storage(*omissions.defaults, slot));
                value.map(|(value, storage)| self.of_kind(value, &entry.dialect, kind, storage, &field.name).code)
            }
        };
        Ok(argument.map(|argument| Setting { slot, setter: &field.rust_name, argument }))
    }

    fn mixed(&mut self, list: &[Mixed<'c>]) -> String {
        let is_small =
            |element: &Mixed| matches!(element, &Mixed::Constant(constant) if i32::try_from(constant).is_ok());
        let is_uniform = list.iter().all(is_small) || list.iter().all(|element| matches!(element, Mixed::Value(_)));
        let array = format::array(list.iter().map(|&element| self.mixed_element(element)));
        if is_uniform && !list.is_empty() { array } else { format!("{}!{array}", self.macro_name("mixed")) }
    }

    pub fn mixed_element(&mut self, element: Mixed<'c>) -> String {
        match element {
            Mixed::Constant(constant) => format::integer(constant.into()),
            Mixed::Value(value) => self.value(value),
        }
    }

    /// Builds an operation that ODS does not define, such as `affine.dma_start`.
    fn untyped_call(&mut self, operation: OperationRef<'c>, output: &mut Vec<Statement>) -> Result<String> {
        let mut call =
            format!("{}::new({}, b.location())", self.ir("OperationBuilder"), format::string(operation.name()));
        let regions =
            operation.regions().map(|region| self.region(region, "region", output)).collect::<Result<Vec<_>>>()?;
        for (setter, argument) in [
            ("results", self.type_list(operation.results().types())),
            ("operands", self.value_list(operation.operands())),
            ("regions", format::array(regions)),
            ("successors", self.block_list(operation.successors())),
        ] {
            if argument != "()" && argument != "[]" {
                call += &format!(".{setter}({argument})");
            }
        }
        if let Some(properties) = operation.properties() {
            call += &format!(".properties(Some({}))", self.attribute(properties, "properties"));
        }
        for (name, value) in operation.discardable_attributes().iter() {
            let name = super::attributes::name(name)?;
            call += &format!(".attribute({}, {})", format::string(name), self.attribute(value, name));
        }
        Ok(format!("b.insert({call}.build().expect(\"the context knows the operation\"))"))
    }
}

fn storage(operation: OperationRef, slot: usize) -> Option<&'static Storage> {
    match operation.definition()?.fields()[slot].role {
        definition::Role::Attribute(storage) | definition::Role::Property(storage) => Some(storage),
        _ => None,
    }
}

/// Returns a mixed list, if it is there and has as many values as gaps.
fn mixed_elements<'c>(fields: Fields<'c>, list: &model::MixedList) -> Option<Vec<Mixed<'c>>> {
    let gaps =
        fields.stored(list.constants)?.cast::<&[i64]>()?.iter().filter(|&&constant| constant == i64::MIN).count();
    (gaps == fields.operands(list.values).len()).then(|| fields.mixed(list.constants, list.values))
}

/// Returns the arguments that follow the builder, if the one-line function takes all the settings.
fn function_arguments(model: &model::Operation, settings: &[Setting]) -> Option<String> {
    let parameters = model.function_parameters()?;
    let is_taken = |setting: &Setting| {
        parameters.contains(&setting.slot)
            && model.mixed_list(setting.slot).is_none_or(|list| list.rust_name == setting.setter)
    };
    let argument =
        |&slot: &usize| settings.iter().find(|setting| setting.slot == slot).map_or("()", |setting| &setting.argument);
    (settings.iter().all(is_taken) && parameters.len() - settings.len() <= EMPTY_ARGUMENTS)
        .then(|| parameters.iter().map(|slot| format!(", {}", argument(slot))).collect())
}

/// Returns the methods that give a result, from what inserting its operation returns.
fn accessor(model: &model::Operation, fields: Fields, result: Value) -> String {
    if model.yields_value() {
        return String::new();
    }
    let (mut slot, mut offset) = (0, result.index());
    while offset >= fields.results(slot).len() {
        offset -= fields.results(slot).len();
        slot += 1;
    }
    // A getter hides the untyped method of its name.
    let is_hidden = model.fields.iter().any(|field| field.rust_name == "result");
    let getter = &model.fields[slot].rust_name;
    match model.fields[slot].arity {
        Arity::One => format!(".{getter}()"),
        _ if !is_hidden => format!(".result({})", result.index()),
        Arity::Variadic => format!(".{getter}().at({offset})"),
        _ => format!(".results().at({})", result.index()),
    }
}

/// Names results after their operation, and small constants after their value, as MLIR does.
fn name_hint(operation: OperationRef) -> String {
    let constant = operation.attribute("value").filter(|_| operation.is_constant());
    match constant.and_then(|value| value.cast::<IntegerAttribute>()?.value::<u32>().ok()) {
        Some(number) => format!("c{number}"),
        None => operation.name().rsplit('.').next().unwrap_or_default().into(),
    }
}
