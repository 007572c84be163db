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
#if defined(CARGO_FEATURE_PTR) && LLVM_VERSION_MAJOR >= 22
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
  using Triple = std::conditional_t<LLVM_VERSION_MAJOR >= 22, llvm::Triple, llvm::StringRef>;
  return std::unique_ptr<llvm::MCSubtargetInfo>(
      reinterpret_cast<llvm::Target *>(target)->createMCSubtargetInfo(Triple(triple), cpu, features));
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

#if LLVM_VERSION_MAJOR == 21
#include "llvm-c/LLJITUtils.h"
#include "llvm/ExecutionEngine/Orc/DebugObjectManagerPlugin.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/ExecutionEngine/Orc/TargetProcess/JITLoaderGDB.h"

// For ELF, the C API's own looks its helper up among the program's exported symbols, where a static library's are not.
extern "C" LLVMErrorRef mliriteJitEnableDebugSupport(LLVMOrcLLJITRef handle) {
  using namespace llvm::orc;
  auto *jit = reinterpret_cast<LLJIT *>(handle);
  auto *layer = llvm::dyn_cast<ObjectLinkingLayer>(&jit->getObjLinkingLayer());
  if (!layer || !jit->getTargetTriple().isOSBinFormatELF())
    return LLVMOrcLLJITEnableDebugSupport(handle);
  ExecutionSession &session = jit->getExecutionSession();
  auto registrar =
      std::make_unique<EPCDebugObjectRegistrar>(session, ExecutorAddr::fromPtr(llvm_orc_registerJITLoaderGDBWrapper));
  layer->addPlugin(std::make_unique<DebugObjectManagerPlugin>(session, std::move(registrar), false, true));
  return LLVMErrorSuccess;
}
#endif
