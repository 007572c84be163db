// What a rewrite driver asks of one operation: its verifiers, its folder and its effects.
#include "bridge/bridge.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

extern "C" {

bool mliriteOperationVerifyInvariants(MlirOperation operation) {
  return succeeded(unwrap(operation)->getName().verifyInvariants(unwrap(operation)));
}

bool mliriteOperationVerifyRegionInvariants(MlirOperation operation) {
  return succeeded(unwrap(operation)->getName().verifyRegionInvariants(unwrap(operation)));
}

bool mliriteOperationMightLackTerminator(MlirOperation operation) {
  return unwrap(operation)->mightHaveTrait<OpTrait::NoTerminator>();
}

bool mliriteOperationIsElementwise(MlirOperation operation) {
  return unwrap(operation)->hasTrait<OpTrait::Elementwise>();
}

bool mliriteRegionMightBeGraph(MlirRegion region) { return mayBeGraphRegion(*unwrap(region)); }

bool mliriteOperationFold(MlirOperation operation, void (*receive)(MlirValue, MlirAttribute, void *), void *data) {
  SmallVector<OpFoldResult, 2> results;
  if (failed(unwrap(operation)->fold(results)))
    return false;
  for (OpFoldResult result : results)
    receive(wrap(dyn_cast_if_present<Value>(result)), wrap(dyn_cast_if_present<Attribute>(result)), data);
  return true;
}

MlirDialect mliriteOperationGetDialect(MlirOperation operation) { return wrap(unwrap(operation)->getDialect()); }

MlirOperation mliriteDialectMaterializeConstant(MlirDialect dialect, MlirAttribute value, MlirType type,
                                                MlirLocation location) {
  OpBuilder builder(unwrap(dialect)->getContext());
  return wrap(unwrap(dialect)->materializeConstant(builder, unwrap(value), unwrap(type), unwrap(location)));
}

bool mliriteDialectKeepsConstantsIn(MlirDialect dialect, MlirRegion region) {
  auto *interface = unwrap(dialect)->getRegisteredInterface<DialectFoldInterface>();
  return interface && interface->shouldMaterializeInto(unwrap(region));
}

bool mliriteOperationGetEffects(MlirOperation operation, void (*receive)(unsigned, MlirValue, void *), void *data) {
  using namespace MemoryEffects;
  auto effects = getEffectsRecursively(unwrap(operation));
  if (!effects)
    return false;
  for (EffectInstance &effect : *effects) {
    Effect *kind = effect.getEffect();
    receive(isa<Allocate>(kind) ? 0 : isa<Free>(kind) ? 1 : isa<Read>(kind) ? 2 : 3, wrap(effect.getValue()), data);
  }
  return true;
}

bool mliriteOperationIsSpeculatable(MlirOperation operation) { return isSpeculatable(unwrap(operation)); }

bool mliriteOperationIsTriviallyDead(MlirOperation operation) { return isOpTriviallyDead(unwrap(operation)); }
}
