//! Gathers and scatters of elements and of rows, on data that fits in the cache.

use crate::{
    array::{Array, Number, label},
    compile,
    peer::Peer,
};
use mlirite::execution::{Buffer, View};

pub fn run(peer: &mut Peer) {
    both::<f32, 1>(peer, [4096], true);
    both::<f32, 1>(peer, [16_384], true);
    both::<f64, 1>(peer, [10_007], false);
    both::<f32, 2>(peer, [2048, 16], true);
    both::<f32, 2>(peer, [1001, 37], false);
}

/// Moves each slice of a table once, in random order.
fn both<T: Number, const RANK: usize>(peer: &mut Peer, shape: [usize; RANK], is_static: bool) {
    let [table, list] = [(); 2].map(|()| Array::<T, RANK>::random(shape));
    let mut indices = Array { shape: [shape[0], 1], values: Vec::from_iter(0..shape[0] as i64) };
    fastrand::shuffle(&mut indices.values);
    let (t, i) = (table.tensor(is_static), indices.tensor(is_static).replace("?x?", "?x1"));
    let text = format!(
        "func.func @gather(%t: {t}, %i: {i}) -> {t} {{
           %r = tensor.gather %t[%i] gather_dims([0]) : ({t}, {i}) -> {t}
           return %r : {t}
         }}
         func.func @scatter(%l: {t}, %t: {t}, %i: {i}) -> {t} {{
           %r = tensor.scatter %l into %t[%i] scatter_dims([0]) unique : ({t}, {t}, {i}) -> {t}
           return %r : {t}
         }}"
    );
    let (engine, arrays) = (compile(&text, 1), [list.encode(), table.encode(), indices.encode()]);
    let gather = engine.function::<(View<T, RANK>, View<i64, 2>), Buffer<T>>("gather").unwrap();
    let call = || unsafe { gather.call((table.view(), indices.view())) };
    peer.compare(&label::<T>("gather", &shape, is_static), ("gather", &arrays[1..]), 2.0, call);
    let scatter = engine.function::<(View<T, RANK>, View<T, RANK>, View<i64, 2>), Buffer<T>>("scatter").unwrap();
    let call = || unsafe { scatter.call((list.view(), table.view(), indices.view())) };
    peer.compare(&label::<T>("scatter", &shape, is_static), ("scatter", &arrays), 2.0, call);
}
