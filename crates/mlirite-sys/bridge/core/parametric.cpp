// Parsing and printing one level of a dialect's type or attribute, while its parts cross as handles rather than as text.
#include "bridge/bridge.h"
#include "mlir/CAPI/Utils.h"
#include "mlir/IR/DialectImplementation.h"

using namespace mlir;

namespace {

// Makes `#mlirite_part<0>` and `!mlirite_part<0>` stand for the first of some attributes, or for the type that it holds.
struct PartDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PartDialect)

  explicit PartDialect(MLIRContext *context) : Dialect(getDialectNamespace(), context, TypeID::get<PartDialect>()) {}
  static StringRef getDialectNamespace() { return "mlirite_part"; }

  Attribute parseAttribute(DialectAsmParser &parser, Type) const override {
    size_t index;
    return succeeded(parser.parseInteger(index)) && index < parts.size() ? parts[index] : Attribute();
  }
  Type parseType(DialectAsmParser &parser) const override {
    auto part = dyn_cast_if_present<TypeAttr>(parseAttribute(parser, {}));
    return part ? part.getValue() : Type();
  }

  ArrayRef<Attribute> parts;
};

// Hands on each attribute, type and string instead of printing it. The base class's versions of these need an `Impl`.
struct OutlinePrinter : DialectAsmPrinter {
  OutlinePrinter(MLIRContext *context, MlirStringCallback text, void (*part)(MlirAttribute, void *), void *data)
      : context(context), stream(text, data), part(part), data(data) {}

  raw_ostream &getStream() const override { return stream; }
  void printAttribute(Attribute attribute) override { part(wrap(attribute), data); }
  void printAttributeWithoutType(Attribute attribute) override { printAttribute(attribute); }
  void printNamedAttribute(NamedAttribute entry) override { printAttribute(entry.getValue()); }
  void printType(Type type) override { printAttribute(type ? TypeAttr::get(type) : Attribute()); }
  void printString(StringRef text) override { printAttribute(StringAttr::get(context, text)); }
  void printSymbolName(StringRef name) override { printString(name); }
  void printKeywordOrString(StringRef keyword) override { stream << keyword; }
  LogicalResult printAlias(Attribute attribute) override { return printAttribute(attribute), success(); }
  LogicalResult printAlias(Type type) override { return printType(type), success(); }
  void printFloat(const APFloat &) override {}
  void printResourceHandle(const AsmDialectResourceHandle &) override {}
#if LLVM_VERSION_MAJOR >= 22
  void printNewline() override {}
  void increaseIndent() override {}
  void decreaseIndent() override {}
#endif
  LogicalResult pushCyclicPrinting(const void *) override { return success(); }
  void popCyclicPrinting() override {}

  MLIRContext *context;
  mutable mlir::detail::CallbackOstream stream;
  void (*part)(MlirAttribute, void *);
  void *data;
};

} // namespace

extern "C" {

void mliriteContextSetParts(MlirContext context, intptr_t count, const MlirAttribute *parts) {
  unwrap(context)->getOrLoadDialect<PartDialect>()->parts = view<Attribute>(count, parts);
}

void mliriteAttributeOutline(MlirAttribute whole, MlirStringCallback text, void (*part)(MlirAttribute, void *), void *data) {
  OutlinePrinter printer(unwrap(whole).getContext(), text, part, data);
  unwrap(whole).getDialect().printAttribute(unwrap(whole), printer);
}

void mliriteTypeOutline(MlirType whole, MlirStringCallback text, void (*part)(MlirAttribute, void *), void *data) {
  OutlinePrinter printer(unwrap(whole).getContext(), text, part, data);
  unwrap(whole).getDialect().printType(unwrap(whole), printer);
}
}
