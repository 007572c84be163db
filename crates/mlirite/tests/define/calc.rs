//! The dialect under test.

use mlirite::{
    Error, Result,
    define::{Canonicalizations, Fold, InferResults, Verify, dialect},
    ir::{Attribute, Type},
    rewrite::{Folded, Patterns},
};

dialect! {
    /// Fixed-point arithmetic. Its prose has "quotes", a \ and `code`.
    pub mod calc {
        /// A number with `scale` of its `width` bits after the point.
        #[verify]
        type Fixed(width: u32, scale: u32);
        type Token;
        #[traits(MemRefElementTypeInterface)]
        type Pack(shape: Vec<i64>, element: Type<Fixed | Float>);
        type Record(name: String, parent: Option<Type>, access: Access = Read, weight: f64 = 1.5, tags: Vec<String> = []);
        type Lock(access: Access = Read | Write);
        attribute Unit(name: String, exponent: i8);
        attribute Number(bits: i64, r#type: SelfType);
        enum Rounding { Down, NearestEven }
        flags Access { Read, Write }

        #[traits(Pure, ConstantLike, AllTypesMatch<[value, result]>)]
        #[format = "attr-dict $value"]
        fn constant(value: Number) -> Value<Fixed>;

        /// Adds two numbers.
        #[traits(Pure, Commutative, SameOperandsAndResultType)]
        #[format = "$lhs `,` $rhs (`round` $rounding^)? (`saturating` $saturating^)? attr-dict `:` type($result)"]
        #[fold]
        fn add(lhs: Value<Fixed>, rhs: Value<Fixed>, rounding: Rounding = Down, saturating: Flag) -> Value<Fixed>;

        #[traits(Pure, Involution, SameOperandsAndResultType)]
        #[format = "$input attr-dict `:` qualified(type($input))"]
        fn negate(input: Value<Fixed>) -> Value<Fixed>;

        #[traits(Pure)]
        #[infer]
        fn multiply(lhs: Value<Fixed>, rhs: Value<Fixed>) -> Value<Fixed>;

        #[verify]
        #[format = "$input `by` $amount attr-dict `:` type($input)"]
        #[canonicalize]
        fn shift(input: Value<i32 | i64>, amount: u8) -> Value<f64>;

        #[traits(Pure)]
        #[fold]
        #[format = "$input attr-dict"]
        fn split(input: Value<i64>) -> (low: Value<i32>, high: Value<i32>);

        #[format = "(`after` $after^)? `(` $values `)` $steps (`in` $unit^)? attr-dict (`:` type($values)^)?"]
        fn print(after: Option<Value<Token>>, values: Vec<Value>, steps: Vec<i64>, unit: Option<Unit>) -> Value<Token>;

        #[traits(MemoryEffects<[MemRead]>)]
        #[format = "attr-dict"]
        fn peek() -> Value<i32>;

        #[traits(Function)]
        fn func(sym_name: String, function_type: FunctionType, sym_visibility: Option<String>, body: Region);

        #[traits(Return, HasParent<func>)]
        #[format = "attr-dict ($values^ `:` type($values))?"]
        fn return(values: Vec<Value>);

        #[traits(Call)]
        #[format = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)"]
        fn call(callee: Symbol, arguments: Vec<Value>) -> Vec<Value>;

        #[traits(Branch)]
        #[format = "$condition `,` $yes (`(` $first^ `:` type($first) `)`)? `,` $no (`(` $second^ `:` type($second) `)`)? attr-dict"]
        fn choose(condition: Value<i1>, first: Vec<Value>, second: Vec<Value>, yes: Block, no: Block);

        #[traits(SingleBlockImplicitTerminator<end>, RecursiveMemoryEffects)]
        #[format = "$body attr-dict"]
        fn scope(body: Region<1>);

        #[traits(Terminator, Pure)]
        #[format = "attr-dict"]
        fn end();

        #[traits(SymbolTable, Symbol, GraphRegionNoTerminator, IsolatedFromAbove)]
        #[format = "$sym_name attr-dict-with-keyword $body"]
        fn library(sym_name: String, body: Region);
    }
}

impl<'c> Verify<'c> for calc::FixedType<'c> {
    fn verify(self) -> Result<()> {
        if self.scale() > self.width() {
            return Err(Error::new("the scale exceeds the width"));
        }
        Ok(())
    }
}

impl<'c> Verify<'c> for calc::ShiftOperationRef<'c> {
    fn verify(self) -> Result<()> {
        match self.amount() {
            255 => panic!("the verifier gave up"),
            64.. => Err(self.error("shifts every bit out")),
            _ => Ok(()),
        }
    }
}

impl<'c> InferResults<'c> for calc::MultiplyOperationRef<'c> {
    fn infer_results(self) -> Result<Vec<Type<'c>>> {
        let [lhs, rhs] = [self.lhs(), self.rhs()].map(|value| value.r#type().cast::<calc::FixedType>().unwrap());
        Ok(vec![*calc::FixedType::new(self.context(), lhs.width() + rhs.width(), lhs.scale() + rhs.scale())?])
    }
}

impl<'c> Fold<'c> for calc::AddOperationRef<'c> {
    fn fold(self) -> Option<Folded<'c>> {
        let rhs = self.rhs().constant::<calc::NumberAttribute>()?;
        if rhs.bits() == 0 {
            return Some(Folded::Value(self.lhs()));
        }
        let sum = self.lhs().constant::<calc::NumberAttribute>()?.bits().checked_add(rhs.bits()).expect("it overflows");
        Some(Folded::Constant(*calc::NumberAttribute::new(self.context(), sum, rhs.type_()).ok()?))
    }
}

impl<'c> Fold<'c, Vec<Folded<'c>>> for calc::SplitOperationRef<'c> {
    fn fold(self) -> Option<Vec<Folded<'c>>> {
        let whole = self.input().constant::<i64>()?;
        Some([whole, whole >> 32].map(|half| Folded::Constant(Attribute::new(self.context(), half as i32))).into())
    }
}

impl<'c> Canonicalizations<'c> for calc::ShiftOperationRef<'c> {
    fn add_to(patterns: Patterns<'c>) -> Patterns<'c> {
        patterns.with(|shift: Self, b| {
            (shift.amount() == 0).then(|| mlirite::dialect::arith::sitofp(b, shift.input(), shift.result().r#type()))
        })
    }
}
