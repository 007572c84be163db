//! Following a recipe with Melior's untyped builder, which is its quickest way: result types are given, and the names of
//! attributes are looked up once.

use super::recipe::{Body, Function, Literal, Recipe, Step};
use crate::{Text, measure::time};
use melior::{
    Context,
    ir::{
        Attribute, Block, BlockLike, Identifier, Location, Module, Operation, Region, RegionLike, Type, Value,
        ValueLike,
        attribute::*,
        operation::OperationBuilder,
        r#type::{FunctionType, IntegerType},
    },
};

struct Maker<'c> {
    context: &'c Context,
    here: Location<'c>,
    i64: Type<'c>,
    names: [Identifier<'c>; 7],
    types: Vec<Type<'c>>,
    values: Vec<Value<'c, 'c>>,
    /// Room for one operation's operands and results.
    lists: (Vec<Value<'c, 'c>>, Vec<Type<'c>>),
}

const NAMES: [&str; 7] =
    ["value", "predicate", "callee", "operandSegmentSizes", "sym_name", "function_type", "sym_visibility"];

impl<'c> Maker<'c> {
    fn types(&self, types: &[usize]) -> Vec<Type<'c>> {
        types.iter().map(|&index| self.types[index]).collect()
    }

    fn keep(&mut self, value: impl ValueLike<'c>) {
        // SAFETY: the value's block outlives its function's making.
        self.values.push(unsafe { Value::from_raw(value.to_raw()) });
    }

    fn attribute(&self, step: &Step) -> Option<(Identifier<'c>, Attribute<'c>)> {
        let (context, [value, predicate, callee, segments, ..]) = (self.context, self.names);
        Some(match step.literal {
            Literal::None => return None,
            Literal::Integer(number) => (value, IntegerAttribute::new(self.types[step.results[0]], number).into()),
            Literal::Float(number) => (value, FloatAttribute::new(context, self.types[step.results[0]], number).into()),
            Literal::Predicate(number) => (predicate, IntegerAttribute::new(self.i64, number as i64).into()),
            Literal::Callee(ref name) => (callee, FlatSymbolRefAttribute::new(context, name).into()),
            Literal::Sizes(count) => {
                let sizes = [count as i32, (step.operands.len() - count) as i32];
                (segments, DenseI32ArrayAttribute::new(context, &sizes).into())
            }
        })
    }

    fn region(&mut self, body: Option<&Body>) -> Region<'c> {
        let region = Region::new();
        let Some(body) = body else { return region };
        let arguments: Vec<_> = body.arguments.iter().map(|&index| (self.types[index], self.here)).collect();
        let block = Block::new(&arguments);
        for index in 0..arguments.len() {
            self.keep(block.argument(index).unwrap());
        }
        for step in &body.steps {
            let mut builder = OperationBuilder::new(step.name, self.here);
            for body in &step.regions {
                builder = builder.add_regions([self.region(body.as_ref())]);
            }
            if let Some(attribute) = self.attribute(step) {
                builder = builder.add_attributes(&[attribute]);
            }
            let (operands, results) = &mut self.lists;
            operands.clear();
            operands.extend(step.operands.iter().map(|&operand| self.values[operand]));
            results.clear();
            results.extend(step.results.iter().map(|&index| self.types[index]));
            let operation =
                block.append_operation(builder.add_operands(operands).add_results(results).build().unwrap());
            for index in 0..step.results.len() {
                self.keep(operation.result(index).unwrap());
            }
        }
        region.append_block(block);
        region
    }

    fn function(&mut self, name: &str, inputs: &[usize], results: &[usize], body: Option<&Body>) -> Operation<'c> {
        self.values.clear();
        let (context, [.., name_key, type_key, visibility]) = (self.context, self.names);
        let signature =
            TypeAttribute::new(FunctionType::new(context, &self.types(inputs), &self.types(results)).into());
        let mut builder = OperationBuilder::new("func.func", self.here)
            .add_attributes(&[(name_key, StringAttribute::new(context, name).into()), (type_key, signature.into())]);
        if body.is_none() {
            builder = builder.add_attributes(&[(visibility, StringAttribute::new(context, "private").into())]);
        }
        builder.add_regions([self.region(body)]).build().unwrap()
    }
}

pub fn rebuild(context: &Context, recipe: &Recipe, functions: &[(String, &Function)], text: Text) -> f64 {
    let mut maker = Maker {
        context,
        here: Location::unknown(context),
        i64: IntegerType::new(context, 64).into(),
        names: NAMES.map(|name| Identifier::new(context, name)),
        types: recipe.types.iter().map(|text| Type::parse(context, text).unwrap()).collect(),
        values: Vec::new(),
        lists: Default::default(),
    };
    let module = Module::new(maker.here);
    let block = module.body();
    for (name, inputs, results) in &recipe.callees {
        block.append_operation(maker.function(name, inputs, results, None));
    }
    let (seconds, ()) = time(|| {
        for (name, Function { body, results, .. }) in functions {
            block.append_operation(maker.function(name, &body.arguments, results, Some(body)));
        }
    });
    text.into_iter().for_each(|text| *text = module.as_operation().to_string());
    seconds
}
