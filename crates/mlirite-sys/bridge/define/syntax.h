// MLIR's parser and printer. Those functions that take an `OperationState` or concern values need an operation's.

extern "C" {
struct MliriteUnresolvedOperand {
  const char *position;
  MlirStringRef name;
  uint32_t number;
};
}

namespace {

// 1 if the thing was parsed, 0 if it was not there, and -1 after an error.
int8_t outcome(OptionalParseResult result) { return !result.has_value() ? 0 : succeeded(*result) ? 1 : -1; }

OpAsmParser &operations(AsmParser *parser) { return *static_cast<OpAsmParser *>(parser); }
OpAsmPrinter &operations(AsmPrinter *printer) { return *static_cast<OpAsmPrinter *>(printer); }

} // namespace

extern "C" {

const char *mliriteParserPosition(AsmParser *parser) { return parser->getCurrentLocation().getPointer(); }

void mliriteParserFail(AsmParser *parser, const char *position, MlirStringRef message) {
  parser->emitError(SMLoc::getFromPointer(position), unwrap(message));
}

bool mliriteParseLiteral(AsmParser *parser, MlirStringRef literal) {
  using P = AsmParser;
  static const std::pair<StringLiteral, ParseResult (P::*)()> punctuation[] = {
      {",", &P::parseOptionalComma},      {":", &P::parseOptionalColon},   {"->", &P::parseOptionalArrow},
      {"(", &P::parseOptionalLParen},     {")", &P::parseOptionalRParen},  {"<", &P::parseOptionalLess},
      {">", &P::parseOptionalGreater},    {"[", &P::parseOptionalLSquare}, {"]", &P::parseOptionalRSquare},
      {"{", &P::parseOptionalLBrace},     {"}", &P::parseOptionalRBrace},  {"=", &P::parseOptionalEqual},
      {"?", &P::parseOptionalQuestion},   {"+", &P::parseOptionalPlus},    {"-", &P::parseOptionalMinus},
      {"*", &P::parseOptionalStar},       {"/", &P::parseOptionalSlash},   {"|", &P::parseOptionalVerticalBar},
      {"...", &P::parseOptionalEllipsis},
  };
  for (auto [text, parse] : punctuation)
    if (text == unwrap(literal))
      return succeeded((parser->*parse)());
  return succeeded(parser->parseOptionalKeyword(unwrap(literal)));
}

MlirAttribute mliriteParseString(AsmParser *parser) {
  std::string text;
  return wrap(succeeded(parser->parseOptionalString(&text)) ? StringAttr::get(parser->getContext(), text)
                                                            : Attribute());
}

MlirAttribute mliriteParseSymbolName(AsmParser *parser) {
  StringAttr name;
  return wrap(succeeded(parser->parseOptionalSymbolName(name)) ? name : Attribute());
}

int8_t mliriteParseType(AsmParser *parser, MlirType *result) {
  return outcome(parser->parseOptionalType(*reinterpret_cast<Type *>(result)));
}

int8_t mliriteParseAttribute(AsmParser *parser, MlirType type, bool isOptional, MlirAttribute *result) {
  Attribute &attribute = *reinterpret_cast<Attribute *>(result);
  return outcome(isOptional ? parser->parseOptionalAttribute(attribute, unwrap(type))
                            : parser->parseAttribute(attribute, unwrap(type)));
}

int8_t mliriteParseOperand(AsmParser *parser, MliriteUnresolvedOperand *result) {
  OpAsmParser::UnresolvedOperand operand{};
  int8_t found = outcome(operations(parser).parseOptionalOperand(operand));
  *result = {operand.location.getPointer(), wrap(operand.name), operand.number};
  return found;
}

int8_t mliriteParseSuccessor(AsmParser *parser, MlirBlock *result) {
  return outcome(operations(parser).parseOptionalSuccessor(*reinterpret_cast<Block **>(result)));
}

int8_t mliriteParseRegion(AsmParser *parser, OperationState *state, size_t index) {
  return outcome(operations(parser).parseOptionalRegion(*state->regions[index]));
}

bool mliriteParseAttributeDictionary(AsmParser *parser, OperationState *state, bool hasKeyword) {
  return succeeded(hasKeyword ? parser->parseOptionalAttrDictWithKeyword(state->attributes)
                              : parser->parseOptionalAttrDict(state->attributes));
}

bool mliriteParseFunction(AsmParser *parser, OperationState *state) {
  Builder &builder = parser->getBuilder();
  auto type = [](Builder &builder, ArrayRef<Type> inputs, ArrayRef<Type> results, auto, auto &) -> Type {
    return builder.getFunctionType(inputs, results);
  };
  return succeeded(function_interface_impl::parseFunctionOp(
      operations(parser), *state, false, builder.getStringAttr("function_type"), type,
      builder.getStringAttr("arg_attrs"), builder.getStringAttr("res_attrs")));
}

bool mliriteStateAddOperand(AsmParser *parser, OperationState *state, MliriteUnresolvedOperand operand, MlirType type) {
  return succeeded(operations(parser).resolveOperand(
      {SMLoc::getFromPointer(operand.position), unwrap(operand.name), operand.number}, unwrap(type), state->operands));
}

void mliriteStateAddResult(OperationState *state, MlirType type) { state->addTypes(unwrap(type)); }

void mliriteStateAddSuccessor(OperationState *state, MlirBlock block) { state->addSuccessors(unwrap(block)); }

void mliriteStateAddAttribute(OperationState *state, MlirStringRef name, MlirAttribute value) {
  state->addAttribute(unwrap(name), unwrap(value));
}

MlirAttribute mliriteStateGetAttribute(OperationState *state, MlirStringRef name) {
  return wrap(state->attributes.get(unwrap(name)));
}

MlirLocation mliriteStateGetLocation(OperationState *state) { return wrap(state->location); }

MlirRegion mliriteStateAddRegion(OperationState *state) { return wrap(state->addRegion()); }

void mliriteStateRemoveLastRegion(OperationState *state) { state->regions.pop_back(); }

void mliritePrintText(AsmPrinter *printer, MlirStringRef text) { printer->getStream() << unwrap(text); }

void mliritePrintNewline(AsmPrinter *printer) {
#if LLVM_VERSION_MAJOR >= 22
  printer->printNewline();
#else
  // Only an operation's printer knows the indentation.
#ifdef __cpp_rtti
  if (auto *indenting = dynamic_cast<OpAsmPrinter *>(printer))
    return indenting->printNewline();
#endif
  printer->getStream() << '\n';
#endif
}

void mliritePrintKeywordOrString(AsmPrinter *printer, MlirStringRef text) {
  printer->printKeywordOrString(unwrap(text));
}

void mliritePrintSymbolName(AsmPrinter *printer, MlirStringRef name) { printer->printSymbolName(unwrap(name)); }

void mliritePrintType(AsmPrinter *printer, MlirType type) { printer->printType(unwrap(type)); }

void mliritePrintAttribute(AsmPrinter *printer, MlirAttribute attribute, bool withType) {
  withType ? printer->printAttribute(unwrap(attribute)) : printer->printAttributeWithoutType(unwrap(attribute));
}

void mliritePrintOperand(AsmPrinter *printer, MlirValue value) { operations(printer).printOperand(unwrap(value)); }

void mliritePrintSuccessor(AsmPrinter *printer, MlirBlock block) { operations(printer).printSuccessor(unwrap(block)); }

void mliritePrintRegion(AsmPrinter *printer, MlirRegion region, bool withTerminators, bool withEmptyBlock) {
  operations(printer).printRegion(*unwrap(region), true, withTerminators, withEmptyBlock);
}

void mliritePrintAttributeDictionary(AsmPrinter *printer, MlirOperation operation, bool hasKeyword, intptr_t count,
                                     const MlirStringRef *elided) {
  ArrayRef<NamedAttribute> all = unwrap(operation)->getAttrs();
  hasKeyword ? operations(printer).printOptionalAttrDictWithKeyword(all, view<StringRef>(count, elided))
             : operations(printer).printOptionalAttrDict(all, view<StringRef>(count, elided));
}

void mliritePrintFunction(AsmPrinter *printer, MlirOperation operation) {
  Builder builder(unwrap(operation)->getContext());
  function_interface_impl::printFunctionOp(operations(printer), cast<FunctionOpInterface>(unwrap(operation)), false,
                                           "function_type", builder.getStringAttr("arg_attrs"),
                                           builder.getStringAttr("res_attrs"));
}
}
