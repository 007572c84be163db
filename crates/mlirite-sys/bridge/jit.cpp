// What LLVM's C API lacks for generating code.
#include "mlir-c/IR.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "llvm-c/Target.h"
#include "llvm-c/TargetMachine.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Error.h"

// Each function is declared where it is called, since its header would take seconds to compile.
#define REGISTER(Dialect)                                                                                              \
  void register##Dialect##DialectTranslation(MLIRContext &);                                                           \
  register##Dialect##DialectTranslation(context)

namespace mlir {
class MLIRContext;

static void registerTranslations(MLIRContext &context) {
  REGISTER(Builtin);
  REGISTER(LLVM);
#ifdef CARGO_FEATURE_ARM_NEON
  REGISTER(ArmNeon);
#endif
#ifdef CARGO_FEATURE_ARM_SME
  REGISTER(ArmSME);
#endif
#ifdef CARGO_FEATURE_ARM_SVE
  REGISTER(ArmSVE);
#endif
#ifdef CARGO_FEATURE_NVVM
  REGISTER(NVVM);
#endif
#ifdef CARGO_FEATURE_OMP
  REGISTER(OpenMP);
#endif
#ifdef CARGO_FEATURE_PTR
  REGISTER(Ptr);
#endif
#ifdef CARGO_FEATURE_ROCDL
  REGISTER(ROCDL);
#endif
#ifdef CARGO_FEATURE_VCIX
  REGISTER(VCIX);
#endif
}
} // namespace mlir

static std::unique_ptr<llvm::MCSubtargetInfo> subtarget(LLVMTargetRef target, const char *triple, const char *cpu,
                                                        const char *features) {
  return std::unique_ptr<llvm::MCSubtargetInfo>(
      reinterpret_cast<llvm::Target *>(target)->createMCSubtargetInfo(llvm::Triple(triple), cpu, features));
}

extern "C" {

void mliriteContextRegisterTranslations(MlirContext context) {
  mlir::registerTranslations(*static_cast<mlir::MLIRContext *>(context.ptr));
}

void mliriteFunctionDeleteBody(LLVMValueRef function) { llvm::unwrap<llvm::Function>(function)->deleteBody(); }

// LLVMRunPasses takes a pipeline as text, and so links every pass that LLVM has.
LLVMErrorRef mliriteModuleOptimize(LLVMModuleRef module, unsigned level, LLVMTargetMachineRef machine) {
  auto optimize = mlir::makeOptimizingTransformer(level, 0, reinterpret_cast<llvm::TargetMachine *>(machine));
  return llvm::wrap(optimize(reinterpret_cast<llvm::Module *>(module)));
}

void mliriteInitializeHostTarget() {
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMInitializeNativeAsmParser();
}

bool mliriteTargetHasProcessor(LLVMTargetRef target, const char *triple, const char *cpu) {
  return subtarget(target, triple, "", "")->isCPUStringValid(cpu);
}

void mliriteTargetListFeatures(LLVMTargetRef target, const char *triple, const char *cpu, const char *features,
                               void (*receive)(const char *, bool, void *), void *data) {
  auto information = subtarget(target, triple, cpu, features);
  for (const llvm::SubtargetFeatureKV &feature : information->getAllProcessorFeatures())
    receive(feature.Key, information->hasFeature(feature.Value), data);
}
}
