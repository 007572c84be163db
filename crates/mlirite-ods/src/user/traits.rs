//! Finds what an operation's traits and interfaces mean to MLIR, and checks that it has the fields that they rely on.

use super::{
    Reader,
    table::{Code, Slice},
};
use crate::{
    Record,
    model::{Arity, AttributeKind, Field, Operation, Role},
    read::{
        cpp_path, last_segment,
        operation::{name_of_class, trait_name},
    },
};

/// What the bridge attaches to an operation by name, whatever its fields.
const UNCONDITIONAL: &[&str] = &[
    "AffineScope",
    "AlwaysSpeculatableImplTrait",
    "ArgAndResultAttrsOpInterface",
    "AttrSizedOperandSegments",
    "AttrSizedResultSegments",
    "AutomaticAllocationScope",
    "Elementwise",
    "HasOnlyGraphRegion",
    "HasRecursiveMemoryEffects",
    "IsCommutative",
    "IsIsolatedFromAbove",
    "IsTerminator",
    "MemRefsNormalizable",
    "NoRegionArguments",
    "NoTerminator",
    "RecursivelySpeculatableImplTrait",
    "ResultsAreFloatLike",
    "ResultsBroadcastableShape",
    "SameOperandsAndResultElementType",
    "SameOperandsAndResultRank",
    "SameOperandsAndResultShape",
    "SameOperandsAndResultType",
    "SameOperandsElementType",
    "SameOperandsShape",
    "SameTypeOperands",
    "Scalarizable",
    "SingleBlock",
    "SymbolTable",
    "SymbolUserOpInterface",
    "Tensorizable",
    "Vectorizable",
];

/// What is honoured through the operation's other tables.
const ELSEWHERE: &[&str] = &[
    "FirstAttrDerivedResultType",
    "HasParent",
    "InferTypeOpAdaptor",
    "InferTypeOpInterface",
    "MemoryEffectOpInterface",
    "SameVariadicOperandSize",
    "SameVariadicResultSize",
];

pub struct Traits {
    pub behaviours: Slice<String>,
    pub parents: Slice<String>,
    pub effects: Slice<(Code, Option<usize>)>,
    /// The operand that goes to each successor, or to the callee.
    pub forwarded: Slice<usize>,
}

pub fn read(
    reader: &Reader,
    operation: &Operation,
    record: Record,
    traits: &[Record],
    declarations: &[Record],
) -> Traits {
    let mut behaviours = Vec::new();
    let names = traits.iter().filter(|record| !record.is("MemoryEffects")).filter_map(|&record| trait_name(record));
    for name in names.filter(|name| !reader.is_ignored(name) && !ELSEWHERE.contains(&name.as_str())) {
        match requirement(operation, &name) {
            Some((true, _)) => behaviours.push(name),
            Some((false, needs)) => reader.problem(format!("`{}` has `{name}`, so it needs {needs}.", operation.name)),
            None => reader.unavailable(&operation.name, &name, "Check what it demands in `Verify`"),
        }
    }
    let has = |name: &str| behaviours.iter().any(|known| known == name);
    let count =
        if has("BranchOpInterface") { fields(operation, is_successor).count() } else { has("CallOpInterface").into() };
    let forwarded = variadic_operands(operation);
    let forwarded = Slice(forwarded[forwarded.len() - count..].to_vec());
    let effects = effects(reader, operation, traits, declarations);
    let implied = [
        ("SymbolUserOpInterface", has("CallOpInterface")),
        ("ArgAndResultAttrsOpInterface", has("CallOpInterface") || has("CallableOpInterface")),
        ("MemoryEffectOpInterface", effects.is_some()),
    ];
    behaviours.extend(implied.into_iter().filter(|&(_, holds)| holds).map(|(name, _)| name.to_string()));
    for (group, noun, is_member) in
        [("Operand", "operands", is_operand as fn(&Role) -> bool), ("Result", "results", is_result)]
    {
        let sizes = [format!("AttrSized{group}Segments"), format!("SameVariadic{group}Size")];
        if fields(operation, is_member).filter(|field| field.arity != Arity::One).count() > 1
            && !sizes.iter().any(|name| operation.has_trait(name))
        {
            reader.problem(format!(
                "`{}` has several lists of {noun}, so it needs `{}` or `{}`.",
                operation.name, sizes[0], sizes[1]
            ));
        }
    }
    let parents = parents(reader, operation, record, traits);
    Traits { behaviours: Slice(behaviours), parents, effects: Slice(effects.unwrap_or_default()), forwarded }
}

