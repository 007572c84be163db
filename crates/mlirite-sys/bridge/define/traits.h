// The traits and interfaces that a defined operation can have, and the functions that register dialects and operations.

namespace {

MutableOperandRange forwarded(Operation *operation, unsigned index) {
  const DefinedOperation &kind = DefinedOperation::of(operation);
  auto [start, length, segment] = kind.hooks.forwardedOperands(kind.definition, wrap(operation), index);
  SmallVector<MutableOperandRange::OperandSegment, 1> segments;
  if (Attribute sizes = operation->getInherentAttr("operandSegmentSizes").value_or(Attribute()))
    segments.emplace_back(segment, NamedAttribute("operandSegmentSizes", sizes));
  return MutableOperandRange(operation, start, length, segments);
}

// Stands for every defined operation in MLIR's templates. Its attributes have the names that MLIR's own operations use.
struct Any
    : Op<Any, OpTrait::OneRegion, SymbolOpInterface::Trait, CallableOpInterface::Trait, FunctionOpInterface::Trait,
         CallOpInterface::Trait, BranchOpInterface::Trait, RegionBranchTerminatorOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Any)
  using Op::Op;
  static bool classof(Operation *) { return true; }
  const DefinedOperation &kind() { return DefinedOperation::of(*this); }

  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
    kind().hooks.listEffects(kind().definition, wrap(getOperation()), &effects);
  }
  Speculation::Speculatability getSpeculatability() {
    return (*this)->hasTrait<OpTrait::RecursivelySpeculatableImplTrait>() ? Speculation::RecursivelySpeculatable
                                                                          : Speculation::Speculatable;
  }
  static RegionKind getRegionKind(unsigned) { return RegionKind::Graph; }
  static bool hasSSADominance(unsigned) { return false; }

  bool isDeclaration() { return isa<FunctionOpInterface>(getOperation()) && isExternal(); }
  LogicalResult verifySymbolUses(SymbolTableCollection &tables) {
    return success(kind().hooks.verifySymbolUses(kind().definition, wrap(getOperation()), &tables));
  }

  FunctionType getFunctionType() {
    return cast<FunctionType>((*this)->getAttrOfType<TypeAttr>("function_type").getValue());
  }
  void setFunctionTypeAttr(TypeAttr type) { (*this)->setAttr("function_type", type); }
  Region *getCallableRegion() { return isExternal() ? nullptr : &getFunctionBody(); }
  ArrayRef<Type> getArgumentTypes() { return getFunctionType().getInputs(); }
  ArrayRef<Type> getResultTypes() { return getFunctionType().getResults(); }
  ArrayAttr getArgAttrsAttr() { return (*this)->getAttrOfType<ArrayAttr>("arg_attrs"); }
  ArrayAttr getResAttrsAttr() { return (*this)->getAttrOfType<ArrayAttr>("res_attrs"); }
  void setArgAttrsAttr(ArrayAttr list) { list ? (*this)->setAttr("arg_attrs", list) : void(removeArgAttrsAttr()); }
  void setResAttrsAttr(ArrayAttr list) { list ? (*this)->setAttr("res_attrs", list) : void(removeResAttrsAttr()); }
  Attribute removeArgAttrsAttr() { return (*this)->removeAttr("arg_attrs"); }
  Attribute removeResAttrsAttr() { return (*this)->removeAttr("res_attrs"); }

  CallInterfaceCallable getCallableForCallee() { return (*this)->getAttrOfType<SymbolRefAttr>("callee"); }
  void setCalleeFromCallable(CallInterfaceCallable callee) { (*this)->setAttr("callee", cast<SymbolRefAttr>(callee)); }
  OperandRange getArgOperands() { return forwarded(*this, 0); }
  MutableOperandRange getArgOperandsMutable() { return forwarded(*this, 0); }
  SuccessorOperands getSuccessorOperands(unsigned index) { return SuccessorOperands(forwarded(*this, index)); }
  template <typename Successor> MutableOperandRange getMutableSuccessorOperands(Successor) {
    return MutableOperandRange(*this);
  }

  static LogicalResult readProperties(DialectBytecodeReader &reader, OperationState &state) {
    return reader.readOptionalAttribute(state.propertiesAttr);
  }
  void writeProperties(DialectBytecodeWriter &writer) {
    writer.writeOptionalAttribute((*this)->getPropertiesAsAttribute());
  }
};

