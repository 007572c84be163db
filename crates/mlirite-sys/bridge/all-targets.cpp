// Links every target that LLVM was built with. The header defines these functions inline.
#include "llvm-c/Target.h"

extern "C" void mliriteInitializeAllTargets() {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
  LLVMInitializeAllAsmParsers();
}
