// The dialect, and its types and attributes. An *instance* is such an attribute, or such a type within a `TypeAttr`.

namespace {

// A kind of type or attribute.
struct Parametric : SelfOwningTypeID {
  const void *definition;
  bool isType;
  // The parameter that is an attribute's type, if any.
  intptr_t selfType;
};

// Optional parameters are null when absent.
template <typename Base> struct Storage : Base {
  using KeyTy = std::pair<const Parametric *, ArrayRef<Attribute>>;
  KeyTy key;

  explicit Storage(KeyTy key) : key(key) {}
  bool operator==(const KeyTy &other) const { return key == other; }
  static llvm::hash_code hashKey(const KeyTy &key) { return llvm::hash_value(key.second); }
  static Storage *construct(StorageUniquer::StorageAllocator &allocator, const KeyTy &key) {
    return new (allocator.allocate<Storage>()) Storage({key.first, allocator.copyInto(key.second)});
  }
};

struct DefinedType : Type::TypeBase<DefinedType, Type, Storage<TypeStorage>> {
  using Base::Base;
};
struct DefinedAttribute : Attribute::AttrBase<DefinedAttribute, Attribute, Storage<AttributeStorage>> {
  using Base::Base;
};

// The one trait of our types and attributes.
SelfOwningTypeID definedTrait;

using Key = Storage<TypeStorage>::KeyTy;
Key keyOf(Type type) {
  return type.getAbstractType().hasTrait(definedTrait) ? DefinedType(type.getImpl()).getImpl()->key : Key();
}
Key keyOf(Attribute attribute) {
  if (auto type = dyn_cast<TypeAttr>(attribute))
    return keyOf(type.getValue());
  bool isDefined = attribute.getAbstractAttribute().hasTrait(definedTrait);
  return isDefined ? DefinedAttribute(attribute.getImpl()).getImpl()->key : Key();
}

void instantiate(MLIRContext *context, Key key, Type &result) {
  result = detail::TypeUniquer::getWithTypeID<DefinedType>(context, key.first->getTypeID(), key);
}
void instantiate(MLIRContext *context, Key key, Attribute &result) {
  result = detail::AttributeUniquer::getWithTypeID<DefinedAttribute>(context, key.first->getTypeID(), key);
}

template <typename Instance>
void walkParameters(Instance instance, function_ref<void(Attribute)> visit, function_ref<void(Type)>) {
  for (Attribute parameter : keyOf(instance).second)
    if (parameter)
      visit(parameter);
}

template <typename Instance> Instance replaceParameters(Instance instance, ArrayRef<Attribute> next, ArrayRef<Type>) {
  SmallVector<Attribute> parameters(keyOf(instance).second);
  for (Attribute &parameter : parameters)
    if (parameter)
      parameter = next.consume_front();
  instantiate(instance.getContext(), {keyOf(instance).first, parameters}, instance);
  return instance;
}

struct TypedModel : TypedAttr::Concept {
  using Interface = TypedAttr;
  TypedModel() {
    getType = [](const TypedAttr::Concept *, Attribute attribute) {
      auto [kind, parameters] = keyOf(attribute);
      return cast<TypeAttr>(parameters[kind->selfType]).getValue();
    };
  }
};

struct ElementModel : MemRefElementTypeInterface::Concept {
  using Interface = MemRefElementTypeInterface;
};

struct DefinedDialect : Dialect {
  const MliriteHooks &hooks;
  const void *definition;
  // The identities of the dialect and its operations.
  std::unique_ptr<TypeIDAllocator> identities;
  std::vector<std::unique_ptr<Parametric>> parametrics;
  std::vector<Attribute> constants;

  DefinedDialect(StringRef name, MLIRContext *context, TypeID id, const MliriteHooks &hooks, const void *definition)
      : Dialect(name, context, id), hooks(hooks), definition(definition) {}

  void add(TypeID id, AbstractType &&type) { addType(id, std::move(type)); }
  void add(TypeID id, AbstractAttribute &&attribute) { addAttribute(id, std::move(attribute)); }
  MlirDialect handle() const { return {static_cast<Dialect *>(const_cast<DefinedDialect *>(this))}; }

