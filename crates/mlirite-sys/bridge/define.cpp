// Dialects that are defined at run time. MLIR's hooks forward to a table of functions in mlirite, which decide.
// The parts are compiled as one unit, since MLIR's headers take most of the time.
#include "bridge/bridge.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;

extern "C" {
// Some of an operation's operands, and their place in `operandSegmentSizes` if it has that.
struct MliriteOperandGroup { uint32_t start, length, segment; };

// Each function first takes the definition that was given with the dialect, operation, type or attribute.
struct MliriteHooks {
  MlirStringRef (*violatedConstraint)(const void *, MlirStringRef name, MlirAttribute);
  bool (*verify)(const void *, MlirOperation);
  bool (*verifyRegions)(const void *, MlirOperation);
  bool (*verifySymbolUses)(const void *, MlirOperation, SymbolTableCollection *);
  MlirAttribute (*constantValue)(const void *, MlirOperation);
  void (*listEffects)(const void *, MlirOperation, SmallVectorImpl<MemoryEffects::EffectInstance> *);
  MliriteOperandGroup (*forwardedOperands)(const void *, MlirOperation, uint32_t index);
  bool (*isInlinable)(const void *, MlirOperation, MlirOperation callable);
  bool (*parseOperation)(const void *, MlirDialect, AsmParser *, OperationState *);
  void (*printOperation)(const void *, MlirDialect, AsmPrinter *, MlirOperation);
  MlirOperation (*materializeConstant)(const void *, MlirAttribute, MlirType, MlirLocation);
  MlirAttribute (*parseInstance)(const void *, MlirDialect, AsmParser *, bool isType, MlirType);
  void (*printInstance)(const void *, MlirDialect, AsmPrinter *, MlirAttribute);
};
}

#include "bridge/define/dialect.h"

#include "bridge/define/operation.h"

#include "bridge/define/traits.h"

#include "bridge/define/syntax.h"
