//! Functions as plain data, which neither side's API has shaped.

use super::ours::{self, Make};
use mlirite::{
    Context,
    dialect::func::FuncOperationRef,
    ir::{FloatAttribute, IntegerAttribute, Module, OperationRef, RegionRef, Type, Value},
};
use std::{collections::HashMap, fs, path::Path};

/// Smaller functions would time little but `func.func`.
const FEWEST_OPERATIONS: usize = 5;

/// A type is an index into `types`. A value is its place among those of its function, in the order of their making.
#[derive(Default)]
pub struct Recipe {
    pub types: Vec<String>,
    /// The names, inputs and results of the functions that are called.
    pub callees: Vec<(String, Vec<usize>, Vec<usize>)>,
    functions: Vec<Function>,
}

pub struct Function {
    pub body: Body,
    pub results: Vec<usize>,
    pub operation_count: usize,
}

pub struct Body {
    pub arguments: Vec<usize>,
    pub steps: Vec<Step>,
}

pub struct Step {
    pub name: &'static str,
    pub make: Make,
    pub operands: Vec<usize>,
    pub results: Vec<usize>,
    pub literal: Literal,
    pub regions: Vec<Option<Body>>,
}

pub enum Literal {
    None,
    Integer(i64),
    Float(f64),
    Predicate(u64),
    Callee(String),
    /// How many of an allocation's operands are sizes.
    Sizes(usize),
}

impl Recipe {
    pub fn read(corpus: &Path) -> Self {
        let mut recipe = Self::default();
        recipe.add_path(&Context::new(), corpus);
        assert!(!recipe.functions.is_empty(), "{} has no function to rebuild", corpus.display());
        recipe
    }

    pub fn operation_count(&self) -> usize {
        self.functions.iter().map(|function| function.operation_count).sum()
    }

    /// Names functions in turn, over and over, until they have that many operations.
    pub fn sample(&self, size: usize) -> Vec<(String, &Function)> {
        let mut total = 0;
        let functions = self.functions.iter().cycle().take_while(|function| {
            total += function.operation_count;
            total - function.operation_count < size
        });
        functions.enumerate().map(|(index, function)| (format!("function{index}"), function)).collect()
    }

    fn add_path(&mut self, context: &Context, path: &Path) {
        if path.is_dir() {
            let mut paths: Vec<_> = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()).collect();
            paths.sort();
            paths.iter().for_each(|path| self.add_path(context, path));
        } else if path.extension().is_some_and(|extension| extension == "mlir") {
            // A case that needs another dialect does not parse.
            let text = fs::read_to_string(path).unwrap();
            for module in text.split("// -----").filter_map(|case| Module::parse(context, case).ok()) {
                for function in module.find_all() {
                    let function = self.function(function);
                    self.functions.extend(function);
                }
            }
        }
    }

    fn function(&mut self, function: FuncOperationRef) -> Option<Function> {
        let mut operation_count = 0;
        function.walk(|_| operation_count += 1);
        let body = self.body(function.body(), &mut HashMap::new())??;
        let results = self.indices(function.signature().results());
        (operation_count >= FEWEST_OPERATIONS).then_some(Function { body, results, operation_count })
    }

    fn body<'c>(&mut self, region: RegionRef<'c>, values: &mut HashMap<Value<'c>, usize>) -> Option<Option<Body>> {
        let Some(block) = region.entry() else { return Some(None) };
        block.next().is_none().then_some(())?;
        block.arguments().for_each(|argument| _ = values.insert(argument, values.len()));
        let steps = block.operations().map(|operation| self.step(operation, values)).collect::<Option<_>>()?;
        Some(Some(Body { arguments: self.indices(block.arguments().types()), steps }))
    }

    fn step<'c>(&mut self, operation: OperationRef<'c>, values: &mut HashMap<Value<'c>, usize>) -> Option<Step> {
        let &(name, make) = ours::MAKERS.iter().find(|(name, _)| *name == operation.name())?;
        let regions = operation.regions().map(|region| self.body(region, values)).collect::<Option<_>>()?;
        let operands = operation.operands().map(|operand| values.get(&operand).copied()).collect::<Option<_>>()?;
        operation.results().for_each(|result| _ = values.insert(result, values.len()));
        let (results, literal) = (self.indices(operation.results().types()), self.literal(operation)?);
        Some(Step { name, make, operands, results, literal, regions })
    }

    fn literal(&mut self, operation: OperationRef) -> Option<Literal> {
        let integer = |name| operation.attribute(name)?.cast::<IntegerAttribute>()?.value().ok();
        Some(match operation.name() {
            "arith.constant" => match operation.attribute("value")?.cast::<FloatAttribute>() {
                Some(float) => Literal::Float(float.value()),
                None => Literal::Integer(integer("value")?),
            },
            "arith.cmpi" | "arith.cmpf" => Literal::Predicate(integer("predicate")? as u64),
            "memref.alloc" | "memref.alloca" => {
                Literal::Sizes(operation.attribute("operandSegmentSizes")?.cast::<&[i32]>()?[0] as usize)
            }
            "func.call" => {
                let name = format!("callee{}", self.callees.len());
                let [inputs, results] = [operation.operands(), operation.results()].map(|it| self.indices(it.types()));
                self.callees.push((name.clone(), inputs, results));
                Literal::Callee(name)
            }
            _ => Literal::None,
        })
    }

    fn indices(&mut self, types: Vec<Type>) -> Vec<usize> {
        let index = |text: String| {
            self.types.iter().position(|known| *known == text).unwrap_or_else(|| {
                self.types.push(text);
                self.types.len() - 1
            })
        };
        types.iter().map(Type::to_string).map(index).collect()
    }
}
