//! The `llvm` dialect's types, and debug information.

use crate::{is_attribute, is_type, panics, refused};
use mlirite::{
    Context, Result,
    dialect::llvm::{self, *},
    ir::{Attribute, DistinctAttribute, Location, Module, Type},
};

#[test]
fn types_are_those_that_mlir_parses() -> Result<()> {
    let context = &Context::new();
    let (pointer, void, i8) = (Type::llvm_pointer(context), Type::llvm_void(context), Type::i8(context));
    is_type(pointer, "!llvm.ptr");
    assert_eq!(PointerType::new(context, 3).address_space(), 3);
    assert!(void.is::<VoidType>() && !void.is::<PointerType>() && !i8.is::<StructType>());

    let array = ArrayType::new(1 << 40, Type::llvm_array(2, pointer))?;
    is_type(array, "!llvm.array<1099511627776 x array<2 x ptr>>");
    assert_eq!((array.length(), array.element()), (1 << 40, Type::llvm_array(2, pointer)));
    refused(ArrayType::new(1, void), "invalid array element type");

    let (fixed, variadic) = (FunctionType::new([pointer, i8], void)?, FunctionType::variadic(pointer, i8)?);
    is_type(fixed, "!llvm.func<void (ptr, i8)>");
    is_type(variadic, "!llvm.func<i8 (ptr, ...)>");
    is_type(FunctionType::variadic((), i8)?, "!llvm.func<i8 (...)>");
    assert_eq!((fixed.inputs(), fixed.result()), (vec![pointer, i8], void));
    assert!(variadic.is_variadic() && !fixed.is_variadic());
    refused(FunctionType::new(void, void), "invalid function argument type");
    Ok(())
}

#[test]
fn a_name_stands_for_one_struct() -> Result<()> {
    let context = &Context::new();
    let (i8, name) = (Type::i8(context), "a\", (i8)>\n");
    let named = StructType::named(context, name, [i8, i8])?;
    assert_eq!((named.name().unwrap().to_str(), named.fields()), (Some(name), vec![i8, i8]));
    assert_eq!(StructType::named(context, name, [i8, i8])?, named);
    refused(StructType::named(context, name, i8), "different body");
    refused(StructType::packed(context, Some(name), [i8, i8]), "different body");
    refused(StructType::opaque(context, name), "redeclaring");

    is_type(StructType::packed(context, None, i8)?, "!llvm.struct<packed (i8)>");
    is_type(Type::llvm_struct(context, ()), "!llvm.struct<()>");
    let opaque = StructType::opaque(context, "file")?;
    assert!(opaque.is_opaque() && opaque.fields().is_empty() && !opaque.is_packed());
    refused(StructType::new(context, Type::llvm_void(context)), "invalid LLVM structure element type");
    Ok(())
}

fn compile_unit<'c>(file: DIFileAttribute<'c>) -> Result<DICompileUnitAttribute<'c>> {
    let identity = DistinctAttribute::new(Attribute::unit(file.context()))?;
    DICompileUnitAttribute::new(file.context(), identity, "DW_LANG_C", file, false, DIEmissionKind::Full)
}

#[test]
fn debug_information_keeps_its_identity_and_reads_back() -> Result<()> {
    let context = &Context::new();
    let file = DIFileAttribute::new(context, "a\" in \"b", "/src")?;
    assert_eq!((file.name().to_str(), file.directory().to_str()), (Some("a\" in \"b"), Some("/src")));
    let (unit, other) = (compile_unit(file)?, compile_unit(file)?);
    assert_ne!(unit, other);

    let int = DIBasicTypeAttribute::builder(context, "int").tag("DW_TAG_base_type").size_in_bits(32).build()?;
    is_attribute(int, r#"#llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32>"#);
    let signature = DISubroutineTypeAttribute::builder(context).types([int, int]).build()?;
    let flags = DISubprogramFlags::DEFINITION | DISubprogramFlags::OPTIMIZED;
    let function = DISubprogramAttribute::builder(context)
        .id(DistinctAttribute::new(Attribute::unit(context))?)
        .compile_unit(unit)
        .scope(file)
        .name("f")
        .line(3)
        .subprogram_flags(flags)
        .type_(signature)
        .build()?;
    assert_eq!(
        (function.compile_unit(), function.file(), function.line(), function.scope_line()),
        (Some(unit), None, 3, 0)
    );
    assert_eq!((function.subprogram_flags(), function.type_().unwrap().types()), (flags, vec![*int; 2]));
    assert!(function.retained_nodes().is_empty() && !function.is_rec_self());
    assert_eq!(unit.source_language(), "DW_LANG_C");

    let module = Module::new(context);
    let location = Location::new(context, "a", 3, 1).with_metadata(function);
    llvm::mlir_undef(module.builder().at(location), Type::i8(context));
    module.verify()
}

#[test]
fn bad_parameters_are_named() -> Result<()> {
    let context = &Context::new();
    let int = || DIBasicTypeAttribute::builder(context, "int");
    refused(int().tag("DW_TAG_base_type, sizeInBits = 1").build(), "`tag` of `llvm.di_basic_type`");
    refused(int().tag("DW_TAG_nonsense").build(), "tag name: DW_TAG_nonsense");
    refused(int().size_in_bits(-1).build(), "`sizeInBits`");
    refused(DISubprogramAttribute::builder(context).file(int().build()?).build(), "`file`");
    refused(
        DISubprogramAttribute::builder(context).scope(Attribute::unit(context)).build(),
        "invalid kind of attribute",
    );
    refused(DIFileAttribute::new(context, None::<&str>, ""), "`name` of `llvm.di_file`: it is missing");
    let other = &Context::new();
    panics(|| int().size_in_bits(Attribute::new(other, 1)), "another context");
    assert!(Attribute::parse(context, "#mlirite_part<0>").is_err());
    Ok(())
}

/// Written out in full, the last of these would have 2⁶⁰ parts.
#[test]
fn shared_parts_are_not_written_out() -> Result<()> {
    let context = &Context::new();
    let mut inner = Attribute::new(context, 1);
    for _ in 0..60 {
        let outer = DISubrangeAttribute::builder(context).count(inner).stride(inner).build()?;
        assert!(outer.stride() == Some(inner));
        inner = *outer;
    }
    Ok(())
}
