//! Following a recipe with mlirite's insertion-point builder.

use super::recipe::{Body, Function, Literal, Recipe, Step};
use crate::{Text, measure::time};
use mlirite::{
    Builder, Context,
    dialect::{arith, func, memref, scf},
    ir::{Attribute, Block, Enumeration, Location, Module, Region, Type, Value},
};

pub type Make = for<'c> fn(&mut Maker<'c>, Builder<'c>, &Step);

pub struct Maker<'c> {
    types: Vec<Type<'c>>,
    values: Vec<Value<'c>>,
}

macro_rules! makers {
    ($($dialect:ident [$($binary:ident)*] [$($cast:ident)*];)* $($name:literal => $make:expr,)*) => {&[
        $(
            $((concat!(stringify!($dialect), ".", stringify!($binary)), |it, b, step| {
                it.values.push($dialect::$binary(b, it.operand(step, 0), it.operand(step, 1)))
            }),)*
            $((concat!(stringify!($dialect), ".", stringify!($cast)), |it, b, step| {
                it.values.push($dialect::$cast(b, it.operand(step, 0), it.result(step)))
            }),)*
        )*
        $(($name, $make),)*
    ]};
}

pub const MAKERS: &[(&str, Make)] = makers! {
    arith
        [addi subi muli divsi divui remsi remui ceildivsi floordivsi andi ori xori shli shrsi shrui minsi maxsi minui maxui
         addf subf mulf divf remf minimumf maximumf]
        [index_cast index_castui extsi extui trunci extf truncf sitofp uitofp fptosi fptoui bitcast];
    memref [dim] [cast];
    "arith.constant" => |it, b, step| it.values.push(arith::constant(b, match step.literal {
        Literal::Integer(number) => Attribute::integer(it.result(step), number),
        Literal::Float(number) => Attribute::float(it.result(step), number),
        _ => unreachable!(),
    })),
    "arith.cmpi" => |it, b, step| {
        it.values.push(arith::cmpi(b, predicate::<arith::CmpIPredicate>(step), it.operand(step, 0), it.operand(step, 1)))
    },
    "arith.cmpf" => |it, b, step| {
        it.values.push(arith::cmpf(b, predicate::<arith::CmpFPredicate>(step), it.operand(step, 0), it.operand(step, 1)))
    },
    "arith.negf" => |it, b, step| it.values.push(arith::negf(b, it.operand(step, 0))),
    "arith.select" => |it, b, step| {
        it.values.push(arith::select(b, it.operand(step, 0), it.operand(step, 1), it.operand(step, 2)))
    },
    "memref.alloc" => |it, b, step| {
        let (sizes, symbols) = it.allocation(step);
        it.values.push(memref::alloc(b, sizes, symbols, it.result(step)))
    },
    "memref.alloca" => |it, b, step| {
        let (sizes, symbols) = it.allocation(step);
        it.values.push(memref::alloca(b, sizes, symbols, it.result(step)))
    },
    "memref.dealloc" => |it, b, step| _ = memref::dealloc(b, it.operand(step, 0)),
    "memref.copy" => |it, b, step| _ = memref::copy(b, it.operand(step, 0), it.operand(step, 1)),
    "memref.load" => |it, b, step| it.values.push(memref::load(b, it.operand(step, 0), it.operands(&step.operands[1..]))),
    "memref.store" => |it, b, step| {
        memref::store(b, it.operand(step, 0), it.operand(step, 1), it.operands(&step.operands[2..]));
    },
    "func.return" => |it, b, step| _ = func::return_(b, it.operands(&step.operands)),
    "func.call" => |it, b, step| {
        let Literal::Callee(name) = &step.literal else { unreachable!() };
        it.values.extend(func::call(b, name, it.operands(&step.operands), it.types(&step.results)).results())
    },
    "scf.yield" => |it, b, step| _ = scf::yield_(b, it.operands(&step.operands)),
    "scf.for" => |it, b, step| {
        let body = it.region(b, step.regions[0].as_ref());
        let bounded = scf::ForOperation::at(b).lower_bound(it.operand(step, 0)).upper_bound(it.operand(step, 1));
        let carrying = bounded.step(it.operand(step, 2)).init_args(it.operands(&step.operands[3..]));
        it.values.extend(carrying.region(body).insert(b).results())
    },
    "scf.if" => |it, b, step| {
        let [then, otherwise] = [0, 1].map(|index| it.region(b, step.regions[index].as_ref()));
        let choice = scf::IfOperation::at(b).results(it.types(&step.results)).condition(it.operand(step, 0));
        it.values.extend(choice.then_region(then).else_region(otherwise).insert(b).results())
    },
};

fn predicate<E: Enumeration>(step: &Step) -> E {
    let Literal::Predicate(number) = step.literal else { unreachable!() };
    E::from_number(number).unwrap()
}

impl<'c> Maker<'c> {
    fn operand(&self, step: &Step, index: usize) -> Value<'c> {
        self.values[step.operands[index]]
    }

    fn operands(&self, operands: &[usize]) -> Vec<Value<'c>> {
        operands.iter().map(|&operand| self.values[operand]).collect()
    }

    fn allocation(&self, step: &Step) -> (Vec<Value<'c>>, Vec<Value<'c>>) {
        let Literal::Sizes(count) = step.literal else { unreachable!() };
        (self.operands(&step.operands[..count]), self.operands(&step.operands[count..]))
    }

    fn result(&self, step: &Step) -> Type<'c> {
        self.types[step.results[0]]
    }

    fn types(&self, types: &[usize]) -> Vec<Type<'c>> {
        types.iter().map(|&index| self.types[index]).collect()
    }

    fn region(&mut self, builder: Builder<'c>, body: Option<&Body>) -> Region<'c> {
        let Some(body) = body else { return Region::new(builder.context()) };
        let arguments: Vec<_> = body.arguments.iter().map(|&index| (self.types[index], builder.location())).collect();
        let block = Block::new(builder.context(), &arguments);
        self.values.extend(block.arguments());
        let inside = builder.to_end_of(*block);
        for step in &body.steps {
            (step.make)(self, inside, step);
        }
        block.into()
    }
}

pub fn rebuild(context: &Context, recipe: &Recipe, functions: &[(String, &Function)], text: Text) -> f64 {
    let types = recipe.types.iter().map(|text| Type::parse(context, text).unwrap()).collect();
    let (mut maker, module) = (Maker { types, values: Vec::new() }, Module::new(context));
    let builder = module.builder().at(Location::unknown(context));
    for (name, inputs, results) in &recipe.callees {
        func::declare(builder, name, maker.types(inputs), maker.types(results));
    }
    let (seconds, ()) = time(|| {
        for (name, function) in functions {
            maker.values.clear();
            let body = maker.region(builder, Some(&function.body));
            let signature =
                Type::function(context, maker.types(&function.body.arguments), maker.types(&function.results));
            func::FuncOperation::at(builder).sym_name(name).function_type(signature).body(body).insert(builder);
        }
    });
    if let Some(text) = text {
        module.verify().unwrap();
        *text = module.to_string();
    }
    seconds
}
