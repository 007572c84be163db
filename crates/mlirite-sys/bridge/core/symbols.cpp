// The uses of a symbol.
#include "bridge/bridge.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;

extern "C" {

bool mliriteSymbolVisitUsers(MlirOperation symbol, MlirOperation table, void (*visit)(MlirOperation, void *), void *data) {
  auto uses = SymbolTable::getSymbolUses(unwrap(symbol), unwrap(table));
  if (uses)
    for (const SymbolTable::SymbolUse &use : *uses)
      visit(wrap(use.getUser()), data);
  return uses.has_value();
}

bool mliriteSymbolReplaceUses(MlirOperation symbol, MlirIdentifier name, MlirOperation table) {
  return succeeded(SymbolTable::replaceAllSymbolUses(unwrap(symbol), unwrap(name), unwrap(table)));
}
}
