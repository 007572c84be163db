//! Gather, scatter, pack and unpack, against plain Rust.

use crate::support::{Array, both_pipelines, call, compile, name, tensor};
use fastrand::Rng;
use mlirite::execution::ElementType;

/// A gather and a scatter of the same slices.
struct Case {
    table: Array,
    indices: Array,
    dimensions: Vec<usize>,
    list_shape: Vec<usize>,
    keeps_rank: bool,
}

impl Case {
    fn new(rng: &mut Rng) -> Self {
        let shape: Vec<_> = (0..rng.usize(1..=4)).map(|_| rng.usize(1..=5)).collect();
        let mut dimensions = rng.choose_multiple(0..shape.len(), rng.clone().usize(1..=shape.len()));
        dimensions.sort_unstable();
        let counts: Vec<_> = (0..rng.usize(0..=2)).map(|_| rng.usize(0..=4)).collect();
        let index = rng.choice([ElementType::I8, ElementType::I16, ElementType::I32, ElementType::I64]).unwrap();
        let indices = Array::from_fn(index, &[&counts[..], &[dimensions.len()]].concat(), |at| {
            rng.usize(..shape[dimensions[at[counts.len()]]]) as f64
        });
        let keeps_rank = rng.bool();
        let size = |axis| if dimensions.contains(&axis) { keeps_rank.then_some(1) } else { Some(shape[axis]) };
        let list_shape = counts.into_iter().chain((0..shape.len()).filter_map(size)).collect();
        let element = rng.choice([ElementType::F32, ElementType::I8, ElementType::F64]).unwrap();
        Self { table: Array::integers(rng, element, &shape), indices, dimensions, list_shape, keeps_rank }
    }

    fn functions(&self, rng: &mut Rng, number: usize) -> String {
        let mut hide = |sizes: &[usize]| Vec::from_iter(sizes.iter().map(|&size| rng.bool().then_some(size)));
        let (counts, shape) = (hide(&self.indices.shape[..self.indices.shape.len() - 1]), hide(&self.table.shape));
        let size =
            |axis| if self.dimensions.contains(&axis) { self.keeps_rank.then_some(Some(1)) } else { Some(shape[axis]) };
        let (element, dimensions) = (name(self.table.element), &self.dimensions);
        let index = if self.indices.element == ElementType::I64 && rng.bool() {
            "index".into()
        } else {
            name(self.indices.element)
        };
        let list = tensor(counts.iter().copied().chain((0..shape.len()).filter_map(size)), &element);
        let indices = tensor(counts.into_iter().chain([Some(dimensions.len())]), &index);
        let table = tensor(shape, &element);
        format!(
            "func.func @gather{number}(%t: {table}, %i: {indices}) -> {list} {{
               %r = tensor.gather %t[%i] gather_dims({dimensions:?}) : ({table}, {indices}) -> {list}
               return %r : {list}
             }}
             func.func @scatter{number}(%l: {list}, %t: {table}, %i: {indices}) -> {table} {{
               %r = tensor.scatter %l into %t[%i] scatter_dims({dimensions:?}) unique : ({list}, {table}, {indices}) -> {table}
               return %r : {table}
             }}\n"
        )
    }

    /// Returns where an element of the list is in the table.
    fn locate(&self, in_list: &[usize]) -> usize {
        let (position, slice) = in_list.split_at(self.indices.shape.len() - 1);
        let mut slice = slice.iter();
        let coordinate = |axis| match self.dimensions.iter().position(|&indexed| indexed == axis) {
            Some(place) => {
                self.keeps_rank.then(|| slice.next());
                self.indices.at(&[position, &[place]].concat()) as usize
            }
            None => *slice.next().unwrap(),
        };
        self.table.offset(&Vec::from_iter((0..self.table.shape.len()).map(coordinate)))
    }
}

