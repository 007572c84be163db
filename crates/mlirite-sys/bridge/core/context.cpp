// Context settings and parsing.
#include "bridge/bridge.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

extern "C" {

void mliriteContextSetPrintOperationOnDiagnostic(MlirContext context, bool enable) {
  unwrap(context)->printOpOnDiagnostic(enable);
}

bool mliriteParseIntoBlock(MlirContext context, MlirStringRef source, MlirStringRef name, MlirBlock block) {
  ParserConfig config(unwrap(context), /*verifyAfterParse=*/false);
  return succeeded(parseSourceString(unwrap(source), unwrap(block), config, unwrap(name)));
}
}
