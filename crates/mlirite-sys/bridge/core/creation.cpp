// Creating operations without an `OperationState`, and their inherent attributes and properties.
#include "bridge/bridge.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace mlir;

extern "C" {

MliriteOperationName mliriteOperationNameGet(MlirContext context, MlirStringRef name) {
  return wrap(OperationName(unwrap(name), unwrap(context)));
}

bool mliriteOperationNameCheckAttribute(MliriteOperationName name, MlirIdentifier key, MlirAttribute value,
                                        MlirLocation location) {
  NamedAttrList attributes;
  attributes.append(unwrap(key), unwrap(value));
  auto error = [&] { return emitError(unwrap(location)) << "'" << unwrap(name) << "' op "; };
  return succeeded(unwrap(name).verifyInherentAttrs(attributes, error));
}

MlirOperation mliriteOperationCreate(MliriteOperationName name, MlirLocation location, intptr_t resultCount,
                                     const MlirType *results, intptr_t operandCount, const MlirValue *operands,
                                     intptr_t successorCount, const MlirBlock *successors, intptr_t regionCount,
                                     MlirAttribute dictionary, void *properties) {
  return wrap(Operation::create(unwrap(location), unwrap(name), view<Type>(resultCount, results),
                                view<Value>(operandCount, operands), cast<DictionaryAttr>(unwrap(dictionary)),
                                properties, view<Block *>(successorCount, successors), regionCount));
}

// The C API's function for this hands the inference null regions.
void mliriteOperationInferResults(MlirOperation handle, void (*receive)(intptr_t, const Type *, void *), void *data) {
  Operation *operation = unwrap(handle);
  auto inference = dyn_cast<InferTypeOpInterface>(operation);
  SmallVector<Type> types;
  if (inference && succeeded(inference.inferReturnTypes(operation->getContext(), operation->getLoc(),
                                                        operation->getOperands(), operation->getRawDictionaryAttrs(),
                                                        operation->getPropertiesStorage(), operation->getRegions(), types)))
    receive(types.size(), types.data(), data);
}

void mliriteOperationSetInherentAttribute(MlirOperation operation, MlirIdentifier key, MlirAttribute value) {
  unwrap(operation)->setInherentAttr(unwrap(key), unwrap(value));
}

void *mliriteOperationGetPropertiesStorage(MlirOperation operation) {
  return unwrap(operation)->getPropertiesStorage().as<void *>();
}

MlirAttribute mliriteOperationGetProperties(MlirOperation operation) {
  return wrap(unwrap(operation)->getPropertiesAsAttribute());
}

bool mliriteOperationSetProperties(MlirOperation operation, MlirAttribute properties) {
  auto error = [&] { return unwrap(operation)->emitOpError(); };
  return succeeded(unwrap(operation)->setPropertiesFromAttribute(unwrap(properties), error));
}

MlirAttribute mliriteOperationGetDiscardableDictionary(MlirOperation operation) {
  return wrap(unwrap(operation)->getRawDictionaryAttrs());
}
}
