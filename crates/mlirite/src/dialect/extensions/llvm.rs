//! Types of the `llvm` dialect, whose syntax only its C++ knows.

use crate::{
    Context, Result,
    dialect::parametric::{Class, Text},
    error::OrPanic,
    ir::{List, StringAttribute, Type},
};

static ARRAY: Class = Class::new("llvm.array");
static FUNCTION: Class = Class::new("llvm.func");
static POINTER: Class = Class::new("llvm.ptr");
static STRUCT: Class = Class::new("llvm.struct");
static VOID: Class = Class::new("llvm.void");

subtype! {
    /// `!llvm.ptr`: an address, which says nothing of what is there.
    PointerType: Type, |raw| POINTER.has_type(raw)
}

subtype! {
    /// `!llvm.void`: the result of a function that has none.
    VoidType: Type, |raw| VOID.has_type(raw)
}

subtype! {
    /// `!llvm.array`: a fixed number of elements, side by side.
    ArrayType: Type, |raw| ARRAY.has_type(raw)
}

subtype! {
    /// `!llvm.func`: the inputs and the one result of a function.
    FunctionType: Type, |raw| FUNCTION.has_type(raw)
}

subtype! {
    /// `!llvm.struct`: a list of fields. One with a name differs from all others, and its fields never change.
    ///
    /// ```
    /// # use mlirite::{Context, dialect::llvm::StructType, ir::Type};
    /// # let context = Context::new();
    /// let node = StructType::named(&context, "node", [Type::i64(&context), Type::llvm_pointer(&context)])?;
    /// assert_eq!(node.to_string(), r#"!llvm.struct<"node", (i64, ptr)>"#);
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    StructType: Type, |raw| STRUCT.has_type(raw)
}

impl<'c> Type<'c> {
    /// Returns `!llvm.ptr`.
    #[inline]
    pub fn llvm_pointer(context: &'c Context) -> Self {
        *PointerType::new(context, 0)
    }

    /// Returns `!llvm.void`.
    pub fn llvm_void(context: &'c Context) -> Self {
        *VoidType::new(context)
    }

    /// Returns an `!llvm.array`.
    #[track_caller]
    pub fn llvm_array(length: u64, element: impl Into<Self>) -> Self {
        *ArrayType::new(length, element).or_panic()
    }

    /// Returns an `!llvm.func`.
    #[track_caller]
    pub fn llvm_function(inputs: impl List<Self>, result: impl Into<Self>) -> Self {
        *FunctionType::new(inputs, result).or_panic()
    }

    /// Returns an `!llvm.struct` that has no name.
    #[track_caller]
    pub fn llvm_struct(context: &'c Context, fields: impl List<Self>) -> Self {
        *StructType::new(context, fields).or_panic()
    }
}