template <typename... Interfaces> void attach(detail::InterfaceMap &map) {
  map.insertModels<typename Interfaces::template Model<Any>...>();
}

// A trait with the checks and folds of `Checked`, and with some interfaces.
template <template <typename> class Trait, typename Checked = Trait<Any>, typename... Interfaces>
Behaviour behaviour(StringLiteral name) {
  using namespace op_definition_impl;
  return {name,
          TypeID::get<Trait>(),
          attach<Interfaces...>,
          verifyTrait<Checked>,
          verifyRegionTrait<Checked>,
          foldTraits<Checked>};
}

struct Unchecked {};
struct Constant {
  static OpFoldResult foldTrait(Operation *operation, ArrayRef<Attribute>) {
    const DefinedOperation &kind = DefinedOperation::of(operation);
    return unwrap(kind.hooks.constantValue(kind.definition, wrap(operation)));
  }
};
struct Idempotent {
  static OpFoldResult foldTrait(Operation *operation, ArrayRef<Attribute>) {
    return OpTrait::impl::foldIdempotent(operation);
  }
};
struct Involution {
  static OpFoldResult foldTrait(Operation *operation, ArrayRef<Attribute>) {
    return OpTrait::impl::foldInvolution(operation);
  }
};

#define TRAIT(name) behaviour<OpTrait::name>(#name)
#define TRAIT_AS(name, checks) behaviour<OpTrait::name, checks>(#name)
#define INTERFACE(name) behaviour<name::Trait, name::Trait<Any>, name>(#name)
#define UNCHECKED_INTERFACE(name) behaviour<name::Trait, Unchecked, name>(#name)

// An interface comes after those that it builds on.
ArrayRef<Behaviour> behaviours() {
  static const Behaviour all[] = {
      TRAIT_AS(AffineScope, Unchecked),
      TRAIT(AlwaysSpeculatableImplTrait),
      TRAIT_AS(AttrSizedOperandSegments, Unchecked),
      TRAIT_AS(AttrSizedResultSegments, Unchecked),
      TRAIT_AS(AutomaticAllocationScope, Unchecked),
      TRAIT_AS(ConstantLike, Constant),
      TRAIT(Elementwise),
      TRAIT(HasOnlyGraphRegion),
      TRAIT(HasRecursiveMemoryEffects),
      TRAIT(IsCommutative),
      TRAIT_AS(IsIdempotent, Idempotent),
      TRAIT_AS(IsInvolution, Involution),
      TRAIT(IsIsolatedFromAbove),
      TRAIT(IsTerminator),
      TRAIT(MemRefsNormalizable),
      TRAIT(NoRegionArguments),
      TRAIT(NoTerminator),
      TRAIT(RecursivelySpeculatableImplTrait),
      TRAIT(ResultsAreFloatLike),
      TRAIT(ResultsBroadcastableShape),
      TRAIT_AS(ReturnLike, Unchecked),
      TRAIT(SameOperandsAndResultElementType),
      TRAIT(SameOperandsAndResultRank),
      TRAIT(SameOperandsAndResultShape),
      TRAIT(SameOperandsAndResultType),
      TRAIT(SameOperandsElementType),
      TRAIT(SameOperandsShape),
      TRAIT(SameTypeOperands),
      TRAIT_AS(Scalarizable, Unchecked),
      TRAIT_AS(SingleBlock, Unchecked),
      TRAIT(SymbolTable),
      TRAIT_AS(Tensorizable, Unchecked),
      TRAIT_AS(Vectorizable, Unchecked),
      UNCHECKED_INTERFACE(MemoryEffectOpInterface),
      UNCHECKED_INTERFACE(ConditionallySpeculatable),
      UNCHECKED_INTERFACE(RegionKindInterface),
      UNCHECKED_INTERFACE(RegionBranchTerminatorOpInterface),
      INTERFACE(BranchOpInterface),
      INTERFACE(SymbolOpInterface),
      UNCHECKED_INTERFACE(SymbolUserOpInterface),
#if LLVM_VERSION_MAJOR >= 22
      UNCHECKED_INTERFACE(ArgAndResultAttrsOpInterface),
#endif
      UNCHECKED_INTERFACE(CallOpInterface),
      UNCHECKED_INTERFACE(CallableOpInterface),
      INTERFACE(FunctionOpInterface),
  };
  return all;
}

struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  static bool ask(Operation *operation, Operation *callable) {
    const DefinedOperation &kind = DefinedOperation::of(operation);
    return kind.hooks.isInlinable(kind.definition, wrap(operation), wrap(callable));
  }
  bool isLegalToInline(Operation *call, Operation *callable, bool) const override { return ask(call, callable); }
  bool isLegalToInline(Operation *operation, Region *, bool, IRMapping &) const override {
    return ask(operation, nullptr);
  }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const override { return true; }
  // Only branches get here, since a return is inlinable only from a region of one block.
  void handleTerminator(Operation *, Block *) const override {}
  void handleTerminator(Operation *terminator, ValueRange results) const override {
    for (auto [result, value] : llvm::zip(results, terminator->getOperands()))
      result.replaceAllUsesWith(value);
  }
};

} // namespace

extern "C" {

MlirDialect mliriteDialectDefine(MlirContext context, MlirStringRef name, const MliriteHooks *hooks,
                                 const void *definition) {
  auto identities = std::make_unique<TypeIDAllocator>();
  TypeID id = identities->allocate();
  return wrap(unwrap(context)->getOrLoadDialect(unwrap(name), id, [&]() -> std::unique_ptr<Dialect> {
    auto dialect = std::make_unique<DefinedDialect>(unwrap(name), unwrap(context), id, *hooks, definition);
    dialect->identities = std::move(identities);
    dialect->addInterfaces<Inliner>();
    return dialect;
  }));
}

void mliriteDialectAddOperation(MlirDialect dialect, MlirStringRef name, const void *definition, bool hasSyntax,
                                intptr_t attributeCount, const MlirStringRef *attributes, const MlirAttribute *defaults,
                                intptr_t traitCount, const MlirStringRef *traits) {
  auto kind = std::make_unique<DefinedOperation>(unwrap(name), defined(dialect), definition, hasSyntax);
  kind->defaults = view<Attribute>(attributeCount, defaults).vec();
  attach<BytecodeOpInterface>(kind->getInterfaceMap());
  for (const Behaviour &behaviour : behaviours()) {
    if (llvm::is_contained(view<StringRef>(traitCount, traits), behaviour.name)) {
      kind->behaviours.push_back(&behaviour);
      behaviour.attach(kind->getInterfaceMap());
    }
  }
  RegisteredOperationName::insert(std::move(kind), view<StringRef>(attributeCount, attributes));
}

// `effect` is 0 to allocate, 1 to free, 2 to read and 3 to write. `operand` and `result` are indices, or negative.
void mliriteEffectsAdd(SmallVectorImpl<MemoryEffects::EffectInstance> *effects, uint8_t effect, MlirOperation operation,
                       intptr_t operand, intptr_t result) {
  using namespace MemoryEffects;
  Effect *kinds[] = {Allocate::get(), Free::get(), Read::get(), Write::get()};
  if (operand >= 0)
    effects->emplace_back(kinds[effect], &unwrap(operation)->getOpOperand(operand));
  else if (result >= 0)
    effects->emplace_back(kinds[effect], unwrap(operation)->getOpResult(result));
  else
    effects->emplace_back(kinds[effect]);
}

MlirOperation mliriteSymbolTablesLookUp(SymbolTableCollection *tables, MlirOperation user, MlirAttribute symbol) {
  return wrap(tables->lookupNearestSymbolFrom(unwrap(user), cast<SymbolRefAttr>(unwrap(symbol))));
}

MlirType mliriteOperationGetCallableType(MlirOperation operation) {
  auto callable = dyn_cast<CallableOpInterface>(unwrap(operation));
  return wrap(callable
                  ? FunctionType::get(callable.getContext(), callable.getArgumentTypes(), callable.getResultTypes())
                  : Type());
}

bool mliriteOperationLeavesLikeReturn(MlirOperation operation) {
  return unwrap(operation)->hasTrait<OpTrait::ReturnLike>();
}
}
