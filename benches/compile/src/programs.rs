//! Modules of many functions `@f0`, `@f1` and so on, each of the type `(memref<?xi64>, i64) -> i64`.

const HELPERS: &str = "
func.func private @mix(%x: i64, %y: i64) -> i64 {
  %bits = arith.constant 29 : i64
  %high = arith.shrui %x, %bits : i64
  %both = arith.xori %x, %high : i64
  %result = arith.addi %both, %y : i64
  return %result : i64
}
";

/// Each function folds the array in one loop, through a branch and a shared helper that must be inlined to be fast.
pub fn folds(count: usize) -> String {
    let function = |index: usize| {
        let (factor, limit) = (2 * index + 3, 1000 + index);
        let [first, second] = [index, index / 3].map(|choice| ["addi", "xori", "subi"][choice % 3]);
        format!(
            "func.func @f{index}(%data: memref<?xi64>, %seed: i64) -> i64 {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %factor = arith.constant {factor} : i64
  %limit = arith.constant {limit} : i64
  %length = memref.dim %data, %zero : memref<?xi64>
  %total = scf.for %i = %zero to %length step %one iter_args(%sum = %seed) -> i64 {{
    %item = memref.load %data[%i] : memref<?xi64>
    %is_small = arith.cmpi slt, %item, %limit : i64
    %term = scf.if %is_small -> i64 {{
      %scaled = arith.muli %item, %factor : i64
      scf.yield %scaled : i64
    }} else {{
      %moved = arith.{first} %item, %sum : i64
      scf.yield %moved : i64
    }}
    %mixed = func.call @mix(%sum, %term) : (i64, i64) -> i64
    %next = arith.{second} %mixed, %item : i64
    scf.yield %next : i64
  }}
  return %total : i64
}}
"
        )
    };
    [HELPERS.into()].into_iter().chain((0..count).map(function)).collect()
}

/// Each function has a loop that vectorises, and two in three call an earlier one, often far away.
pub fn call_graph(count: usize) -> String {
    let function = |index: usize| {
        let (shift, mask) = (index % 13 + 1, 255 + index);
        let start = match index % 3 {
            0 => "%start = func.call @mix(%seed, %seed) : (i64, i64) -> i64".into(),
            _ => format!(
                "%start = func.call @f{}(%data, %seed) : (memref<?xi64>, i64) -> i64",
                index * 7919 % 10007 % index / 3 * 3
            ),
        };
        format!(
            "func.func @f{index}(%data: memref<?xi64>, %seed: i64) -> i64 {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %shift = arith.constant {shift} : i64
  %mask = arith.constant {mask} : i64
  %length = memref.dim %data, %zero : memref<?xi64>
  {start}
  %total = scf.for %i = %zero to %length step %one iter_args(%sum = %start) -> i64 {{
    %item = memref.load %data[%i] : memref<?xi64>
    %shifted = arith.shli %item, %shift : i64
    %term = arith.xori %shifted, %mask : i64
    %next = arith.addi %sum, %term : i64
    scf.yield %next : i64
  }}
  return %total : i64
}}
"
        )
    };
    [HELPERS.into()].into_iter().chain((0..count).map(function)).collect()
}
