// An operation whose properties are one slot per inherent attribute.

namespace {

// What MLIR knows as a trait or an interface.
struct Behaviour {
  StringLiteral name;
  TypeID trait;
  void (*attach)(detail::InterfaceMap &);
  LogicalResult (*verify)(Operation *);
  LogicalResult (*verifyRegions)(Operation *);
  LogicalResult (*fold)(Operation *, ArrayRef<Attribute>, SmallVectorImpl<OpFoldResult> &);
};

struct DefinedOperation final : OperationName::Impl, private OpState {
  const MliriteHooks &hooks;
  const void *definition;
  bool hasSyntax;
  std::vector<Attribute> defaults;
  std::vector<const Behaviour *> behaviours;

  DefinedOperation(StringRef name, DefinedDialect &dialect, const void *definition, bool hasSyntax)
      : Impl(name, &dialect, dialect.identities->allocate(), {}), OpState(nullptr), hooks(dialect.hooks),
        definition(definition), hasSyntax(hasSyntax) {}

  static const DefinedOperation &of(Operation *operation) {
    return *static_cast<const DefinedOperation *>(static_cast<const Impl *>(operation->getName().getAsOpaquePointer()));
  }

  bool hasTrait(TypeID id) override {
    return llvm::any_of(behaviours, [&](const Behaviour *behaviour) { return behaviour->trait == id; });
  }
  LogicalResult foldHook(Operation *operation, ArrayRef<Attribute> operands,
                         SmallVectorImpl<OpFoldResult> &results) override {
    return success(
        llvm::any_of(behaviours, [&](auto *it) { return succeeded(it->fold(operation, operands, results)); }));
  }
  void getCanonicalizationPatterns(RewritePatternSet &, MLIRContext *) override {}
  LogicalResult verifyInvariants(Operation *operation) override {
    return success(hooks.verify(definition, wrap(operation)) &&
                   llvm::all_of(behaviours, [&](auto *it) { return succeeded(it->verify(operation)); }));
  }
  LogicalResult verifyRegionInvariants(Operation *operation) override {
    return success(hooks.verifyRegions(definition, wrap(operation)) &&
                   llvm::all_of(behaviours, [&](auto *it) { return succeeded(it->verifyRegions(operation)); }));
  }

  OperationName::ParseAssemblyFn getParseAssemblyFn() override {
    if (!hasSyntax)
      return OpState::parse;
    return [this](OpAsmParser &parser, OperationState &state) -> ParseResult {
      return success(hooks.parseOperation(definition, wrap(dialect), &parser, &state));
    };
  }
  void printAssembly(Operation *operation, OpAsmPrinter &printer, StringRef defaultDialect) override {
    if (!hasSyntax)
      return printer.printGenericOp(operation);
    printOpName(operation, printer, defaultDialect);
    hooks.printOperation(definition, wrap(dialect), &printer, wrap(operation));
  }

  MutableArrayRef<Attribute> slots(OpaqueProperties storage) { return {storage.as<Attribute *>(), defaults.size()}; }
  Attribute *find(OpaqueProperties storage, StringRef key) {
    auto *found = llvm::find_if(attributeNames, [&](StringAttr name) { return name.getValue() == key; });
    return found == attributeNames.end() ? nullptr : &slots(storage)[found - attributeNames.begin()];
  }

  std::optional<Attribute> getInherentAttr(Operation *operation, StringRef key) override {
    Attribute *slot = find(operation->getPropertiesStorage(), key);
    return slot ? std::optional(*slot) : std::nullopt;
  }
  void setInherentAttr(Operation *operation, StringAttr key, Attribute value) override {
    if (Attribute *slot = find(operation->getPropertiesStorage(), key))
      *slot = value;
  }
  void populateInherentAttrs(Operation *operation, NamedAttrList &list) override {
    for (auto [key, value] : llvm::zip(attributeNames, slots(operation->getPropertiesStorage())))
      if (value)
        list.append(key, value);
  }
  LogicalResult verifyInherentAttrs(OperationName, NamedAttrList &list,
                                    function_ref<InFlightDiagnostic()> error) override {
    for (NamedAttribute entry : list) {
      StringRef key = entry.getName();
      MlirStringRef constraint = hooks.violatedConstraint(definition, wrap(key), wrap(entry.getValue()));
      if (constraint.data)
        return error() << "attribute '" << key << "' failed to satisfy constraint: " << unwrap(constraint);
    }
    return success();
  }

  int getOpPropertyByteSize() override { return defaults.size() * sizeof(Attribute); }
  void initProperties(OperationName name, OpaqueProperties storage, OpaqueProperties source) override {
    llvm::copy(source ? slots(source) : MutableArrayRef(defaults), slots(storage).begin());
    populateDefaultProperties(name, storage);
  }
  void populateDefaultProperties(OperationName, OpaqueProperties storage) override {
    for (auto [slot, value] : llvm::zip(slots(storage), defaults))
      slot = slot ? slot : value;
  }
  void populateDefaultAttrs(const OperationName &, NamedAttrList &) override {}
  void deleteProperties(OpaqueProperties) override {}
  void copyProperties(OpaqueProperties to, OpaqueProperties from) override {
    llvm::copy(slots(from), slots(to).begin());
  }
  bool compareProperties(OpaqueProperties left, OpaqueProperties right) override { return slots(left) == slots(right); }
  llvm::hash_code hashProperties(OpaqueProperties storage) override { return llvm::hash_value(slots(storage)); }

  Attribute getPropertiesAsAttr(Operation *operation) override {
    NamedAttrList list;
    populateInherentAttrs(operation, list);
    return list.empty() ? Attribute() : list.getDictionary(operation->getContext());
  }
  // The bytecode reader gives no way to report an error. The verifier then misses the attributes.
  LogicalResult setPropertiesFromAttr(OperationName, OpaqueProperties storage, Attribute properties,
                                      function_ref<InFlightDiagnostic()> error) override {
    auto dictionary = dyn_cast<DictionaryAttr>(properties);
    if (!dictionary)
      return error ? error() << "expected a dictionary of properties" : failure();
    for (NamedAttribute entry : dictionary) {
      Attribute *slot = find(storage, entry.getName());
      if (!slot)
        return error ? error() << "there is no property " << entry.getName() : failure();
      *slot = entry.getValue();
    }
    return success();
  }
};

} // namespace
