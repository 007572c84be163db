// What the C API leaves out of types, attributes and locations.
#include "bridge/bridge.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;

extern "C" {
// Receives an attribute, or else a type. The other is null.
typedef void (*MliritePartCallback)(MlirAttribute, MlirType, void *);
}

template <typename Whole> static void visitParts(Whole whole, MliritePartCallback visit, void *data) {
  whole.walkImmediateSubElements([&](Attribute part) { visit(wrap(part), {}, data); },
                                 [&](Type part) { visit({}, wrap(part), data); });
}

static MlirStringRef wrapBytes(ArrayRef<char> bytes) { return {bytes.data(), bytes.size()}; }

static void copyWords(const APInt &bits, uint64_t *words) { std::copy_n(bits.getRawData(), bits.getNumWords(), words); }

extern "C" {

MlirStringRef mliriteTypeGetKindName(MlirType type) { return wrap(unwrap(type).getAbstractType().getName()); }

MlirStringRef mliriteAttributeGetKindName(MlirAttribute attribute) {
  return wrap(unwrap(attribute).getAbstractAttribute().getName());
}

void mliriteTypeVisitParts(MlirType type, MliritePartCallback visit, void *data) {
  visitParts(unwrap(type), visit, data);
}

void mliriteAttributeVisitParts(MlirAttribute attribute, MliritePartCallback visit, void *data) {
  visitParts(unwrap(attribute), visit, data);
}

MlirType mliriteShapedTypeWithElement(MlirType type, MlirType element) {
  return wrap(Type(cast<ShapedType>(unwrap(type)).cloneWith(std::nullopt, unwrap(element))));
}

#if LLVM_VERSION_MAJOR >= 22
MlirType mliriteGraphTypeGet(MlirType function) {
  auto signature = cast<FunctionType>(unwrap(function));
  return wrap(GraphType::get(signature.getContext(), signature.getInputs(), signature.getResults()));
}

MlirType mliriteGraphTypeGetSignature(MlirType type) {
  auto graph = cast<GraphType>(unwrap(type));
  return wrap(FunctionType::get(graph.getContext(), graph.getInputs(), graph.getResults()));
}
#endif

bool mliriteAttributeIsAMemRefLayout(MlirAttribute attribute) {
  return isa<MemRefLayoutAttrInterface>(unwrap(attribute));
}

MlirAttribute mliriteIntegerAttrGet(MlirType type, unsigned width, intptr_t count, const uint64_t *words) {
  return wrap(IntegerAttr::get(unwrap(type), APInt(width, ArrayRef<uint64_t>(words, count))));
}

void mliriteIntegerAttrGetWords(MlirAttribute attribute, uint64_t *words) {
  copyWords(cast<IntegerAttr>(unwrap(attribute)).getValue(), words);
}

MlirAttribute mliriteFloatAttrGet(MlirType type, intptr_t count, const uint64_t *words) {
  auto format = cast<FloatType>(unwrap(type));
  APInt bits(format.getWidth(), ArrayRef<uint64_t>(words, count));
  return wrap(FloatAttr::get(format, APFloat(format.getFloatSemantics(), bits)));
}

void mliriteFloatAttrGetWords(MlirAttribute attribute, uint64_t *words) {
  copyWords(cast<FloatAttr>(unwrap(attribute)).getValue().bitcastToAPInt(), words);
}

MlirAttribute mliriteDenseArrayGet(MlirType element, intptr_t count, MlirStringRef bytes) {
  return wrap(DenseArrayAttr::get(unwrap(element), count, ArrayRef<char>(bytes.data, bytes.length)));
}

MlirStringRef mliriteDenseArrayGetData(MlirAttribute attribute) {
  return wrapBytes(cast<DenseArrayAttr>(unwrap(attribute)).getRawData());
}

MlirStringRef mliriteDenseElementsGetData(MlirAttribute attribute) {
  return wrapBytes(cast<DenseElementsAttr>(unwrap(attribute)).getRawData());
}

MlirAttribute mliriteDenseElementsGetElement(MlirAttribute attribute, intptr_t index) {
  return wrap(*(cast<DenseElementsAttr>(unwrap(attribute)).value_begin<Attribute>() + index));
}

MlirStringRef mliriteResourceGetData(MlirAttribute attribute) {
  return wrapBytes(cast<DenseResourceElementsAttr>(unwrap(attribute)).getData());
}

size_t mliriteResourceGetAlignment(MlirAttribute attribute) {
  const AsmResourceBlob *blob = cast<DenseResourceElementsAttr>(unwrap(attribute)).getRawHandle().getBlob();
  return blob ? blob->getDataAlignment() : 0;
}

MlirStringRef mliriteResourceGetName(MlirAttribute attribute) {
  return wrap(cast<DenseResourceElementsAttr>(unwrap(attribute)).getRawHandle().getKey());
}

MlirAttribute mliriteDistinctGetReferenced(MlirAttribute attribute) {
  return wrap(cast<DistinctAttr>(unwrap(attribute)).getReferencedAttr());
}

MlirLocation mliriteLocationFileGet(MlirAttribute file, unsigned line, unsigned column) {
  return wrap(Location(FileLineColLoc::get(cast<StringAttr>(unwrap(file)), line, column)));
}

MlirLocation mliriteLocationLineGet(MlirAttribute file, unsigned line, unsigned start, unsigned end) {
  return wrap(Location(FileLineColRange::get(cast<StringAttr>(unwrap(file)), line, start, end)));
}

MlirLocation mliriteLocationNameGet(MlirAttribute name, MlirLocation child) {
  return wrap(Location(NameLoc::get(cast<StringAttr>(unwrap(name)), unwrap(child))));
}
}
