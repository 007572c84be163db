//! Random chains of generics give the same bits with and without tuning.

use crate::support::{Array, call, compile_for, name, targets, tensor};
use fastrand::Rng;
use mlirite::{
    cpu::Pipeline,
    execution::{ElementType, Target},
};
use std::fmt::Write;

/// Writes a function. Each axis of each tensor is one of three, which have the same sizes throughout.
struct Program {
    rng: Rng,
    element: ElementType,
    sizes: [usize; 3],
    is_static: [bool; 3],
    /// The axes of `%t0`, `%t1` and so on.
    tensors: Vec<Vec<usize>>,
    text: String,
}

impl Program {
    fn generate(seed: u64) -> (String, Vec<Array>) {
        let mut rng = Rng::with_seed(seed);
        let element = rng.choice([ElementType::F32, ElementType::F32, ElementType::F64, ElementType::I32]).unwrap();
        let choices: [&[usize]; 3] = [&[0, 1, 2, 3, 5, 8], &[1, 7, 16, 33, 150], &[15, 64, 131, 700]];
        let mut sizes = choices.map(|sizes| *rng.choice(sizes).unwrap());
        rng.shuffle(&mut sizes);
        let is_static = sizes.map(|_| rng.bool());
        let mut program = Self { rng, element, sizes, is_static, tensors: vec![vec![0, 1, 2]], text: String::new() };
        for _ in 0..2 {
            let axes = program.some_of(&[0, 1, 2]);
            program.tensors.push(axes);
        }
        let scale = if element == ElementType::I32 { 100.0 } else { 2.0 };
        let input = |axes: &Vec<usize>| {
            let shape: Vec<_> = axes.iter().map(|&axis| sizes[axis]).collect();
            Array::from_fn(element, &shape, |_| (program.rng.f64() - 0.5) * scale)
        };
        let inputs = program.tensors.clone().iter().map(input).collect();
        (0..program.rng.usize(1..=5)).for_each(|_| program.add_generic());

        let last = program.tensors.len() - 1;
        let returned: Vec<_> = (3..=last).filter(|&it| it == last || program.rng.u8(..4) == 0).collect();
        let sizes = list(0..3, |axis| {
            format!(
                "%c{axis} = arith.constant {axis} : index\n%n{axis} = tensor.dim %t0, %c{axis} : {}\n",
                program.type_of(0)
            )
        });
        let text = format!(
            "func.func @f({}) -> ({types}) {{\n{}{}return {} : {types}\n}}",
            list(0..3, |it| format!("%t{it}: {}", program.type_of(it))),
            sizes.replace("\n, ", "\n"),
            program.text,
            list(returned.iter().copied(), |it| format!("%t{it}")),
            types = list(returned.iter().copied(), |it| program.type_of(it)),
        );
        (text, inputs)
    }

    /// Chooses some axes, mostly in their order.
    fn some_of(&mut self, axes: &[usize]) -> Vec<usize> {
        let mut chosen: Vec<_> = axes.iter().copied().filter(|_| self.rng.u8(..4) > 0).collect();
        if self.rng.u8(..4) == 0 {
            self.rng.shuffle(&mut chosen);
        }
        chosen
    }

    fn type_of(&self, number: usize) -> String {
        let shape = self.tensors[number].iter().map(|&axis| self.is_static[axis].then_some(self.sizes[axis]));
        tensor(shape, &name(self.element))
    }

