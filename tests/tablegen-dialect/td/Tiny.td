// A dialect that is built twice, by mlirite and as C++, so that tests can compare the two.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tiny_Dialect : Dialect {
  let name = "tiny";
  let cppNamespace = "::tiny";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

let cppNamespace = "::tiny" in {
  def Tiny_Order : I32EnumAttr<"Order", "order", [I32EnumAttrCase<"Less", 1, "lt">, I32EnumAttrCase<"More", 4, "gt">]>;
  def Tiny_Mode : I32BitEnumAttr<"Mode", "mode", [I32BitEnumAttrCaseBit<"Read", 1>, I32BitEnumAttrCaseBit<"Write", 2>]>;
  def Tiny_Side : I32Enum<"Side", "side", [I32EnumCase<"Left", 0, "left">, I32EnumCase<"Right", 1, "right">]>;
}

def Tiny_SideAttr : EnumAttr<Tiny_Dialect, Tiny_Side, "side"> {
  let assemblyFormat = "`<` $value `>`";
}

def Tiny_Box : TypeDef<Tiny_Dialect, "Box"> {
  let mnemonic = "box";
  let summary = "box";
  let parameters = (ins AnyFloat:$element, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $element (`,` $count^)? `>`";
}

def Tiny_Layout : AttrDef<Tiny_Dialect, "Layout"> {
  let mnemonic = "layout";
  let parameters = (ins StringRefParameter<>:$name, OptionalParameter<"std::optional<int64_t>">:$offset);
  let assemblyFormat = "`<` struct(params) `>`";
}

class Tiny_Op<string mnemonic, list<Trait> traits = []> : Op<Tiny_Dialect, mnemonic, traits>;

def Tiny_AddOp : Tiny_Op<"add", [Pure, Commutative, SameOperandsAndResultType]> {
  let arguments = (ins Tiny_Box:$lhs, Tiny_Box:$rhs, DefaultValuedAttr<Tiny_SideAttr, "::tiny::Side::Left">:$side);
  let results = (outs Tiny_Box:$result);
  let assemblyFormat = "$lhs `,` $rhs (`side` `` $side^)? attr-dict `:` type($result)";
}

def Tiny_CompareOp : Tiny_Op<"compare", [Pure, AllTypesMatch<["lhs", "rhs"]>]> {
  let arguments = (ins Tiny_Order:$order, AnyType:$lhs, AnyType:$rhs, DefaultValuedAttr<F32Attr, "0.5f">:$slack);
  let results = (outs I1:$result);
  let assemblyFormat = "$order `,` operands attr-dict `:` type($lhs)";
}

def Tiny_LoadOp : Tiny_Op<"load", [
    AttrSizedOperandSegments,
    TypesMatchWith<"it is an element", "source", "result", "::llvm::cast<::mlir::MemRefType>($_self).getElementType()">]> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$source, Variadic<Index>:$indices, Optional<I1>:$mask,
                       UnitAttr:$cached, OptionalAttr<Tiny_Layout>:$layout, OptionalAttr<I32Attr>:$alignment);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    (`cached` $cached^) : (`direct`)? $source `[` $indices `]` (`if` $mask^)? (`align` `(` $alignment^ `)`)?
    (`as` qualified($layout)^)? `from` type($source) attr-dict
  }];
}

def Tiny_MapOp : Tiny_Op<"map", [SingleBlockImplicitTerminator<"YieldOp">, AllShapesMatch<["input", "result"]>]> {
  let arguments = (ins AnyRankedTensor:$input, DenseI64ArrayAttr:$order, OptionalAttr<FlatSymbolRefAttr>:$helper);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$input $order (`with` $helper^)? `:` functional-type(operands, results) $body attr-dict";
}

def Tiny_YieldOp : Tiny_Op<"yield", [Pure, Terminator, HasParent<"MapOp">]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{ (void)$_state; }]>];
  let assemblyFormat = "($values^ `:` type($values))? attr-dict";
}

// One field for each of many constraints, named by its position.
class Fields<list<Constraint> constraints> {
  dag all = !dag(ins, constraints, !foreach(index, !range(constraints), "f" # index));
}

def Tiny_TypesOp : Tiny_Op<"types", [AttrSizedOperandSegments]> {
  let arguments = Fields<!foreach(type, !listconcat([]<Type>, [
    AnyInteger, I1, I32, SI8, UI16, AnyI32, AnySignlessInteger, AnySignedInteger, AnyUnsignedInteger, Index,
    AnySignlessIntegerOrIndex, AnyFloat, F16, F32, BF16, TF32, F8E5M2, NoneType, AnyComplex, Complex<F32>,
    FunctionType, AnyShaped, AnyTensor, AnyRankedTensor, AnyUnrankedTensor, AnyNon0RankedTensor, AnyStaticShapeTensor,
    2DTensorOf<[F32, I32]>, TensorOf<[VectorOfLength<[4]>]>, AnyMemRef, AnyRankedOrUnrankedMemRef, AnyStridedMemRef,
    AnyVectorOfAnyRank, AnyFixedVectorOfNonZeroRank, AnyScalableVectorOfAnyRank, VectorOfRankAndType<[2], [F32]>,
    VectorWithTrailingDimScalableOfSizeAndType<[4], [F32]>, TupleOf<[I32]>, NestedTupleOf<[I32]>, BoolLike,
    SignlessIntegerOrIndexLike, FloatLike, Tiny_Box
  ]), Optional<type>)>.all;
}

def Tiny_AttributesOp : Tiny_Op<"attributes"> {
  let arguments = Fields<!foreach(attribute, !listconcat([]<Attr>, [
    AnyAttr, BoolAttr, IndexAttr, I32Attr, SI8Attr, UI16Attr, AnyI32Attr, APIntAttr, F32Attr, StrAttr, TypeAttr,
    TypeAttrOf<AnyFloat>, UnitAttr, DictionaryAttr, LocationAttr, ElementsAttr, I32ElementsAttr, F64ElementsAttr,
    AnyIntElementsAttr, RankedI32ElementsAttr<[2]>, StringElementsAttr, DenseBoolArrayAttr, DenseI64ArrayAttr,
    DenseF32ArrayAttr, AffineMapAttr, ArrayAttr, I64ArrayAttr, StrArrayAttr, IndexListArrayAttr, SymbolRefAttr,
    FlatSymbolRefAttr, AnyAttrOf<[StrAttr, F32Attr]>, ConfinedAttr<I32Attr, [IntMinValue<2>, IntMaxValue<6>]>,
    ConfinedAttr<I32Attr, [IntPositivePowerOf2]>, ConfinedAttr<APIntAttr, [IntNonNegative]>,
    ConfinedAttr<I32Attr, [IntIsOneOf<[1, 6]>]>, ConfinedAttr<ArrayAttr, [ArrayMinCount<2>]>,
    ConfinedAttr<I64ArrayAttr, [IntArrayNthElemInRange<1, 0, 2>]>,
    ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<2>, DenseArrayNonNegative<DenseI64ArrayAttr>]>,
    ConfinedAttr<DenseI64ArrayAttr, [DenseArraySorted<DenseI64ArrayAttr>]>, Tiny_Order, Tiny_Mode, Tiny_SideAttr
  ]), OptionalAttr<attribute>)>.all;
}
