use crate::{assert_error, jit};
use mlirite::{
    Result,
    execution::{Buffer, View, ViewMut},
};

const STRIDED: &str = "memref<?x?xi32, strided<[?, ?], offset: ?>>";

/// A function that copies a matrix of one type into one of another.
fn copy(from: &str, to: &str) -> String {
    format!("func.func @copy(%from: {from}, %to: {to}) {{ memref.copy %from, %to : {from} to {to} return }}")
}

#[test]
fn slices_are_read_and_written_in_place_and_borrowed_for_one_call() -> Result<()> {
    let engine = jit(&copy("memref<?xf32>", "memref<?xf32>"))?;
    let copy = engine.function::<(&[f32], &mut [f32]), ()>("copy")?;
    let mut output = [0.0; 3];
    for round in 0..2 {
        let input = vec![round as f32, 2.0, 3.0];
        unsafe { copy.call((&input, &mut output)) }?;
        assert_eq!(output, *input);
    }
    unsafe { copy.call((&[], &mut [])) }
}

#[test]
fn a_slice_takes_a_shape_with_at_most_one_dynamic_size() -> Result<()> {
    let engine = jit("func.func @rows(%m: memref<?x3xi8>, %fixed: memref<2x2xi8>, %free: memref<?x?xi8>) -> index {
        %zero = arith.constant 0 : index
        %rows = memref.dim %m, %zero : memref<?x3xi8>
        return %rows : index
    }")?;
    let rows = engine.function::<(&[i8], &[i8], View<i8, 2>), usize>("rows")?;
    let free = View::new(&[], [0, 5])?;
    assert_eq!(unsafe { rows.call((&[0; 12], &[0; 4], free)) }?, 4);
    assert_error(unsafe { rows.call((&[0; 13], &[0; 4], free)) }, &["argument #0", "memref<?x3xi8>", "13 elements"]);
    assert_error(unsafe { rows.call((&[0; 3], &[0; 8], free)) }, &["argument #1", "memref<2x2xi8>", "8 elements"]);
    assert_error(engine.function::<(&[i8], &[i8], &[i8]), usize>("rows"), &["argument #2", "takes a view"]);
    Ok(())
}

#[test]
fn random_strided_views_agree_with_indexing() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(7);
    for from in [STRIDED, "memref<?x?xi32>", "memref<?x?xi32, strided<[?, 1], offset: 5>>"] {
        let engine = jit(&copy(from, STRIDED))?;
        let copy = engine.function::<(View<i32, 2>, ViewMut<i32, 2>), ()>("copy")?;
        let data: Vec<i32> = (0..200).collect();
        for _ in 0..200 {
            let shape @ [rows, columns] = [random.usize(0..6), random.usize(0..6)];
            let source = View::strided(&data, 100, shape, [random.isize(-9..9), random.isize(-9..9)])?;
            let mut output = [-1; 60];
            unsafe { copy.call((source, ViewMut::strided(&mut output, 1, shape, [2, 12])?)) }?;
            let mut expected = [-1; 60];
            for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                expected[1 + 2 * row + 12 * column] = source[[row, column]];
            }
            assert_eq!(output, expected, "{source:?}");
        }
    }
    Ok(())
}

#[test]
fn a_view_stays_within_its_slice() {
    assert_error(View::new(&[0; 5], [2, 3]), &["5 elements", "[2, 3]"]);
    assert_error(View::new(&[0u8; 0], [usize::MAX, 0]), &["do not have the shape"]);
    for (offset, shape, strides) in [
        (0, [2, 3], [4, 1]),
        (1, [2, 3], [-2, 1]),
        (6, [1, 1], [0, 0]),
        (0, [3, 1], [isize::MAX, 1]),
        (0, [1 << 40; 2], [0, 0]),
    ] {
        assert_error(View::strided(&[0; 6], offset, shape, strides), &["reaches outside"]);
    }
}

#[test]
fn a_wrong_shape_or_a_layout_that_cannot_be_written_is_an_error() -> Result<()> {
    let engine = jit(&copy("memref<2x3xi32>", "memref<2x3xi32>"))?;
    let copy = engine.function::<(View<i32, 2>, ViewMut<i32, 2>), ()>("copy")?;
    let (input, mut output) = ([1; 6], [0; 6]);
    let wrong = unsafe { copy.call((View::new(&input, [3, 2])?, ViewMut::new(&mut output, [2, 3])?)) };
    assert_error(wrong, &["argument #0 of `copy`", "memref<2x3xi32>", "[3, 2]"]);
    let transposed =
        unsafe { copy.call((View::new(&input, [2, 3])?, ViewMut::strided(&mut output, 0, [2, 3], [1, 2])?)) };
    assert_error(transposed, &["argument #1", "strides [1, 2]"]);
    assert_eq!(output, [0; 6]);
    Ok(())
}

