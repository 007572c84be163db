// The bodies of named linalg operations. The C API's function for them crashes on types that they do not accept.
#ifdef CARGO_FEATURE_LINALG
#include "bridge/bridge.h"
#include "mlir/IR/Builders.h"
// The dialect alone, since its operations take several times as long to compile.
#include "mlir/Dialect/Linalg/IR/LinalgOpsDialect.h.inc"

using namespace mlir;

extern "C" bool mliriteLinalgFillBody(MlirOperation handle, MlirStringRef name, MlirBlock block) {
  Operation *operation = unwrap(handle);
  auto fill = static_cast<linalg::LinalgDialect *>(operation->getDialect())->getRegionBuilder(unwrap(name));
  auto builder = ImplicitLocOpBuilder::atBlockEnd(operation->getLoc(), unwrap(block));
  bool succeeded = bool(fill);
  auto error = [&] { return succeeded = false, operation->emitOpError(); };
  if (fill)
    fill(builder, *unwrap(block), operation->getAttrs(), error);
  return succeeded;
}
#endif