/// Returns whether the operation has what a trait needs, and that in words, or `None` for a trait that only C++ has.
fn requirement(operation: &Operation, name: &str) -> Option<(bool, &'static str)> {
    let exactly = |count: usize, wanted: fn(&Role) -> bool| {
        fields(operation, wanted).count() == count && fields(operation, wanted).all(|field| field.arity == Arity::One)
    };
    let attribute = |name: &str, kind: AttributeKind| {
        let field = operation.slot(name).map(|slot| &operation.fields[slot]);
        field.is_some_and(|field| field.arity == Arity::One && field.role == Role::Attribute(kind))
    };
    let keeps_type = operation.has_trait("SameOperandsAndResultType") && exactly(1, is_result);
    let successors = fields(operation, is_successor).count();
    let lists = variadic_operands(operation).len();
    Some(match name {
        _ if UNCONDITIONAL.contains(&name) => (true, ""),
        "BranchOpInterface" => (
            exactly(successors, is_successor) && lists >= successors && !operation.has_trait("CallOpInterface"),
            "a fixed number of successors, and one variadic operand for each",
        ),
        "CallOpInterface" => (
            attribute("callee", AttributeKind::Symbol) && lists > 0,
            "a symbol reference `callee` and a variadic operand",
        ),
        "CallableOpInterface" | "FunctionOpInterface" => (
            attribute("function_type", AttributeKind::Type) && exactly(1, |role| *role == Role::Region),
            "a type attribute `function_type` and one region",
        ),
        "ConditionallySpeculatable" => (
            operation.traits.iter().any(|name| name.ends_with("SpeculatableImplTrait")),
            "`AlwaysSpeculatable` or `RecursivelySpeculatable`",
        ),
        "ConstantLike" => (
            exactly(1, is_result)
                && exactly(0, is_operand)
                && fields(operation, |role| matches!(role, Role::Attribute(_)))
                    .next()
                    .is_some_and(|field| field.arity == Arity::One),
            "one result, no operands, and a first attribute that is its value",
        ),
        "IsIdempotent" => (
            keeps_type && (exactly(1, is_operand) || exactly(2, is_operand)),
            "one or two operands, one result and `SameOperandsAndResultType`",
        ),
        "IsInvolution" => {
            (keeps_type && exactly(1, is_operand), "one operand, one result and `SameOperandsAndResultType`")
        }
        "RegionBranchTerminatorOpInterface" => (operation.has_trait("ReturnLike"), "`ReturnLike`"),
        "RegionKindInterface" => (operation.has_trait("HasOnlyGraphRegion"), "`HasOnlyGraphRegion`"),
        "ReturnLike" => (operation.has_trait("IsTerminator") && successors == 0, "`Terminator` and no successors"),
        "SingleBlockImplicitTerminator" => (operation.terminator.is_some(), "the definition of that terminator"),
        "SymbolOpInterface" => (attribute("sym_name", AttributeKind::String), "a string attribute `sym_name`"),
        _ => return None,
    })
}

fn fields(operation: &Operation, wanted: fn(&Role) -> bool) -> impl Iterator<Item = &Field> {
    operation.fields.iter().filter(move |field| wanted(&field.role))
}

pub fn is_operand(role: &Role) -> bool {
    matches!(role, Role::Operand(_))
}

pub fn is_result(role: &Role) -> bool {
    matches!(role, Role::Result(_))
}

fn is_successor(role: &Role) -> bool {
    *role == Role::Successor
}

fn variadic_operands(operation: &Operation) -> Vec<usize> {
    let is_list =
        |&slot: &usize| is_operand(&operation.fields[slot].role) && operation.fields[slot].arity == Arity::Variadic;
    (0..operation.fields.len()).filter(is_list).collect()
}

/// Returns the memory effects, each with the field that it is on, or `None` if they are unknown.
fn effects(
    reader: &Reader,
    operation: &Operation,
    traits: &[Record],
    declarations: &[Record],
) -> Option<Vec<(Code, Option<usize>)>> {
    let lists: Vec<_> = traits.iter().filter(|record| record.is("MemoryEffects")).collect();
    let whole = lists.iter().flat_map(|list| list.list("effects")).map(|effect| (effect, None));
    let own = declarations
        .iter()
        .enumerate()
        .flat_map(|(slot, record)| record.list("decorators").map(move |effect| (effect, Some(slot))));
    let effects = whole.chain(own).filter(|(effect, _)| effect.is("MemoryEffect"));
    let effects: Vec<_> = effects
        .map(|(effect, slot)| (Code(format!("Effect::{}", last_segment(effect.text("effect")))), slot))
        .collect();
    let is_hand_written = traits.iter().any(|record| record.text("cppInterfaceName") == "MemoryEffectOpInterface");
    if is_hand_written {
        reader.unavailable(&operation.name, "MemoryEffectOpInterface", "List the effects with `MemoryEffects`");
        return None;
    }
    (!lists.is_empty() || !effects.is_empty()).then_some(effects)
}

fn parents(reader: &Reader, operation: &Operation, record: Record, traits: &[Record]) -> Slice<String> {
    let lists = traits.iter().filter(|&&record| trait_name(record).is_some_and(|name| name == "HasParent"));
    let classes = lists.flat_map(|record| record.text("trait").split(['<', '>']).nth(1).unwrap_or_default().split(','));
    let name = |class: &str| match cpp_path(class).trim_start_matches("mlir::") {
        "ModuleOp" => Some("builtin.module".into()),
        "func::FuncOp" => Some("func.func".into()),
        _ => name_of_class(record, cpp_path(class)).or_else(|| {
            reader.problem(format!(
                "`{}` names the parent `{}`; include the file that defines it.",
                operation.name,
                class.trim()
            ));
            None
        }),
    };
    classes.filter_map(name).collect()
}
