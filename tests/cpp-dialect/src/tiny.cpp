// The dialect `tiny`, as a C++ project would build it.
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/CAPI/Registration.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

#include "dialect-decls.inc"
#include "enum-decls.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-decls.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"

#include "dialect-defs.inc"
#include "enum-defs.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

void tiny::TinyDialect::initialize() {
  addAttributes<LayoutAttr, SideAttr>();
  addTypes<BoxType>();
  addOperations<AddOp, AttributesOp, CompareOp, LoadOp, MapOp, TypesOp, YieldOp>();
}

extern "C" {
MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(Tiny, tiny, tiny::TinyDialect)

MlirType tinyBoxTypeGet(MlirType element, unsigned count) {
  return wrap(tiny::BoxType::get(unwrap(element).getContext(), cast<FloatType>(unwrap(element)), count));
}
}
