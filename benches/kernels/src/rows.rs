//! Element-wise work with reductions along rows. No operation has a fast-math flag.

use crate::{
    array::{Array, Number, label, tensor},
    compile,
    peer::Peer,
};
use mlirite::execution::{Buffer, View};

const SHAPES: [([usize; 2], bool); 4] =
    [([256, 256], true), ([1024, 1024], true), ([333, 1001], false), ([5000, 100], false)];

pub fn run(peer: &mut Peer) {
    for (shape, is_static) in SHAPES {
        chain::<f32>(peer, shape, is_static);
        chain::<f64>(peer, shape, is_static);
    }
    for (work, body) in [("softmax", SOFTMAX), ("softmax in generics", SPELT_OUT)] {
        for (shape, is_static) in SHAPES {
            softmax::<f32>(peer, work, body, shape, is_static);
            softmax::<f64>(peer, work, body, shape, is_static);
        }
    }
}

/// Returns a function of matrices. Its body has `%zero`, an empty matrix `%e`, and a column `%zeros`.
fn function<T: Number>(signature: &str, body: &str, shape: [usize; 2], is_static: bool) -> String {
    let (matrix, column) = (tensor::<T>(&shape, is_static), tensor::<T>(&shape[..1], is_static));
    let [both, rows] = if is_static { ["", ""] } else { ["%m, %n", "%m"] };
    let (element, lowest) = (T::NAME, if T::NAME == "f32" { "0xFF800000" } else { "0xFFF0000000000000" });
    format!(
        "!x = {element}
         !matrix = {matrix}
         !column = {column}
         #all = affine_map<(i, j) -> (i, j)>
         #row = affine_map<(i, j) -> (i)>
         #by_row = {{indexing_maps = [#all, #row, #all], iterator_types = [\"parallel\", \"parallel\"]}}
         func.func @f{signature} {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %zero = arith.constant 0.0 : !x
           %lowest = arith.constant {lowest} : !x
           %m = tensor.dim %a, %c0 : !matrix
           %n = tensor.dim %a, %c1 : !matrix
           %e = tensor.empty({both}) : !matrix
           %column = tensor.empty({rows}) : !column
           %zeros = linalg.fill ins(%zero : !x) outs(%column : !column) -> !column
           {body}
         }}"
    )
}

const CHAIN: &str = "
    %product = linalg.mul ins(%a, %b : !matrix, !matrix) outs(%e : !matrix) -> !matrix
    %sum = linalg.add ins(%product, %c : !matrix, !matrix) outs(%e : !matrix) -> !matrix
    %floor = linalg.fill ins(%zero : !x) outs(%e : !matrix) -> !matrix
    %positive = linalg.max ins(%sum, %floor : !matrix, !matrix) outs(%e : !matrix) -> !matrix
    %r = linalg.reduce { arith.addf } ins(%positive : !matrix) outs(%zeros : !column) dimensions = [1]
    return %r : !column";

const SOFTMAX: &str = "
    %r = linalg.softmax dimension(1) ins(%a : !matrix) outs(%e : !matrix) -> !matrix
    return %r : !matrix";

const SPELT_OUT: &str = "
    %floor = linalg.fill ins(%lowest : !x) outs(%column : !column) -> !column
    %peaks = linalg.reduce { arith.maximumf } ins(%a : !matrix) outs(%floor : !column) dimensions = [1]
    %powers = linalg.generic #by_row ins(%a, %peaks : !matrix, !column) outs(%e : !matrix) {
    ^bb0(%x: !x, %peak: !x, %unused: !x):
      %shifted = arith.subf %x, %peak : !x
      %power = math.exp %shifted : !x
      linalg.yield %power : !x
    } -> !matrix
    %sums = linalg.reduce { arith.addf } ins(%powers : !matrix) outs(%zeros : !column) dimensions = [1]
    %r = linalg.generic #by_row ins(%powers, %sums : !matrix, !column) outs(%e : !matrix) {
    ^bb0(%power: !x, %sum: !x, %unused: !x):
      %share = arith.divf %power, %sum : !x
      linalg.yield %share : !x
    } -> !matrix
    return %r : !matrix";

fn chain<T: Number>(peer: &mut Peer, shape: [usize; 2], is_static: bool) {
    let engine =
        compile(&function::<T>("(%a: !matrix, %b: !matrix, %c: !matrix) -> !column", CHAIN, shape, is_static), 1);
    let function = engine.function::<(View<T, 2>, View<T, 2>, View<T, 2>), Buffer<T>>("f").unwrap();
    let arrays @ [a, b, c] = &[(); 3].map(|()| Array::<T, 2>::random(shape));
    let work = ("chain", &arrays.each_ref().map(Array::encode)[..]);
    let call = || unsafe { function.call((a.view(), b.view(), c.view())) };
    peer.compare(&label::<T>("row sums of max(a b + c, 0)", &shape, is_static), work, 2.0, call);
}

fn softmax<T: Number>(peer: &mut Peer, work: &str, body: &str, shape: [usize; 2], is_static: bool) {
    let engine = compile(&function::<T>("(%a: !matrix) -> !matrix", body, shape, is_static), 1);
    let (function, a) = (engine.function::<View<T, 2>, Buffer<T>>("f").unwrap(), Array::<T, 2>::random(shape));
    let call = || unsafe { function.call(a.view()) };
    peer.compare(&label::<T>(work, &shape, is_static), ("softmax", &[a.encode()]), 2.0, call);
}
