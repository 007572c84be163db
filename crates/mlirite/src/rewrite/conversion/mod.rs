//! Dialect conversion.

mod adaptor;
mod casts;
mod driver;
mod legality;
mod retype;
mod types;

pub use adaptor::Adaptor;
pub(super) use types::TypeConverter;
pub use types::{ConvertedType, SourceType};

use super::{Outcome, Pattern, Root, tally::DEFAULT_LIMIT};
use crate::{
    Builder, Result,
    dialect::builtin::UnrealizedConversionCastOperationRef,
    ir::{Instance, List, OperationRef, Type},
};
use legality::{Rule, Subject};
use std::fmt;

/// Turns illegal operations into legal ones, and their types into others.
///
/// Patterns are tried on each operation that is not legal, outermost and earliest first, and then on what they make.
/// Where converted and unconverted IR still meet at the end, a `builtin.unrealized_conversion_cast` joins them. A later
/// conversion, or one of MLIR's own, takes up from there.
///
/// ```
/// use mlirite::{Context, dialect::arith::{self, AddFOperationRef}, ir::{Module, Type}, rewrite::Conversion};
///
/// let context = Context::new();
/// let module = Module::parse(&context, "func.func @twice(%x: f16) -> f16 {
///     %y = arith.addf %x, %x : f16
///     return %y : f16
/// }")?;
/// Conversion::new()
///     .map_type(Type::f16(&context), Type::i32(&context))
///     .retype_control_flow()
///     .illegal::<AddFOperationRef>()
///     .with(|sum: AddFOperationRef, adaptor, b| arith::addi(b, adaptor[sum.lhs()], adaptor[sum.rhs()]))
///     .apply_partial(&module)?;
/// assert!(module.to_string().contains("@twice(%arg0: i32) -> i32"));
/// # Ok::<_, mlirite::Error>(())
/// ```
#[must_use]
pub struct Conversion<'c> {
    types: TypeConverter<'c>,
    rules: Vec<(Subject, Rule<'c>)>,
    patterns: Vec<Pattern<'c>>,
    materializations: Vec<Pattern<'c>>,
    limit: usize,
}

impl<'c> Conversion<'c> {
    /// Creates a conversion that keeps all types, and in which only modules and casts are known to be legal.
    pub fn new() -> Self {
        let (rules, patterns, materializations) = Default::default();
        Self { types: TypeConverter::for_conversion(), rules, patterns, materializations, limit: DEFAULT_LIMIT }
    }

    /// Makes a type become another, or any number of others.
    pub fn map_type(self, from: impl Into<Type<'c>>, to: impl List<Type<'c>>) -> Self {
        let (from, to) = (from.into(), to.into_vec());
        self.convert_type(move |r#type: Type<'c>| (r#type == from).then(|| to.clone()))
    }

    /// Adds a rule that says what a kind of type becomes. The first rule that answers decides. A type with no rule
    /// stays, except that a function type's inputs and results are converted.
    pub fn convert_type<T: SourceType<'c>, R: ConvertedType<'c>>(mut self, rule: impl Fn(T) -> R + 'c) -> Self {
        self.types.add(rule);
        self
    }

    /// Lets a kind of operation remain. A rule for a kind overrides one for its dialect, and a later rule an earlier one.
    pub fn legal<T: Root<'c>>(self) -> Self {
        self.rule::<T>(Rule::Legal)
    }

    /// Requires a kind of operation to be converted.
    pub fn illegal<T: Root<'c>>(self) -> Self {
        self.rule::<T>(Rule::Illegal)
    }

    /// Lets a function decide for each operation of a kind. With [`OperationRef`], it decides where no other rule does.
    pub fn legal_if<T: Root<'c>>(self, is_legal: impl Fn(T) -> bool + 'c) -> Self {
        self.rule::<T>(Rule::LegalIf(Box::new(move |operation| is_legal(T::from_instance(Instance(operation))))))
    }

    /// Lets a dialect's operations remain.
    pub fn legal_dialect(self, name: &str) -> Self {
        self.add_rule(Subject::Dialect(name.into()), Rule::Legal)
    }

    /// Requires a dialect's operations to be converted.
    pub fn illegal_dialect(self, name: &str) -> Self {
        self.add_rule(Subject::Dialect(name.into()), Rule::Illegal)
    }

    /// Lets a kind of operation remain once its types are converted, and converts them unless a pattern does: those of
    /// its operands, results, block arguments and signature. This suits operations that only pass values along.
    pub fn retype<T: Root<'c>>(self) -> Self {
        self.rule::<T>(Rule::Retyped)
    }

    /// Like [`retype`](Self::retype), for each operation of a dialect that has no rule of its own.
    pub fn retype_dialect(self, name: &str) -> Self {
        self.add_rule(Subject::Dialect(name.into()), Rule::Retyped)
    }

    /// [Retypes](Self::retype) functions, calls, branches and loops: the dialects `func`, `cf` and `scf`.
    pub fn retype_control_flow(mut self) -> Self {
        self.rules.extend(["cf", "func", "scf"].map(|name| (Subject::OptionalDialect(name), Rule::Retyped)));
        self
    }

    /// Adds a pattern. It gets an operation, its converted operands, and a builder with its place and its location.
    /// The values that it [returns](Outcome) are of the converted types.
    #[track_caller]
    pub fn with<T: Root<'c>, O: Outcome<'c>>(
        self,
        convert: impl Fn(T, &Adaptor<'_, 'c>, Builder<'c>) -> O + 'c,
    ) -> Self {
        self.with_pattern(Pattern::converting(convert))
    }

    /// Adds a pattern that has a benefit or a name, or that needs no converted operands.
    pub fn with_pattern(mut self, pattern: Pattern<'c>) -> Self {
        self.patterns.push(pattern);
        self
    }

    /// Adds a pattern that may put real operations in place of each cast that remains at the end.
    #[track_caller]
    pub fn materialize<O: Outcome<'c>>(
        mut self,
        replace: impl Fn(UnrealizedConversionCastOperationRef<'c>, Builder<'c>) -> O + 'c,
    ) -> Self {
        self.materializations.push(Pattern::new(replace));
        self
    }

    /// Sets the limit, as [`Patterns::iteration_limit`](super::Patterns::iteration_limit) does.
    pub fn iteration_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Converts an operation and all that it holds, and fails if an illegal one is left. The operation must be a module,
    /// or be in one, and no pattern may replace it. After a failure the IR is partly converted.
    #[track_caller]
    pub fn apply_partial(&self, operation: &OperationRef<'c>) -> Result<()> {
        driver::run(self, *operation, false)
    }

    /// Like [`apply_partial`](Self::apply_partial), but also fails if an operation is left that no rule is about.
    #[track_caller]
    pub fn apply_full(&self, operation: &OperationRef<'c>) -> Result<()> {
        driver::run(self, *operation, true)
    }

    fn rule<T: Root<'c>>(self, rule: Rule<'c>) -> Self {
        self.add_rule(T::kind().map_or(Subject::Any, Subject::Kind), rule)
    }

    fn add_rule(mut self, subject: Subject, rule: Rule<'c>) -> Self {
        self.rules.push((subject, rule));
        self
    }
}

impl Default for Conversion<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'c> Extend<Pattern<'c>> for Conversion<'c> {
    fn extend<I: IntoIterator<Item = Pattern<'c>>>(&mut self, patterns: I) {
        self.patterns.extend(patterns);
    }
}

impl fmt::Debug for Conversion<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Conversion").field("patterns", &self.patterns).finish_non_exhaustive()
    }
}
