include "mlir/IR/OpBase.td"

def Poly_Dialect : Dialect {
  let name = "poly";
  let cppNamespace = "::poly";
  let summary = "Polynomials";
}

def EvenInteger : Type<CPred<"hasEvenWidth($_self)">, "integer of even width">;

def Poly_Polynomial : TypeDef<Poly_Dialect, "Polynomial"> {
  let mnemonic = "poly";
  let summary = "polynomial";
  let parameters = (ins "unsigned":$degree, EvenInteger:$coefficient);
  let assemblyFormat = "`<` $degree `of` $coefficient `>`";
  let genVerifyDecl = 1;
}
