// The functions of MLIR 22's C API that mlirite calls, and that MLIR 21 lacks or gets wrong.
#include "bridge/bridge.h"

#if LLVM_VERSION_MAJOR == 21
#include "mlir/CAPI/Utils.h"

extern "C" {

// The C API's own prints the operation a second time, without the state.
void mliriteOperationPrintWithState(MlirOperation operation, MlirAsmState state, MlirStringCallback text, void *data) {
  mlir::detail::CallbackOstream stream(text, data);
  unwrap(operation)->print(stream, *unwrap(state));
}

void mlirOperationSetLocation(MlirOperation operation, MlirLocation location) {
  unwrap(operation)->setLoc(unwrap(location));
}

bool mlirOperationIsBeforeInBlock(MlirOperation operation, MlirOperation other) {
  return unwrap(operation)->isBeforeInBlock(unwrap(other));
}

// There is no graph type, so mlirite never calls these.
MlirType mliriteGraphTypeGet(MlirType) { llvm::report_fatal_error("MLIR 21 has no graph type"); }
MlirType mliriteGraphTypeGetSignature(MlirType type) { return mliriteGraphTypeGet(type); }
}

#ifdef CARGO_FEATURE_PDL
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

extern "C" {

mlir::GreedyRewriteConfig *mlirGreedyRewriteDriverConfigCreate() { return new mlir::GreedyRewriteConfig; }

void mlirGreedyRewriteDriverConfigDestroy(mlir::GreedyRewriteConfig *configuration) { delete configuration; }

void mlirRewritePatternSetDestroy(mlir::RewritePatternSet *patterns) { delete patterns; }

MlirLogicalResult mlirApplyPatternsAndFoldGreedilyWithOp(MlirOperation operation,
                                                         mlir::FrozenRewritePatternSet *patterns,
                                                         mlir::GreedyRewriteConfig *configuration) {
  return wrap(mlir::applyPatternsGreedily(unwrap(operation), *patterns, *configuration));
}
}
#endif
#endif
