//! The functions that build regions from closures, for the operations that they can build exactly.

use super::{
    format,
    writer::{Statement, Writer},
};
use mlirite::{
    Result,
    dialect::{
        Mixed,
        affine::AffineForOperationRef,
        func::FuncOperationRef,
        linalg::{GenericOperationRef, IteratorType},
        scf::{ForOperationRef, IfOperationRef},
    },
    ir::{AffineMap, BlockRef, DictionaryAttribute, OperationRef, RegionRef, StringAttribute, Values},
};

/// A region's only block, and a terminator that has nothing but operands.
#[derive(Clone, Copy)]
struct Body<'c> {
    block: BlockRef<'c>,
    terminator: OperationRef<'c>,
}

impl<'c> Body<'c> {
    fn of(region: RegionRef<'c>, terminator: &str) -> Option<Self> {
        let block = region.entry().filter(|entry| entry.next().is_none())?;
        let terminator = block.last_operation().filter(|last| last.name() == terminator && has_only(*last, &[]))?;
        Some(Self { block, terminator })
    }
}

/// Tells whether an operation has no attributes beyond some inherent ones and its segment sizes.
fn has_only(operation: OperationRef, names: &[&str]) -> bool {
    let is_expected = |name: &str| name == "operandSegmentSizes" || names.contains(&name);
    let inherent = operation.properties().and_then(|properties| properties.cast::<DictionaryAttribute>());
    operation.discardable_attributes().iter().len() == 0
        && inherent.is_none_or(|all| all.iter().all(|(name, _)| name.to_str().is_some_and(is_expected)))
}

impl<'c> Writer<'c> {
    /// Returns the statement for an operation that one of the functions can build.
    pub fn with_closures(&mut self, operation: OperationRef<'c>) -> Result<Option<Statement>> {
        let call = match operation.name() {
            "affine.for" => operation.cast().and_then(|operation| self.affine_for(operation)),
            "func.func" => operation.cast().and_then(|operation| self.function(operation)),
            "linalg.generic" => operation.cast().and_then(|operation| self.generic(operation)),
            "scf.for" => operation.cast().and_then(|operation| self.scf_for(operation)),
            "scf.if" => operation.cast().and_then(|operation| self.scf_if(operation)),
            _ => None,
        };
        let Some(call) = call.transpose()? else { return Ok(None) };
        Ok(Some(match operation.name() {
            _ if !operation.is_used() => Statement::plain(call),
            "linalg.generic" => self.name_results(operation, call, |result| format!(".result({})", result.index())),
            "scf.if" => Statement::binding(&self.bind_list(operation.results(), "chosen"), call),
            _ => Statement::binding(&self.bind_list(operation.results(), "last"), call),
        }))
    }

    /// Writes a closure whose parameters, after the builder, are runs of the block's arguments with these lengths.
    fn body(&mut self, body: Body<'c>, parameters: &[(usize, &str)]) -> Result<String> {
        let (mark, mut arguments) = (self.names.enter(), body.block.arguments());
        let patterns: Vec<_> =
            parameters.iter().map(|&(count, hint)| self.bind_list(arguments.by_ref().take(count), hint)).collect();
        let closure = self.closure(&patterns, body.block, Some(body.terminator));
        self.names.leave(mark);
        closure
    }

    fn function(&mut self, function: FuncOperationRef<'c>) -> Option<Result<String>> {
        let name = format::string(super::attributes::plain_text(function.sym_name())?);
        let (inputs, results) = (function.signature().inputs(), function.signature().results());
        if function.body().is_empty() {
            let is_private = function.sym_visibility() == Some(StringAttribute::new(self.context, "private"));
            return (is_private && has_only(*function, &["function_type", "sym_name", "sym_visibility"])).then(|| {
                let (inputs, results) = (self.type_list(inputs), self.type_list(results));
                Ok(format!("{}::declare(b, {name}, {inputs}, {results})", self.dialect("func")))
            });
        }
        let body =
            Body::of(function.body(), "func.return").filter(|_| has_only(*function, &["function_type", "sym_name"]))?;
        let count = inputs.len();
        let start = format!("{}::func(b, {name}, {}", self.dialect("func"), self.type_list(inputs));
        Some(self.body(body, &[(count, "arg")]).map(|closure| format!("{start}, {closure})")))
    }

