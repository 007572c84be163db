include "PolyTypes.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Differentiable : OpInterface<"Differentiable">;

def Poly_FromTensorOp : Op<Poly_Dialect, "from_tensor", [Pure, Differentiable]> {
  let arguments = (ins 1DTensorOf<[EvenInteger, F32]>:$input, DefaultValuedAttr<StrAttr, "getOrigin()">:$name);
  let results = (outs Poly_Polynomial:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `->` type($result)";
  let hasVerifier = 1;
}

def Poly_ExportOp : Op<Poly_Dialect, "export", [PredOpTrait<"it is documented", CPred<"isDocumented($_op)">>]> {
  let arguments = (ins
    ConfinedType<Poly_Polynomial, [CPred<"::llvm::cast<::poly::PolynomialType>($_self).getDegree() <= 8">],
                 "small polynomial">:$input,
    VariadicOfVariadic<I32, "sizes">:$groups,
    DenseI32ArrayAttr:$sizes);
}
