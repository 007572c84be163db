//! The part of MLIR's C++ API that predicates can use, defined in terms of itself and of `@Primitives`, which are the
//! variants of `mlirite::define::table::Function`. `$0` is the receiver or the first argument.

/// Names, their number of arguments, and their meaning.
const FUNCTIONS: &[(&[&str], usize, &str)] = &[
    (&["getType"], 1, "@TypeOf($0)"),
    (&["getTypes"], 1, "@TypeOf(@Elements($0))"),
    (&["getValue", "asArrayRef", "strref"], 1, "@Contents($0)"),
    (&["getInt", "getSInt", "getSExtValue"], 1, "$0 + 0"),
    (&["getUInt", "getZExtValue"], 1, "@Unsigned($0)"),
    (&["getElementType"], 1, "@ElementOf(@TypeOf($0))"),
    (&["getElementTypeOrSelf"], 1, "@ElementOrSelf(@TypeOf($0))"),
    (&["getI1SameShape"], 1, "@BooleanLike($0)"),
    (&["getShape"], 1, "@Shape($0)"),
    (&["getRank"], 1, "$0.getShape().size()"),
    (&["hasRank"], 1, "!isa<UnrankedTensorType, UnrankedMemRefType>($0)"),
    (&["getDimSize"], 2, "$0.getShape()[$1]"),
    (&["isDynamicDim"], 2, "$0.getDimSize($1) == kDynamic"),
    (&["hasStaticShape"], 1, "$0.hasRank() && !is_contained($0.getShape(), kDynamic)"),
    (&["getNumElements"], 1, "@Product(@Shape(@TypeOf($0)))"),
    (&["getScalableDims"], 1, "@Scalable($0)"),
    (&["isScalable"], 1, "is_contained($0.getScalableDims(), true)"),
    (&["allDimsScalable"], 1, "!is_contained($0.getScalableDims(), false)"),
    (&["isStrided"], 1, "@IsStrided($0)"),
    (&["getInputs"], 1, "@Inputs($0)"),
    (&["getOperands"], 1, "@Inputs($0)"),
    (&["getResults"], 1, "@Outputs($0)"),
    (&["getOperand", "getInput"], 2, "@Inputs($0)[$1]"),
    (&["getResult"], 2, "@Outputs($0)[$1]"),
    (&["getNumOperands", "getNumInputs"], 1, "@Inputs($0).size()"),
    (&["getNumResults"], 1, "@Outputs($0).size()"),
    (&["getFlattenedTypes"], 1, "@Flatten($0)"),
    (&["getWidth", "getIntOrFloatBitWidth"], 1, "@Width($0)"),
    (&["isIndex"], 1, "isa<IndexType>($0)"),
    (&["isFloat"], 1, "isa<FloatType>($0)"),
    (&["isInteger"], 1, "isa<IntegerType>($0)"),
    (&["isSignlessInteger", "isSignless"], 1, "@IsSignless($0)"),
    (&["isSignedInteger", "isSigned"], 1, "@IsSigned($0)"),
    (&["isUnsignedInteger", "isUnsigned"], 1, "$0.isInteger() && !$0.isSignless() && !$0.isSigned()"),
    (&["isFloat"], 2, "$0.isFloat() && $0.getWidth() == $1"),
    (&["isInteger"], 2, "$0.isInteger() && $0.getWidth() == $1"),
    (&["isSignlessInteger"], 2, "$0.isSignless() && $0.getWidth() == $1"),
    (&["isSignedInteger"], 2, "$0.isSigned() && $0.getWidth() == $1"),
    (&["isUnsignedInteger"], 2, "$0.isUnsigned() && $0.getWidth() == $1"),
    (&["isSignlessIntOrIndex"], 1, "$0.isSignless() || $0.isIndex()"),
    (&["isSignlessIntOrFloat"], 1, "$0.isSignless() || $0.isFloat()"),
    (&["isSignlessIntOrIndexOrFloat"], 1, "$0.isSignlessIntOrIndex() || $0.isFloat()"),
    (&["isIntOrIndex"], 1, "$0.isInteger() || $0.isIndex()"),
    (&["isIntOrFloat"], 1, "$0.isInteger() || $0.isFloat()"),
    (&["isIntOrIndexOrFloat"], 1, "$0.isIntOrIndex() || $0.isFloat()"),
    (&["isNegative"], 1, "$0 < 0"),
    (&["isStrictlyPositive"], 1, "$0 > 0"),
    (&["isPowerOf2", "isPowerOf2_32", "isPowerOf2_64"], 1, "@Unsigned($0) && !(@Unsigned($0) & @Unsigned($0) - 1)"),
    (&["size"], 1, "@Length($0)"),
    (&["empty"], 1, "$0.size() == 0"),
    (&["front"], 1, "$0[0]"),
    (&["back"], 1, "$0[$0.size() - 1]"),
    (&["drop_back"], 1, "@DropLast($0)"),
    (&["is_contained"], 2, "@Contains($0, $1)"),
    (&["is_sorted"], 1, "@IsSorted($0)"),
    (&["eq", "equal", "equal_to"], 2, "$0 == $1"),
    (&["bool"], 1, "!!$0"),
    (&["APInt"], 2, "$1"),
    (&["hasNItems"], 2, "$0.size() == $1"),
    (&["hasNItemsOrMore"], 2, "$0.size() >= $1"),
    (&["hasNItemsOrLess"], 2, "$0.size() <= $1"),
];

