//! CSR matrices, beside the faster of SciPy and sprs.

use crate::{
    array::{Array, encode},
    compile, measure,
    peer::Peer,
};
use mlirite::execution::{Buffer, Csr, CsrBuffer};
use sprs::{CsMatI, prod::mul_acc_mat_vec_csr};

const KERNELS: &str = r#"
    #CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), posWidth = 32, crdWidth = 32 }>
    #same = affine_map<(i, j) -> (i, j)>
    !matrix = tensor<?x?xf64, #CSR>
    func.func @multiply(%a: !matrix, %x: tensor<?xf64>) -> tensor<?xf64> {
      %c0 = arith.constant 0 : index
      %zero = arith.constant 0.0 : f64
      %rows = tensor.dim %a, %c0 : !matrix
      %e = tensor.empty(%rows) : tensor<?xf64>
      %y = linalg.fill ins(%zero : f64) outs(%e : tensor<?xf64>) -> tensor<?xf64>
      %r = linalg.matvec ins(%a, %x : !matrix, tensor<?xf64>) outs(%y : tensor<?xf64>) -> tensor<?xf64>
      return %r : tensor<?xf64>
    }
    func.func @add(%a: !matrix, %b: !matrix) -> !matrix {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %rows = tensor.dim %a, %c0 : !matrix
      %columns = tensor.dim %a, %c1 : !matrix
      %e = tensor.empty(%rows, %columns) : !matrix
      %r = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel", "parallel"]}
          ins(%a, %b : !matrix, !matrix) outs(%e : !matrix) {
      ^bb0(%x: f64, %y: f64, %unused: f64):
        %z = sparse_tensor.binary %x, %y : f64, f64 to f64
          overlap = {
          ^bb0(%p: f64, %q: f64):
            %sum = arith.addf %p, %q : f64
            sparse_tensor.yield %sum : f64
          }
          left = identity
          right = identity
        linalg.yield %z : f64
      } -> !matrix
      return %r : !matrix
    }"#;

struct Matrix(CsMatI<f64, i32>);

impl Matrix {
    /// Makes a square matrix, with the columns that a function gives for each row.
    fn new(side: usize, columns: &dyn Fn(usize) -> Vec<usize>) -> Self {
        let (mut positions, mut coordinates) = (vec![0], Vec::new());
        for mut row in (0..side).map(columns) {
            row.sort_unstable();
            row.dedup();
            coordinates.extend(row.into_iter().map(|column| column as i32));
            positions.push(coordinates.len() as i32);
        }
        let values = Array::random([coordinates.len()]).values;
        Self(CsMatI::new((side, side), positions, coordinates, values))
    }

    fn view(&self) -> Csr<'_, f64, i32> {
        Csr::new([self.0.rows(); 2], self.0.indptr().into_raw_storage(), self.0.indices(), self.0.data()).unwrap()
    }

    fn encode(&self) -> [Vec<u8>; 3] {
        let view = self.view();
        let [positions, coordinates] = [view.positions(), view.coordinates()].map(|it| encode(&[it.len()], it));
        [positions, coordinates, encode(&[self.0.nnz()], view.values())]
    }
}

pub fn run(peer: &mut Peer) {
    for (side, mean) in [(20_000, 20), (100_003, 5), (3001, 200)] {
        let random = |_| (0..fastrand::usize(mean / 2..=mean * 3 / 2)).map(|_| fastrand::usize(..side)).collect();
        case(peer, &format!("{side} rows of about {mean}"), side, &random);
    }
    let stencil = |row: usize| [0, 299, 300, 301, 600].map(|offset| (row + offset) % 90_000).to_vec();
    case(peer, "five-point stencil, 90000 rows", 90_000, &stencil);
}

fn case(peer: &mut Peer, shape: &str, side: usize, columns: &dyn Fn(usize) -> Vec<usize>) {
    let ([a, b], x) = ([(); 2].map(|()| Matrix::new(side, columns)), Array::<f64, 1>::random([side]));
    let (engines, [left, right]) = ([1, 2].map(|threads| compile(KERNELS, threads)), [a.view(), b.view()]);
    let faster = |scipy: f64, sprs: f64| if scipy < sprs { ("SciPy", scipy) } else { ("sprs", sprs) };

    let (scipy, expected) = peer.run("spmv", &[&a.encode()[..], &[x.encode()]].concat());
    let sprs = measure::best(|| {
        let mut y = vec![0.0; side];
        mul_acc_mat_vec_csr(a.0.view(), &x.values[..], &mut y[..]);
        y
    });
    for (engine, threads, target) in [(&engines[0], "", 1.0), (&engines[1], ", two threads", 1.5)] {
        let label = format!("CSR x, {shape}{threads}");
        let multiply = engine.function::<(Csr<f64, i32>, &[f64]), Buffer<f64>>("multiply").unwrap();
        let call = || unsafe { multiply.call((left, &x.values)) }.unwrap();
        measure::check(&label, &call(), &expected, 1e-13);
        let seconds = if threads.is_empty() { measure::best(call) } else { measure::best_elapsed(call) };
        measure::report(&label, seconds, faster(scipy, sprs), target);
    }

    let (label, (scipy, expected)) =
        (format!("CSR + CSR, {shape}"), peer.run("add", &[a.encode(), b.encode()].concat()));
    let add = engines[0].function::<(Csr<f64, i32>, Csr<f64, i32>), CsrBuffer<f64, i32>>("add").unwrap();
    let (ours, theirs) = (|| unsafe { add.call((left, right)) }.unwrap(), || &a.0 + &b.0);
    measure::check(&label, ours().view().values(), &expected, 0.0);
    assert_eq!(ours().view().coordinates(), theirs().indices());
    assert_eq!(ours().view().positions(), theirs().indptr().raw_storage());
    measure::report(&label, measure::best(ours), faster(scipy, measure::best(theirs)), 1.0);
}