#[test]
fn gather_and_scatter_agree_with_a_model() {
    let mut rng = Rng::with_seed(7);
    let cases: Vec<_> = (0..40).map(|_| Case::new(&mut rng)).collect();
    let engine = compile(&String::from_iter(cases.iter().enumerate().map(|(at, case)| case.functions(&mut rng, at))));
    for (number, case @ Case { table, indices, .. }) in cases.iter().enumerate() {
        let gathered = Array::from_fn(table.element, &case.list_shape, |at| table.values[case.locate(at)]);
        assert_eq!(call(&engine, &format!("gather{number}"), &[table, indices]).unwrap(), [gathered], "{number}");

        // Slices with the same index are the same, so that the order of writing does not matter.
        let mut scattered = table.clone();
        let list = Array::from_fn(table.element, &case.list_shape, |at| {
            scattered.values[case.locate(at)] = (10 + case.locate(at) % 100) as f64;
            scattered.values[case.locate(at)]
        });
        assert_eq!(
            call(&engine, &format!("scatter{number}"), &[&list, table, indices]).unwrap(),
            [scattered],
            "{number}"
        );
    }
}

#[test]
fn a_bad_index_or_size_fails_the_call() {
    let text = "
        func.func @gather(%t: tensor<?xf32>, %i: tensor<?x1xi64>) -> tensor<?xf32> {
          %r = tensor.gather %t[%i] gather_dims([0]) : (tensor<?xf32>, tensor<?x1xi64>) -> tensor<?xf32>
          return %r : tensor<?xf32>
        }
        func.func @scatter(%l: tensor<?xf32>, %t: tensor<?xf32>, %i: tensor<?x1xi64>) -> tensor<?xf32> {
          %r = tensor.scatter %l into %t[%i] scatter_dims([0]) unique
              : (tensor<?xf32>, tensor<?xf32>, tensor<?x1xi64>) -> tensor<?xf32>
          return %r : tensor<?xf32>
        }
        func.func @wide(%t: tensor<?xf32>, %i: tensor<?x1xi64>) -> tensor<?xf32> {
          %j = arith.extui %i : tensor<?x1xi64> to tensor<?x1xi128>
          %k = arith.muli %j, %j : tensor<?x1xi128>
          %r = tensor.gather %t[%k] gather_dims([0]) : (tensor<?xf32>, tensor<?x1xi128>) -> tensor<?xf32>
          return %r : tensor<?xf32>
        }";
    let floats = |length| Array::from_fn(ElementType::F32, &[length], |at| at[0] as f64);
    let index = |value: f64| Array::from_fn(ElementType::I64, &[1, 1], |_| value);
    for engine in both_pipelines(text) {
        let error = |function, arguments: &[&Array]| call(&engine, function, arguments).unwrap_err().to_string();
        for bad in [-1.0, 5.0, 2f64.powi(32), -2f64.powi(62)].map(index) {
            assert!(error("gather", &[&floats(5), &bad]).contains("3:16: an index of 'tensor.gather' is out of range"));
            assert!(error("scatter", &[&floats(1), &floats(5), &bad]).contains("'tensor.scatter' is out of range"));
        }
        assert!(error("wide", &[&floats(5), &index(2f64.powi(32))]).contains("out of range"));
        assert!(error("scatter", &[&floats(0), &floats(5), &index(0.0)]).contains("does not fit"));
        assert_eq!(call(&engine, "wide", &[&floats(5), &index(2.0)]).unwrap()[0].values, [4.0]);
    }
}

#[test]
fn pack_pads_and_unpack_undoes_it() {
    let layout = "outer_dims_perm = [2, 0, 1] inner_dims_pos = [2, 0] inner_tiles = [4, 2]";
    let (plain, packed) = ("tensor<5x3x7xi32>", "tensor<2x3x3x4x2xi32>");
    let text = format!(
        "func.func @f(%x: {plain}) -> ({packed}, {plain}) {{
           %pad = arith.constant 99 : i32
           %e = tensor.empty() : {packed}
           %p = linalg.pack %x padding_value(%pad : i32) {layout} into %e : {plain} -> {packed}
           %f = tensor.empty() : {plain}
           %u = linalg.unpack %p {layout} into %f : {packed} -> {plain}
           return %p, %u : {packed}, {plain}
         }}"
    );
    let x = Array::integers(&mut Rng::with_seed(1), ElementType::I32, &[5, 3, 7]);
    let expected = Array::from_fn(ElementType::I32, &[2, 3, 3, 4, 2], |at| {
        let index = [at[1] * 2 + at[4], at[2], at[0] * 4 + at[3]];
        if index[0] < 5 && index[2] < 7 { x.at(&index) } else { 99.0 }
    });
    for engine in both_pipelines(text.as_str()) {
        assert_eq!(call(&engine, "f", &[&x]).unwrap(), [expected.clone(), x.clone()]);
    }
}