  Type parseType(DialectAsmParser &parser) const override {
    Attribute instance = unwrap(hooks.parseInstance(definition, handle(), &parser, true, {}));
    return instance ? cast<TypeAttr>(instance).getValue() : Type();
  }
  Attribute parseAttribute(DialectAsmParser &parser, Type type) const override {
    return unwrap(hooks.parseInstance(definition, handle(), &parser, false, wrap(type)));
  }
  void printType(Type type, DialectAsmPrinter &printer) const override { printAttribute(TypeAttr::get(type), printer); }
  void printAttribute(Attribute instance, DialectAsmPrinter &printer) const override {
    hooks.printInstance(keyOf(instance).first->definition, handle(), &printer, wrap(instance));
  }
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location location) override {
    Operation *constant = unwrap(hooks.materializeConstant(definition, wrap(value), wrap(type), wrap(location)));
    return constant ? builder.insert(constant) : nullptr;
  }
};

DefinedDialect &defined(MlirDialect dialect) { return *static_cast<DefinedDialect *>(unwrap(dialect)); }

} // namespace

extern "C" {

void mliriteDialectAddConstant(MlirDialect dialect, MlirAttribute constant) {
  defined(dialect).constants.push_back(unwrap(constant));
}

MlirAttribute mliriteDialectGetConstant(MlirDialect dialect, size_t index) {
  return wrap(index < defined(dialect).constants.size() ? defined(dialect).constants[index] : Attribute());
}

void mliriteDialectAddParametric(MlirDialect handle, MlirStringRef name, const void *definition, bool isType,
                                 intptr_t selfType, bool isMemRefElement) {
  DefinedDialect &dialect = defined(handle);
  Parametric &kind = *dialect.parametrics.emplace_back(new Parametric{{}, definition, isType, selfType});
  detail::InterfaceMap interfaces;
  if (selfType >= 0)
    interfaces.insertModels<TypedModel>();
  if (isMemRefElement)
    interfaces.insertModels<ElementModel>();
  auto hasTrait = [](TypeID trait) { return trait == definedTrait.getTypeID(); };
  if (isType) {
    dialect.add(kind, AbstractType::get(dialect, std::move(interfaces), hasTrait, walkParameters<Type>,
                                        replaceParameters<Type>, kind, unwrap(name)));
    detail::TypeUniquer::registerType<DefinedType>(dialect.getContext(), kind);
  } else {
    dialect.add(kind, AbstractAttribute::get(dialect, std::move(interfaces), hasTrait, walkParameters<Attribute>,
                                             replaceParameters<Attribute>, kind, unwrap(name)));
    detail::AttributeUniquer::registerAttribute<DefinedAttribute>(dialect.getContext(), kind);
  }
}

MlirAttribute mliriteInstanceGet(MlirDialect dialect, size_t kind, intptr_t count, const MlirAttribute *parameters) {
  Key key(defined(dialect).parametrics[kind].get(), view<Attribute>(count, parameters));
  Type type;
  Attribute attribute;
  if (key.first->isType) {
    instantiate(unwrap(dialect)->getContext(), key, type);
    return wrap(TypeAttr::get(type));
  }
  instantiate(unwrap(dialect)->getContext(), key, attribute);
  return wrap(attribute);
}

const void *mliriteInstanceGetDefinition(MlirAttribute instance) {
  const Parametric *kind = keyOf(unwrap(instance)).first;
  return kind ? kind->definition : nullptr;
}

MlirAttribute mliriteInstanceGetParameter(MlirAttribute instance, size_t index) {
  return wrap(keyOf(unwrap(instance)).second[index]);
}

bool mliriteAttributeIsTyped(MlirAttribute attribute) { return isa<TypedAttr>(unwrap(attribute)); }

MlirType mliriteDenseArrayGetElementType(MlirAttribute array) {
  return wrap(cast<DenseArrayAttr>(unwrap(array)).getElementType());
}

bool mliriteTypeIsMemRefElement(MlirType type) { return isa<MemRefElementTypeInterface>(unwrap(type)); }

void mliriteEmitError(MlirLocation location, MlirStringRef message) { emitError(unwrap(location), unwrap(message)); }
}