/// Finds the type that a number and some other types determine, or else writes and parses it.
#[inline]
#[track_caller]
fn create<'c>(
    context: &'c Context,
    class: &'static Class,
    (number, types): (u64, &[Type<'c>]),
    write: impl for<'t> FnOnce(&'t mut Text<'c>) -> &'t mut Text<'c>,
) -> Result<Type<'c>> {
    for r#type in types {
        context.assert_same(r#type.context);
    }
    let key = class.key([number].into_iter().chain(types.iter().map(|r#type| r#type.raw.address() as u64)));
    Type::recent(context, key, || write(&mut Text::new(context, format!("!{}", class.name))).parse_type(class.name))
}

impl<'c> PointerType<'c> {
    /// Returns the pointer into an address space, of which the usual one is zero.
    #[inline]
    pub fn new(context: &'c Context, address_space: u32) -> Self {
        Self(
            create(context, &POINTER, (address_space.into(), &[]), |text| text.push(format!("<{address_space}>")))
                .or_panic(),
        )
    }

    /// Returns the address space.
    pub fn address_space(self) -> u32 {
        self.raw.llvm_pointer_address_space()
    }
}

impl<'c> VoidType<'c> {
    /// Returns the type.
    pub fn new(context: &'c Context) -> Self {
        Self(create(context, &VOID, (0, &[]), |text| text).or_panic())
    }
}

impl<'c> ArrayType<'c> {
    /// Creates an array type.
    pub fn new(length: u64, element: impl Into<Type<'c>>) -> Result<Self> {
        let element = [element.into()];
        create(element[0].context, &ARRAY, (length, &element), |text| {
            text.push(format!("<{length} x ")).types(&element).push(">")
        })
        .map(Self)
    }

    /// Returns the number of elements.
    pub fn length(self) -> u64 {
        // The C API has no getter for it.
        let text = self.to_string();
        text.split(['<', ' ']).nth(1).and_then(|digits| digits.parse().ok()).expect("the length is printed first")
    }

    /// Returns the type of the elements.
    pub fn element(self) -> Type<'c> {
        Type::wrap(self.context, self.raw.llvm_array_element())
    }
}

impl<'c> FunctionType<'c> {
    /// Creates a function type. The result may be [`VoidType`].
    #[track_caller]
    pub fn new(inputs: impl List<Type<'c>>, result: impl Into<Type<'c>>) -> Result<Self> {
        Self::of(inputs.into_vec(), result.into(), false)
    }

    /// Creates the type of a function that takes any arguments after its inputs, as `printf` does.
    #[track_caller]
    pub fn variadic(inputs: impl List<Type<'c>>, result: impl Into<Type<'c>>) -> Result<Self> {
        Self::of(inputs.into_vec(), result.into(), true)
    }

    #[track_caller]
    fn of(mut types: Vec<Type<'c>>, result: Type<'c>, is_variadic: bool) -> Result<Self> {
        let end = match (is_variadic, types.is_empty()) {
            (false, _) => ")>",
            (true, true) => "...)>",
            (true, false) => ", ...)>",
        };
        types.push(result);
        let (inputs, result) = types.split_at(types.len() - 1);
        create(result[0].context, &FUNCTION, (is_variadic.into(), &types), |text| {
            text.push("<").types(result).push("(").types(inputs).push(end)
        })
        .map(Self)
    }

    /// Returns the types that it takes.
    pub fn inputs(self) -> Vec<Type<'c>> {
        let indices = 0..self.raw.llvm_function_input_count();
        indices.map(|index| Type::wrap(self.context, self.raw.llvm_function_input(index))).collect()
    }

    /// Returns the type that it gives.
    pub fn result(self) -> Type<'c> {
        Type::wrap(self.context, self.raw.llvm_function_result())
    }

    /// Tells whether it takes any arguments after its inputs.
    pub fn is_variadic(self) -> bool {
        Self::variadic(self.inputs(), self.result()) == Ok(self)
    }
}

impl<'c> StructType<'c> {
    /// Creates a struct that has no name.
    #[track_caller]
    pub fn new(context: &'c Context, fields: impl List<Type<'c>>) -> Result<Self> {
        Self::of(context, None, fields.into_slice().as_ref(), false)
    }

    /// Creates a struct with a name. It fails if the context has one of that name with other fields.
    #[track_caller]
    pub fn named(context: &'c Context, name: &str, fields: impl List<Type<'c>>) -> Result<Self> {
        Self::of(context, Some(name), fields.into_slice().as_ref(), false)
    }

    /// Creates a struct with no padding between its fields.
    #[track_caller]
    pub fn packed(context: &'c Context, name: Option<&str>, fields: impl List<Type<'c>>) -> Result<Self> {
        Self::of(context, name, fields.into_slice().as_ref(), true)
    }

    /// Creates a struct whose fields are not known. It fails if the context has one of that name with fields.
    pub fn opaque(context: &'c Context, name: &str) -> Result<Self> {
        Text::new(context, "!llvm.struct<").string(name).push(", opaque>").parse_type(STRUCT.name).map(Self)
    }

    #[track_caller]
    fn of(context: &'c Context, name: Option<&str>, fields: &[Type<'c>], is_packed: bool) -> Result<Self> {
        // An attribute's address is even.
        let number =
            name.map_or(0, |name| StringAttribute::new(context, name).raw.address() as u64) | u64::from(is_packed);
        create(context, &STRUCT, (number, fields), |text| {
            text.push("<");
            if let Some(name) = name {
                text.string(name).push(", ");
            }
            text.push(if is_packed { "packed (" } else { "(" }).types(fields).push(")>")
        })
        .map(Self)
    }

    /// Returns the name.
    pub fn name(self) -> Option<StringAttribute<'c>> {
        (!self.raw.llvm_struct_is_literal()).then(|| StringAttribute::new(self.context, self.raw.llvm_struct_name()))
    }

    /// Returns the fields' types, of which an opaque struct has none.
    pub fn fields(self) -> Vec<Type<'c>> {
        let count = if self.is_opaque() { 0 } else { self.raw.llvm_struct_field_count() };
        (0..count).map(|index| Type::wrap(self.context, self.raw.llvm_struct_field(index))).collect()
    }

    /// Tells whether it has no padding between its fields.
    pub fn is_packed(self) -> bool {
        self.raw.llvm_struct_is_packed()
    }

    /// Tells whether its fields are not known.
    pub fn is_opaque(self) -> bool {
        self.raw.llvm_struct_is_opaque()
    }
}