#[test]
fn a_shared_borrow_is_refused_where_it_may_be_written() -> Result<()> {
    let engine = jit("
    func.func private @clear(%m: memref<2xi8, strided<[1], offset: 1>>) {
        %zero = arith.constant 0 : i8
        %first = arith.constant 0 : index
        memref.store %zero, %m[%first] : memref<2xi8, strided<[1], offset: 1>>
        return
    }
    func.func @through_a_view_and_a_call(%m: memref<4xi8>) {
        %part = memref.subview %m[1] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: 1>>
        call @clear(%part) : (memref<2xi8, strided<[1], offset: 1>>) -> ()
        return
    }
    func.func @escapes(%m: memref<4xi8>) -> index {
        %address = memref.extract_aligned_pointer_as_index %m : memref<4xi8> -> index
        return %address : index
    }
    func.func @promised(%m: memref<4xi8> {llvm.readonly}) -> index {
        %address = memref.extract_aligned_pointer_as_index %m : memref<4xi8> -> index
        return %address : index
    }")?;
    assert_error(
        engine.function::<&[i8], ()>("through_a_view_and_a_call"),
        &["`memref.store` at test.mlir:5:9 may write"],
    );
    assert_error(engine.function::<&[i8], usize>("escapes"), &["mutable borrow"]);
    let mut data = [7; 4];
    unsafe { engine.function::<&mut [i8], ()>("through_a_view_and_a_call")?.call(&mut data) }?;
    assert_eq!(data, [7, 0, 7, 7]);
    assert_eq!(unsafe { engine.function::<&[i8], usize>("promised")?.call(&data) }?, data.as_ptr() as usize);
    Ok(())
}

#[test]
fn each_result_is_owned_whatever_memory_the_function_returns() -> Result<()> {
    let engine = jit("
    memref.global \"private\" constant @table : memref<4xi64> = dense<[1, 2, 3, 4]>
    func.func @all(%given: memref<?xi64>)
        -> (memref<2xi64, strided<[2], offset: 1>>, memref<4xi64>, i8, memref<4xi64>, memref<4xi64>, memref<?xi64>, memref<f32>) {
        %table = memref.get_global @table : memref<4xi64>
        %fresh = memref.alloc() {alignment = 64} : memref<4xi64>
        memref.copy %table, %fresh : memref<4xi64> to memref<4xi64>
        %odd = memref.subview %fresh[1] [2] [2] : memref<4xi64> to memref<2xi64, strided<[2], offset: 1>>
        %byte = arith.constant 9 : i8
        %half = arith.constant 0.5 : f32
        %cell = memref.alloc() : memref<f32>
        memref.store %half, %cell[] : memref<f32>
        return %odd, %fresh, %byte, %fresh, %table, %given, %cell
            : memref<2xi64, strided<[2], offset: 1>>, memref<4xi64>, i8, memref<4xi64>, memref<4xi64>, memref<?xi64>, memref<f32>
    }")?;
    type B = Buffer<i64>;
    let all = engine.function::<&[i64], (B, B, i8, B, B, B, Buffer<f32>)>("all")?;
    let given = vec![5, 6];
    let (odd, mut fresh, byte, again, mut table, same, cell) = unsafe { all.call(&given) }?;
    drop(all);
    drop((engine, given));
    (fresh[0], table[3]) = (0, 0);
    assert_eq!(
        [&*odd, &fresh, &again, &table, &same],
        [&[2, 4][..], &[0, 2, 3, 4], &[1, 2, 3, 4], &[1, 2, 3, 0], &[5, 6]]
    );
    assert_eq!((byte, cell.shape(), &*cell), (9, &[][..], &[0.5][..]));
    Ok(())
}

#[cfg(feature = "ndarray")]
#[test]
fn ndarray_views_cross_with_their_strides() -> Result<()> {
    use ndarray::{Array2, ArrayView2, ArrayViewMut2, Ix1, s};
    let same = format!("func.func @same(%m: {STRIDED}) -> {STRIDED} {{ return %m : {STRIDED} }}");
    let engine = jit(&(copy(STRIDED, STRIDED) + &same))?;
    let input = Array2::from_shape_fn((4, 6), |(row, column)| (10 * row + column) as i32);
    let (part, mut output) = (input.slice(s![..;-1, 1..;2]), Array2::zeros((3, 4)));
    let copy = engine.function::<(ArrayView2<i32>, ArrayViewMut2<i32>), ()>("copy")?;
    unsafe { copy.call((part, output.view_mut().reversed_axes())) }?;
    assert_eq!(output.t(), part);
    let result = unsafe { engine.function::<ArrayView2<i32>, Buffer<i32>>("same")?.call(part) }?;
    assert_eq!(result.as_array::<ndarray::Ix2>()?, part);
    assert_error(result.as_array::<Ix1>(), &["[4, 3]"]);
    Ok(())
}

#[test]
fn a_dimension_expands_into_several_dynamic_ones() -> Result<()> {
    let engine = jit("func.func @f(%m: memref<?xi32>, %rows: index, %columns: index, %i: index) -> i32 {
        %cube = memref.expand_shape %m [[0, 1, 2]] output_shape [%rows, 2, %columns] : memref<?xi32> into memref<?x2x?xi32>
        %x = memref.load %cube[%i, %i, %i] : memref<?x2x?xi32>
        return %x : i32
    }")?;
    let function = engine.function::<(&[i32], usize, usize, usize), i32>("f")?;
    assert_eq!(unsafe { function.call((&Vec::from_iter(0..30), 3, 5, 1)) }?, 10 + 5 + 1);
    Ok(())
}