    fn add_generic(&mut self) {
        let number = self.tensors.len();
        let inputs: Vec<_> =
            [number - 1].into_iter().chain((0..self.rng.usize(..3)).map(|_| self.rng.usize(..number))).collect();
        let loops: Vec<_> = (0..3).filter(|axis| inputs.iter().any(|&it| self.tensors[it].contains(axis))).collect();
        let kept = self.some_of(&loops);
        self.tensors.push(kept.clone());

        let (r#type, element) = (self.type_of(number), name(self.element));
        let body = self.body(inputs.len(), loops.len(), kept.len() < loops.len());
        let axes = |axes: &[usize]| list(axes.iter().copied(), |axis| format!("d{axis}"));
        let map = |it: usize| format!("affine_map<({}) -> ({})>", axes(&loops), axes(&self.tensors[it]));
        let maps = list(inputs.iter().copied().chain([number]), map);
        let iterators = list(loops.iter().copied(), |it| {
            format!("{:?}", if kept.contains(&it) { "parallel" } else { "reduction" })
        });
        let sizes = list(kept.iter().copied().filter(|&axis| !self.is_static[axis]), |axis| format!("%n{axis}"));
        let (values, types) =
            (list(inputs.clone(), |it| format!("%t{it}")), list(inputs.clone(), |it| self.type_of(it)));
        let arguments = list(0..inputs.len(), |it| format!("%v{it}: {element}"));
        let one = if self.element == ElementType::I32 { "1" } else { "1.0" };
        let text = format!(
            "%one{number} = arith.constant {one} : {element}
             %e{number} = tensor.empty({sizes}) : {type}
             %o{number} = linalg.fill ins(%one{number} : {element}) outs(%e{number} : {type}) -> {type}
             %t{number} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}}
                 ins({values} : {types}) outs(%o{number} : {type}) {{
             ^bb0({arguments}, %old: {element}):\n{body}}} -> {type}\n"
        );
        self.text += &text;
    }

    fn body(&mut self, inputs: usize, loops: usize, reduces: bool) -> String {
        let (element, is_integer) = (name(self.element), self.element == ElementType::I32);
        let (unary, binary, combiners): (&[_], &[_], &[_]) = match is_integer {
            true => (&["math.ctpop"], &["addi", "muli", "xori", "maxsi"], &["addi", "minsi", "xori", "subi", "muli"]),
            false => (
                &["math.exp", "math.tanh", "arith.negf"],
                &["addf", "mulf", "subf", "minimumf"],
                &["addf", "addf", "maximumf", "subf"],
            ),
        };
        let (mut text, last) = (String::new(), inputs + self.rng.usize(1..=3));
        for new in inputs..=last {
            let (left, right) = (new - 1, self.rng.usize(..new));
            let operation = match self.rng.u8(..8) {
                0 if loops > 0 => {
                    let dimension = self.rng.usize(..loops);
                    writeln!(
                        text,
                        "%i{new} = linalg.index {dimension} : index\n%j{new} = arith.index_cast %i{new} : index to i32"
                    )
                    .unwrap();
                    format!("arith.{} %j{new} : i32 to", if is_integer { "bitcast" } else { "sitofp" })
                }
                1 | 2 => format!("{} %v{left} :", self.rng.choice(unary).unwrap()),
                _ => format!("arith.{} %v{left}, %v{right} :", self.rng.choice(binary).unwrap()),
            };
            writeln!(text, "%v{new} = {operation} {element}").unwrap();
        }
        // A sum of bare products would be a contraction, which may round differently.
        writeln!(text, "%x = arith.{} %v{last}, %v0 : {element}", if is_integer { "subi" } else { "subf" }).unwrap();
        writeln!(text, "%new = arith.{} %old, %x : {element}", self.rng.choice(combiners).unwrap()).unwrap();
        text + &format!("linalg.yield {} : {element}\n", if reduces { "%new" } else { "%x" })
    }
}

fn list(items: impl IntoIterator<Item = usize>, spell: impl Fn(usize) -> String) -> String {
    items.into_iter().map(spell).collect::<Vec<_>>().join(", ")
}

/// Set `MLIRITE_PROGRAMS` to try more than the usual number.
#[test]
fn tuned_and_untuned_lowerings_agree() {
    let count = std::env::var("MLIRITE_PROGRAMS").map_or(45, |count| count.parse().unwrap());
    for (seed, target) in (0..count).zip(targets().into_iter().cycle()) {
        let (text, inputs) = Program::generate(seed);
        let [tuned, untuned] =
            [(Pipeline::new(), target), (Pipeline::untuned(), Target::host())].map(|(pipeline, target)| {
                let results = call(&compile_for(&text, pipeline, target), "f", &Vec::from_iter(&inputs)).unwrap();
                let values =
                    results.iter().flat_map(|it| it.shape.iter().map(|&size| size as f64).chain(it.values.clone()));
                values.collect::<Vec<_>>()
            });
        let differs =
            |(left, right): &(&f64, &f64)| left.to_bits() != right.to_bits() && !(left.is_nan() && right.is_nan());
        assert_eq!(tuned.iter().zip(&untuned).find(differs), None, "seed {seed}:\n{text}");
    }
}
