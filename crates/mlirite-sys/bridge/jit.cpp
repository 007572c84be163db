// What LLVM's C API lacks for generating code.
#include "mlir-c/IR.h"
#include "llvm-c/Target.h"
#include "llvm-c/TargetMachine.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

namespace mlir {
class MLIRContext;
void registerBuiltinDialectTranslation(MLIRContext &);
void registerLLVMDialectTranslation(MLIRContext &);
} // namespace mlir

static std::unique_ptr<llvm::MCSubtargetInfo> subtarget(LLVMTargetRef target, const char *triple, const char *cpu,
                                                        const char *features) {
  return std::unique_ptr<llvm::MCSubtargetInfo>(
      reinterpret_cast<llvm::Target *>(target)->createMCSubtargetInfo(llvm::Triple(triple), cpu, features));
}

extern "C" {

void mliriteContextRegisterTranslations(MlirContext context) {
  mlir::registerBuiltinDialectTranslation(*static_cast<mlir::MLIRContext *>(context.ptr));
  mlir::registerLLVMDialectTranslation(*static_cast<mlir::MLIRContext *>(context.ptr));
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
