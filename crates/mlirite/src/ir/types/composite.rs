//! Functions, tuples, complex numbers, and the types of unknown dialects.

use super::{Constructor, Few, Type};
use crate::{Context, Error, Result, error::OrPanic, ir::List, raw};

subtype! {
    /// The inputs and results of a function.
    FunctionType: Type, raw::Type::is_function
}

subtype! {
    /// The inputs and results of a graph, as in `spirv.ARM.Graph`. It prints as a function does, so no text stands for it.
    GraphType: Type, |raw: raw::Type| raw.kind_name() == b"builtin.graph"
}

subtype! {
    /// A fixed list of types.
    TupleType: Type, raw::Type::is_tuple
}

subtype! {
    /// A complex number, whose two parts are integers or floats.
    ComplexType: Type, raw::Type::is_complex
}

subtype! {
    /// A type of a dialect that the context does not know, kept as text.
    OpaqueType: Type, raw::Type::is_opaque
}

impl<'c> Type<'c> {
    /// Returns a function type.
    #[inline]
    #[track_caller]
    pub fn function(context: &'c Context, inputs: impl List<Self>, results: impl List<Self>) -> Self {
        *FunctionType::new(context, inputs, results)
    }

    /// Returns a tuple type.
    #[inline]
    #[track_caller]
    pub fn tuple(context: &'c Context, elements: impl List<Self>) -> Self {
        *TupleType::new(context, elements).or_panic()
    }

    /// Returns a complex type.
    #[track_caller]
    pub fn complex(element: impl Into<Self>) -> Self {
        *ComplexType::new(element).or_panic()
    }

    #[inline(always)]
    #[track_caller]
    fn append_raw(list: &[Self], context: &Context, raws: &mut Few<raw::Type>) {
        for element in list {
            raws.push(element.raw_in(context));
        }
    }
}

#[inline(always)]
fn key(constructor: Constructor, first: usize, types: &[raw::Type]) -> Option<crate::recent::Long> {
    constructor.key(first, types.iter().map(|r#type| r#type.address() as u64))
}

impl<'c> FunctionType<'c> {
    /// Creates a function type. It panics if that is nested beyond the [limit](crate::ir::NESTING_LIMIT).
    #[inline]
    #[track_caller]
    pub fn new(context: &'c Context, inputs: impl List<Type<'c>>, results: impl List<Type<'c>>) -> Self {
        Self::of(context, inputs.into_slice().as_ref(), results.into_slice().as_ref())
    }

    #[inline]
    #[track_caller]
    fn of(context: &'c Context, inputs: &[Type<'c>], results: &[Type<'c>]) -> Self {
        let mut all = Few::new();
        Type::append_raw(inputs, context, &mut all);
        Type::append_raw(results, context, &mut all);
        let (inputs, results) = all.split_at(inputs.len());
        let make = || Type::nested(context, raw::Type::function(context.raw(), inputs, results));
        Self(Type::recent(context, key(Constructor::Function, inputs.len(), &all), make).or_panic())
    }

    /// Returns the types that it takes.
    pub fn inputs(self) -> Vec<Type<'c>> {
        (0..self.raw.function_input_count()).map(|at| Type::wrap(self.context, self.raw.function_input(at))).collect()
    }

    /// Returns the types that it gives.
    pub fn results(self) -> Vec<Type<'c>> {
        (0..self.raw.function_result_count()).map(|at| Type::wrap(self.context, self.raw.function_result(at))).collect()
    }
}

impl<'c> GraphType<'c> {
    /// Creates a graph type. It panics on MLIR 21, which has none, and beyond the [limit](crate::ir::NESTING_LIMIT).
    #[track_caller]
    pub fn new(context: &'c Context, inputs: impl List<Type<'c>>, results: impl List<Type<'c>>) -> Self {
        if crate::sys::MLIR_VERSION < 22 {
            panic!("graph types need MLIR 22");
        }
        Self(Type::wrap(context, FunctionType::new(context, inputs, results).raw.function_as_graph()))
    }

    /// Returns the types that it takes.
    pub fn inputs(self) -> Vec<Type<'c>> {
        self.signature().inputs()
    }

    /// Returns the types that it gives.
    pub fn results(self) -> Vec<Type<'c>> {
        self.signature().results()
    }

    fn signature(self) -> FunctionType<'c> {
        FunctionType(Type::wrap(self.context, self.raw.graph_as_function()))
    }
}

impl<'c> TupleType<'c> {
    /// Creates a tuple type.
    #[inline]
    #[track_caller]
    pub fn new(context: &'c Context, elements: impl List<Type<'c>>) -> Result<Self> {
        let mut raws = Few::new();
        Type::append_raw(elements.into_slice().as_ref(), context, &mut raws);
        let make = || Type::nested(context, raw::Type::tuple(context.raw(), &raws));
        Type::recent(context, key(Constructor::Tuple, 0, &raws), make).map(Self)
    }

    /// Returns the types of the elements.
    pub fn elements(self) -> Vec<Type<'c>> {
        (0..self.raw.tuple_length()).map(|index| Type::wrap(self.context, self.raw.tuple_element(index))).collect()
    }
}

impl<'c> ComplexType<'c> {
    /// Creates a complex type.
    pub fn new(element: impl Into<Type<'c>>) -> Result<Self> {
        let element = element.into();
        if !element.raw.is_integer() && !element.raw.is_float() {
            return Err(Error::new(format!("the parts of a complex number are integers or floats, not `{element}`")));
        }
        Ok(Self(Type::wrap(element.context, raw::Type::complex(element.raw))))
    }

    /// Returns the type of each part.
    pub fn element(self) -> Type<'c> {
        Type::wrap(self.context, self.raw.complex_element())
    }
}

impl<'c> OpaqueType<'c> {
    /// Creates `!dialect<data>`. The context must allow unregistered dialects, and the data's brackets must balance.
    pub fn new(context: &'c Context, dialect: &str, data: &str) -> Result<Self> {
        // MLIR prints the data as it is, so it must be text that reads back as itself.
        let text = format!("!{dialect}<{data}>");
        let parsed = Type::parse(context, &text)?.cast::<Self>();
        parsed
            .filter(|opaque| (opaque.dialect(), opaque.data()) == (dialect, data.as_bytes()))
            .ok_or_else(|| Error::new(format!("`{text}` is not an opaque type of the dialect `{dialect}`")))
    }

    /// Returns the dialect's namespace.
    pub fn dialect(self) -> &'c str {
        str::from_utf8(self.raw.opaque_dialect()).unwrap_or_default()
    }

    /// Returns the text after the namespace.
    pub fn data(self) -> &'c [u8] {
        self.raw.opaque_data()
    }
}
