//! Following a recipe with mlirite's insertion-point builder.

use super::recipe::{Body, Function, Literal, Recipe};
use crate::{Text, measure::time};
use mlirite::{
    Builder, Context,
    dialect::{arith, func, memref, scf},
    ir::{Attribute, Block, Enumeration, Location, Module, Region, Type, Value},
};

pub type Make = for<'c> fn(&mut Maker<'c>, Builder<'c>, &Literal);

#[derive(Default)]
pub struct Maker<'c> {
    types: Vec<Type<'c>>,
    values: Vec<Value<'c>>,
    /// Those of the operation that is being made.
    operands: Vec<Value<'c>>,
    results: Vec<Type<'c>>,
    regions: Vec<Region<'c>>,
}

macro_rules! makers {
    ($($dialect:ident [$($binary:ident)*] [$($cast:ident)*];)* $($name:literal => $make:expr,)*) => {&[
        $(
            $((concat!(stringify!($dialect), ".", stringify!($binary)), |it, b, _| {
                it.values.push($dialect::$binary(b, it.operands[0], it.operands[1]))
            }),)*
            $((concat!(stringify!($dialect), ".", stringify!($cast)), |it, b, _| {
                it.values.push($dialect::$cast(b, it.operands[0], it.results[0]))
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
    "arith.constant" => |it, b, literal| it.values.push(arith::constant(b, match *literal {
        Literal::Integer(number) => Attribute::integer(it.results[0], number),
        Literal::Float(number) => Attribute::float(it.results[0], number),
        _ => unreachable!(),
    })),
    "arith.cmpi" => |it, b, literal| {
        it.values.push(arith::cmpi(b, predicate::<arith::CmpIPredicate>(literal), it.operands[0], it.operands[1]))
    },
    "arith.cmpf" => |it, b, literal| {
        it.values.push(arith::cmpf(b, predicate::<arith::CmpFPredicate>(literal), it.operands[0], it.operands[1]))
    },
    "arith.negf" => |it, b, _| it.values.push(arith::negf(b, it.operands[0])),
    "arith.select" => |it, b, _| it.values.push(arith::select(b, it.operands[0], it.operands[1], it.operands[2])),
    "memref.alloc" => |it, b, literal| {
        let (sizes, symbols) = it.operands.split_at(size_count(literal));
        it.values.push(memref::alloc(b, sizes, symbols, it.results[0]))
    },
    "memref.alloca" => |it, b, literal| {
        let (sizes, symbols) = it.operands.split_at(size_count(literal));
        it.values.push(memref::alloca(b, sizes, symbols, it.results[0]))
    },
    "memref.dealloc" => |it, b, _| _ = memref::dealloc(b, it.operands[0]),
    "memref.copy" => |it, b, _| _ = memref::copy(b, it.operands[0], it.operands[1]),
    "memref.load" => |it, b, _| it.values.push(memref::load(b, it.operands[0], &it.operands[1..])),
    "memref.store" => |it, b, _| _ = memref::store(b, it.operands[0], it.operands[1], &it.operands[2..]),
    "func.return" => |it, b, _| _ = func::return_(b, &it.operands),
    "func.call" => |it, b, literal| {
        let Literal::Callee(name) = literal else { unreachable!() };
        it.values.extend(func::call(b, name, &it.operands, &it.results).results())
    },
    "scf.yield" => |it, b, _| _ = scf::yield_(b, &it.operands),
    "scf.for" => |it, b, _| {
        let bounded = scf::ForOperation::at(b).lower_bound(it.operands[0]).upper_bound(it.operands[1]);
        let carrying = bounded.step(it.operands[2]).init_args(&it.operands[3..]);
        it.values.extend(carrying.region(it.regions.pop().unwrap()).insert(b).results())
    },
    "scf.if" => |it, b, _| {
        let choice = scf::IfOperation::at(b).results(&it.results).condition(it.operands[0]);
        let (otherwise, then) = (it.regions.pop().unwrap(), it.regions.pop().unwrap());
        it.values.extend(choice.then_region(then).else_region(otherwise).insert(b).results())
    },
};

fn predicate<E: Enumeration>(literal: &Literal) -> E {
    let Literal::Predicate(number) = *literal else { unreachable!() };
    E::from_number(number).unwrap()
}

fn size_count(literal: &Literal) -> usize {
    let Literal::Sizes(count) = *literal else { unreachable!() };
    count
}

impl<'c> Maker<'c> {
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
            for body in &step.regions {
                let region = self.region(inside, body.as_ref());
                self.regions.push(region);
            }
            self.operands.clear();
            self.operands.extend(step.operands.iter().map(|&operand| self.values[operand]));
            self.results.clear();
            self.results.extend(step.results.iter().map(|&index| self.types[index]));
            (step.make)(self, inside, &step.literal);
        }
        block.into()
    }
}

pub fn rebuild(context: &Context, recipe: &Recipe, functions: &[(String, &Function)], text: Text) -> f64 {
    let types = recipe.types.iter().map(|text| Type::parse(context, text).unwrap()).collect();
    let (mut maker, module) = (Maker { types, ..Maker::default() }, Module::new(context));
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