    fn scf_for(&mut self, repeat: ForOperationRef<'c>) -> Option<Result<String>> {
        let body = Body::of(repeat.region(), "scf.yield").filter(|_| has_only(*repeat, &[]))?;
        let bounds = [repeat.lower_bound(), repeat.upper_bound(), repeat.step()].map(|bound| self.value(bound));
        Some(self.counted_loop("scf", bounds, repeat.init_args(), body))
    }

    fn affine_for(&mut self, repeat: AffineForOperationRef<'c>) -> Option<Result<String>> {
        let is_plain = has_only(*repeat, &["lowerBoundMap", "step", "upperBoundMap"]);
        let body = Body::of(repeat.region(), "affine.yield").filter(|_| is_plain)?;
        let lower = affine_bound(repeat.lower_bound_map(), repeat.lower_bound_operands())?;
        let upper = affine_bound(repeat.upper_bound_map(), repeat.upper_bound_operands())?;
        let step = usize::try_from(repeat.step()).ok()?;
        let bounds = [self.mixed_element(lower), self.mixed_element(upper), step.to_string()];
        Some(self.counted_loop("affine", bounds, repeat.inits(), body))
    }

    fn counted_loop(
        &mut self,
        dialect: &str,
        bounds: [String; 3],
        carried: Values<'c>,
        body: Body<'c>,
    ) -> Result<String> {
        let (count, carried) = (carried.len(), self.value_list(carried));
        let closure = self.body(body, &[(1, "i"), (count, "carried")])?;
        Ok(format!("{}::for_(b, {}, {carried}, {closure})", self.dialect(dialect), bounds.join(", ")))
    }

    fn scf_if(&mut self, choice: IfOperationRef<'c>) -> Option<Result<String>> {
        let mut bodies = vec![Body::of(choice.then_region(), "scf.yield").filter(|_| has_only(*choice, &[]))?];
        if !choice.else_region().is_empty() {
            bodies.push(Body::of(choice.else_region(), "scf.yield")?);
        }
        let function = if bodies.len() == 1 { "when" } else { "if_" };
        let start = format!("{}::{function}(b, {}", self.dialect("scf"), self.value(choice.condition()));
        let closures = bodies.into_iter().map(|body| self.body(body, &[])).collect::<Result<Vec<_>>>();
        Some(closures.map(|closures| format!("{start}, {})", closures.join(", "))))
    }

    fn generic(&mut self, generic: GenericOperationRef<'c>) -> Option<Result<String>> {
        let is_plain = has_only(*generic, &["indexing_maps", "iterator_types"]);
        let body = Body::of(generic.region(), "linalg.yield").filter(|_| is_plain)?;
        let (inputs, outputs, maps) = (generic.inputs(), generic.outputs(), generic.indexing_maps());
        // The function makes a reduction of just those loops that no output's map mentions.
        let is_implied = |(dimension, iterator): (usize, IteratorType)| {
            (iterator == IteratorType::Parallel)
                == maps.iter().skip(inputs.len()).any(|map| map.uses_dimension(dimension))
        };
        let elements = generic.operands().map(|operand| operand.r#type().element_or_self());
        if maps.is_empty()
            || !generic.iterator_types().into_iter().enumerate().all(is_implied)
            || !elements.eq(body.block.arguments().types())
        {
            return None;
        }
        let parameters = [(inputs.len(), "input"), (outputs.len(), "output")];
        let lists =
            [self.value_list(inputs), self.value_list(outputs), format::array(maps.iter().map(|&map| self.map(map)))];
        let start = format!("{}::generic(b, {}", self.dialect("linalg"), lists.join(", "));
        Some(self.body(body, &parameters).map(|closure| format!("{start}, {closure})")))
    }
}

/// Returns the constant or the value from which `affine::for_` makes this very bound.
fn affine_bound<'c>(map: AffineMap<'c>, operands: Values<'c>) -> Option<Mixed<'c>> {
    match operands.get(0) {
        Some(value) => (map == AffineMap::identity(map.context(), 1)).then_some(Mixed::Value(value)),
        None => super::affine::constant(map).map(Mixed::Constant),
    }
}
