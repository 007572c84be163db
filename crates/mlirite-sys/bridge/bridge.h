// What every part of the bridge shares. The bridge exposes what MLIR's C API cannot reach:
// each function forwards to MLIR and decides nothing.
#pragma once

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "llvm/Config/llvm-config.h"

extern "C" {
struct MliriteOperationName { const void *ptr; };
struct MliriteBlockOperand { void *ptr; };
}

inline mlir::OperationName unwrap(MliriteOperationName name) {
  return mlir::OperationName::getFromOpaquePointer(name.ptr);
}
inline MliriteOperationName wrap(mlir::OperationName name) { return {name.getAsOpaquePointer()}; }
DEFINE_C_API_PTR_METHODS(MliriteBlockOperand, mlir::BlockOperand)

// Views an array of C handles as the C++ objects that they wrap. Both are one pointer.
template <typename Object, typename Handle>
llvm::ArrayRef<Object> view(intptr_t count, const Handle *handles) {
  static_assert(sizeof(Object) == sizeof(Handle));
  return {reinterpret_cast<const Object *>(handles), static_cast<size_t>(count)};
}
