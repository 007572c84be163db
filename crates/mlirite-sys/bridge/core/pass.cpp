// Making and running passes without writing to stderr, and without aborting on a pass for another operation.
#include "bridge/bridge.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"

using namespace mlir;

namespace {
// Gives a message to a C callback, and fails.
auto reportTo(MlirStringCallback callback, void *data) {
  return [=](const Twine &message) {
    callback(wrap(StringRef(message.str())), data);
    return failure();
  };
}

struct FailureObserver : PassInstrumentation {
  FailureObserver(MlirStringCallback callback, void *data) : callback(callback), data(data) {}
  void runAfterPassFailed(Pass *pass, Operation *) override { callback(wrap(pass->getArgument()), data); }
  MlirStringCallback callback;
  void *data;
};
} // namespace

extern "C" {

void mliriteRegisterPass(MlirPass (*create)()) {
  registerPass([create] { return std::unique_ptr<Pass>(unwrap(create())); });
}

MlirPassManager mliritePassManagerCreateImplicit(MlirContext context, MlirStringRef anchor) {
  return wrap(new PassManager(unwrap(context), unwrap(anchor), OpPassManager::Nesting::Implicit));
}

void mliritePassManagerObserveFailures(MlirPassManager manager, MlirStringCallback callback, void *data) {
  unwrap(manager)->addInstrumentation(std::make_unique<FailureObserver>(callback, data));
}

bool mliritePassSetOptions(MlirPass pass, MlirStringRef options, MlirStringCallback callback, void *data) {
  return succeeded(unwrap(pass)->initializeOptions(unwrap(options), reportTo(callback, data)));
}

bool mliriteOpPassManagerAddNamedPipeline(MlirOpPassManager manager, MlirStringRef name, MlirStringRef options,
                                          MlirStringCallback callback, void *data) {
  const PassPipelineInfo *pipeline = PassPipelineInfo::lookup(unwrap(name));
  return pipeline && succeeded(pipeline->addToPipeline(*unwrap(manager), unwrap(options), reportTo(callback, data)));
}
}
