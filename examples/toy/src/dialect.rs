//! The `toy` dialect, with its verifier and its rewrite.

use mlirite::{
    Error, Result,
    define::{Canonicalizations, Verify, dialect},
    ir::Value,
    rewrite::Patterns,
};

dialect! {
    /// Operations on matrices of `f64`.
    pub mod toy {
        /// A matrix whose shape is not inferred yet.
        type Unshaped();

        /// A matrix of a known shape.
        #[verify]
        type Matrix(rows: u64, columns: u64);

        /// What to do with two elements.
        enum Operator { Add, Subtract, Multiply, Divide }

        /// A matrix that is written out.
        #[traits(Pure)]
        #[format = "$value attr-dict `->` qualified(type($result))"]
        fn literal(value: Elements) -> Value<Matrix | Unshaped>;

        /// Combines two matrices element by element. A single row or column repeats to fit.
        #[traits(Pure)]
        #[format = "$operator $lhs `,` $rhs attr-dict `:` functional-type(operands, results)"]
        fn elementwise(
            operator: Operator,
            lhs: Value<Matrix | Unshaped>,
            rhs: Value<Matrix | Unshaped>,
        ) -> Value<Matrix | Unshaped>;

        /// The matrix product.
        #[traits(Pure)]
        #[format = "operands attr-dict `:` functional-type(operands, results)"]
        fn product(lhs: Value<Matrix | Unshaped>, rhs: Value<Matrix | Unshaped>) -> Value<Matrix | Unshaped>;

        /// Turns rows into columns.
        #[traits(Pure)]
        #[format = "operands attr-dict `:` functional-type(operands, results)"]
        #[canonicalize]
        fn transpose(input: Value<Matrix | Unshaped>) -> Value<Matrix | Unshaped>;

        /// Adds up all the elements.
        #[traits(Pure)]
        #[format = "operands attr-dict `:` functional-type(operands, results)"]
        fn sum(input: Value<Matrix | Unshaped>) -> Value<Matrix | Unshaped>;

        /// Writes a line for each row to standard output.
        #[format = "$input attr-dict `:` qualified(type($input))"]
        fn print(input: Value<Matrix | Unshaped>);
    }
}

impl toy::MatrixType<'_> {
    /// Returns the numbers of rows and of columns.
    pub fn shape(self) -> [usize; 2] {
        [self.rows() as usize, self.columns() as usize]
    }
}

/// The most elements that a matrix may have, which take 512 MiB.
const ELEMENT_LIMIT: u64 = 1 << 26;

impl<'c> Verify<'c> for toy::MatrixType<'c> {
    fn verify(self) -> Result<()> {
        let (rows, columns) = (self.rows(), self.columns());
        match rows.saturating_mul(columns) {
            1..=ELEMENT_LIMIT => Ok(()),
            _ => Err(Error::new(format!("a matrix has 1 to {ELEMENT_LIMIT} elements, and this is {rows}x{columns}"))),
        }
    }
}

impl<'c> Canonicalizations<'c> for toy::TransposeOperationRef<'c> {
    fn add_to(patterns: Patterns<'c>) -> Patterns<'c> {
        patterns.with(|outer: Self, _| {
            let original = outer.input().defined_by::<Self>()?.input();
            (original.r#type() == outer.result().r#type()).then_some(original)
        })
    }
}

/// Returns a value's shape, which must be known.
pub(crate) fn shape(value: Value) -> Result<[usize; 2]> {
    let matrix = value.r#type().cast::<toy::MatrixType>();
    let matrix = matrix.ok_or_else(|| value.location().error("this value has no inferred shape"))?;
    Ok(matrix.shape())
}
