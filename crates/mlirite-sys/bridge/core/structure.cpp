// The links of the IR tree that the C API leaves out.
#include "bridge/bridge.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;

extern "C" {

MlirOperation mliriteOperationGetPrevious(MlirOperation operation) { return wrap(unwrap(operation)->getPrevNode()); }

bool mliriteOperationMightBeTerminator(MlirOperation operation) {
  return unwrap(operation)->mightHaveTrait<OpTrait::IsTerminator>();
}

#define TRAIT(Question, Trait) \
  bool mliriteOperation##Question(MlirOperation operation) { return unwrap(operation)->hasTrait<OpTrait::Trait>(); }
TRAIT(HasSameTypes, SameOperandsAndResultType)
TRAIT(IsCommutative, IsCommutative)
TRAIT(IsConstantLike, ConstantLike)
TRAIT(IsIsolatedFromAbove, IsIsolatedFromAbove)
TRAIT(IsSymbolTable, SymbolTable)
TRAIT(IsTerminator, IsTerminator)
#undef TRAIT

MlirOperation mliriteBlockGetLastOperation(MlirBlock block) {
  return wrap(unwrap(block)->empty() ? nullptr : &unwrap(block)->back());
}

MlirBlock mliriteBlockGetPrevious(MlirBlock block) { return wrap(unwrap(block)->getPrevNode()); }

void mliriteBlockDropAllReferences(MlirBlock block) { unwrap(block)->dropAllReferences(); }

MliriteBlockOperand mliriteBlockGetFirstUse(MlirBlock block) {
  return wrap(unwrap(block)->use_begin().getOperand());
}

MliriteBlockOperand mliriteBlockOperandGetNextUse(MliriteBlockOperand use) {
  return wrap(static_cast<BlockOperand *>(unwrap(use)->getNextOperandUsingThisValue()));
}

MlirOperation mliriteBlockOperandGetOwner(MliriteBlockOperand use) { return wrap(unwrap(use)->getOwner()); }

MlirBlock mliriteRegionGetLastBlock(MlirRegion region) {
  return wrap(unwrap(region)->empty() ? nullptr : &unwrap(region)->back());
}

unsigned mliriteRegionGetIndex(MlirRegion region) { return unwrap(region)->getRegionNumber(); }

MlirOperation mliriteValueGetDefiningOperation(MlirValue value) { return wrap(unwrap(value).getDefiningOp()); }

MlirBlock mliriteBlockCreate(intptr_t count, const MlirType *types, const MlirLocation *locations) {
  auto *block = new Block;
  block->addArguments(view<Type>(count, types), view<Location>(count, locations));
  return wrap(block);
}
}
