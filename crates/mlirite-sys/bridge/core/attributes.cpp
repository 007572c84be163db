// What the C API leaves out of types and attributes.
#include "bridge/bridge.h"
#include "mlir/IR/BuiltinTypes.h"

using namespace mlir;

extern "C" {

MlirStringRef mliriteTypeGetKindName(MlirType type) { return wrap(unwrap(type).getAbstractType().getName()); }

MlirType mliriteShapedTypeWithElement(MlirType type, MlirType element) {
  return wrap(Type(cast<ShapedType>(unwrap(type)).cloneWith(std::nullopt, unwrap(element))));
}

MlirStringRef mliriteDenseArrayGetData(MlirAttribute attribute) {
  ArrayRef<char> data = cast<DenseArrayAttr>(unwrap(attribute)).getRawData();
  return {data.data(), data.size()};
}
}