/// Builtin classes that are one kind of type or attribute, with the name that MLIR registers after `builtin.`.
const KINDS: &[(&str, &str)] = &[
    ("AffineMapAttr", "affine_map"),
    ("ArrayAttr", "array"),
    ("BFloat16Type", "bf16"),
    ("ComplexType", "complex"),
    ("DenseArrayAttr", "dense_array"),
    ("DenseIntOrFPElementsAttr", "dense_int_or_fp_elements"),
    ("DenseStringElementsAttr", "dense_string_elements"),
    ("DictionaryAttr", "dictionary"),
    ("FloatAttr", "float"),
    ("FloatTF32Type", "tf32"),
    ("FunctionType", "function"),
    ("GraphType", "graph"),
    ("IndexType", "index"),
    ("IntegerAttr", "integer"),
    ("IntegerSetAttr", "integer_set"),
    ("IntegerType", "integer"),
    ("MemRefType", "memref"),
    ("NoneType", "none"),
    ("RankedTensorType", "tensor"),
    ("StringAttr", "string"),
    ("SymbolRefAttr", "symbol_ref"),
    ("TupleType", "tuple"),
    ("TypeAttr", "type"),
    ("UnitAttr", "unit"),
    ("UnrankedMemRefType", "unranked_memref"),
    ("UnrankedTensorType", "unranked_tensor"),
    ("VectorType", "vector"),
];

/// The other classes, interfaces and traits, each with its test.
const CLASSES: &[(&str, &str)] = &[
    ("Attribute", "true"),
    ("BaseMemRefType", "isa<MemRefType, UnrankedMemRefType>($0)"),
    ("BoolAttr", "isa<IntegerAttr>($0) && $0.getType().isSignlessInteger(1)"),
    ("DenseBoolArrayAttr", "isa<DenseArrayAttr>($0) && @ElementOf($0).isInteger(1)"),
    ("DenseElementsAttr", "isa<DenseIntOrFPElementsAttr, DenseStringElementsAttr>($0)"),
    ("DenseF32ArrayAttr", "isa<DenseArrayAttr>($0) && @ElementOf($0).isF32()"),
    ("DenseF64ArrayAttr", "isa<DenseArrayAttr>($0) && @ElementOf($0).isF64()"),
    ("DenseFPElementsAttr", "isa<DenseElementsAttr>($0) && $0.getElementType().isFloat()"),
    ("DenseI16ArrayAttr", "isa<DenseArrayAttr>($0) && @ElementOf($0).isInteger(16)"),
    ("DenseI32ArrayAttr", "isa<DenseArrayAttr>($0) && @ElementOf($0).isInteger(32)"),
    ("DenseI64ArrayAttr", "isa<DenseArrayAttr>($0) && @ElementOf($0).isInteger(64)"),
    ("DenseI8ArrayAttr", "isa<DenseArrayAttr>($0) && @ElementOf($0).isInteger(8)"),
    ("DenseIntElementsAttr", "isa<DenseElementsAttr>($0) && $0.getElementType().isIntOrIndex()"),
    ("ElementsAttr", "@IsElements($0)"),
    ("FixedVectorType", "isa<VectorType>($0) && !$0.isScalable()"),
    ("FlatSymbolRefAttr", "@IsFlatSymbol($0)"),
    ("FloatType", "@IsFloat($0)"),
    ("LLVM::LLVMArrayType", "@Kind($0, \"llvm.array\")"),
    ("LLVM::LLVMFunctionType", "@Kind($0, \"llvm.func\")"),
    ("LLVM::LLVMPointerType", "@Kind($0, \"llvm.ptr\")"),
    ("LLVM::LLVMStructType", "@Kind($0, \"llvm.struct\")"),
    ("LocationAttr", "@IsLocation($0)"),
    ("MemRefElementTypeInterface", "@IsMemRefElement($0)"),
    ("ScalableVectorType", "isa<VectorType>($0) && $0.isScalable()"),
    ("ShapedType", "@IsShaped($0)"),
    ("TensorType", "isa<RankedTensorType, UnrankedTensorType>($0)"),
    ("Type", "true"),
    ("TypedAttr", "@IsTyped($0)"),
    ("ValueSemantics", "isa<TensorType, VectorType>($0)"),
];

pub fn function(name: &str, arguments: usize) -> Option<String> {
    let known = FUNCTIONS.iter().find(|(names, count, _)| names.contains(&name) && *count == arguments);
    let is_float_test =
        arguments == 1 && ["isF16", "isBF16", "isTF32", "isF32", "isF64", "isF80", "isF128"].contains(&name);
    known
        .map(|(.., definition)| (*definition).into())
        .or_else(|| is_float_test.then(|| builtin(&name[2..].to_lowercase())))
}

/// Returns what surrounds `All`, and what surrounds its body, for a function that tests each element of a list.
pub fn quantifier(name: &str) -> Option<(&'static str, &'static str)> {
    match name {
        "all_of" => Some(("$0", "$0")),
        "any_of" => Some(("!$0", "!$0")),
        "none_of" => Some(("$0", "!$0")),
        _ => None,
    }
}

/// Returns the test for a class in MLIR's own namespace.
pub fn class(name: &str) -> Option<String> {
    let other = || CLASSES.iter().find(|(class, _)| *class == name).map(|(_, test)| (*test).into());
    builtin_name(name).map(|kind| builtin(&kind)).or_else(other)
}

/// Returns the name after `builtin.`, which for a type without parameters is also its spelling.
pub fn builtin_name(class: &str) -> Option<String> {
    let float = class.strip_prefix("Float").and_then(|rest| rest.strip_suffix("Type"));
    match KINDS.iter().find(|(name, _)| *name == class) {
        Some((_, kind)) => Some((*kind).into()),
        None => float.filter(|format| !format.is_empty()).map(|format| format!("f{format}")),
    }
}

fn builtin(kind: &str) -> String {
    format!("@Kind($0, \"builtin.{kind}\")")
}
