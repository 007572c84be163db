//! Operations, regions, blocks and values.

use super::{Attribute, Block, BlockUse, Identifier, Location, Operation, OperationKind, Region, Type, Use, Value};
use mlirite_sys::{MlirType, mliriteOperationInferResults};
use std::{ffi::c_void, iter, ptr::NonNull};

/// The native storage of an operation's inherent attributes and properties.
pub type Properties = Option<NonNull<c_void>>;

impl OperationKind {
    forward! {
        /// Checks a value against the constraint of an inherent attribute, with a diagnostic if it fails.
        fn accepts(self, name: Identifier, value: Attribute, location: Location) -> bool =
            mliriteOperationNameCheckAttribute(self, name, value, location);
        /// The properties are copied, and must be those of an operation of this kind.
        #[allow(clippy::too_many_arguments)]
        fn create(
            self, location: Location, results: &[Type], operands: &[Value], successors: &[Block], regions: usize,
            dictionary: Attribute, properties: Properties,
        ) -> Operation = mliriteOperationCreate(
            self, location, results.len(), results, operands.len(), operands, successors.len(), successors, regions,
            dictionary, properties,
        );
    }
}

impl Operation {
    forward! {
        fn identifier(self) -> Identifier = mlirOperationGetName(self);
        fn location(self) -> Location = mlirOperationGetLocation(self);
        fn set_location(self, location: Location) = mlirOperationSetLocation(self, location);
        fn might_be_terminator(self) -> bool = mliriteOperationMightBeTerminator(self);
        fn is_terminator(self) -> bool = mliriteOperationIsTerminator(self);
        fn is_isolated(self) -> bool = mliriteOperationIsIsolatedFromAbove(self);
        fn has_same_types(self) -> bool = mliriteOperationHasSameTypes(self);
        fn is_commutative(self) -> bool = mliriteOperationIsCommutative(self);
        fn is_constant(self) -> bool = mliriteOperationIsConstantLike(self);
        fn is_symbol_table(self) -> bool = mliriteOperationIsSymbolTable(self);

        fn parent(self) -> Option<Operation> = mlirOperationGetParentOperation(self);
        /// It must be in a block.
        fn previous(self) -> Option<Operation> = mliriteOperationGetPrevious(self);
        /// Both must be in one block.
        fn is_before(self, other: Operation) -> bool = mlirOperationIsBeforeInBlock(self, other);

        fn set_operand(self, index: usize, value: Value) = mlirOperationSetOperand(self, index, value);
        /// An operation that takes no operands has nowhere to put any.
        fn set_operands(self, values: &[Value]) = mlirOperationSetOperands(self, values.len(), values);
        fn region(self, index: usize) -> Region = mlirOperationGetRegion(self, index);
        fn successor_count(self) -> usize = mlirOperationGetNumSuccessors(self);
        fn successor(self, index: usize) -> Block = mlirOperationGetSuccessor(self, index);
        fn set_successor(self, index: usize, block: Block) = mlirOperationSetSuccessor(self, index, block);

        fn attribute(self, name: &str) -> Option<Attribute> = mlirOperationGetAttributeByName(self, name);
        fn has_inherent(self, name: &str) -> bool = mlirOperationHasInherentAttributeByName(self, name);
        fn set_inherent(self, name: Identifier, value: Option<Attribute>) =
            mliriteOperationSetInherentAttribute(self, name, value);
        fn discardable(self) -> Attribute = mliriteOperationGetDiscardableDictionary(self);
        fn set_discardable(self, name: &str, value: Attribute) =
            mlirOperationSetDiscardableAttributeByName(self, name, value);
        fn remove_discardable(self, name: &str) -> bool = mlirOperationRemoveDiscardableAttributeByName(self, name);
        fn properties(self) -> Option<Attribute> = mliriteOperationGetProperties(self);
        /// Changes the properties that a dictionary names, with a diagnostic if it fails.
        fn set_properties(self, dictionary: Attribute) -> bool = mliriteOperationSetProperties(self, dictionary);

        /// Its tree must be sealed.
        fn verify(self) -> bool = mlirOperationVerify(self);
        fn deep_copy(self) -> Operation = mlirOperationClone(self);
        fn remove_from_parent(self) = mlirOperationRemoveFromParent(self);
        /// Nothing may use what is freed.
        fn destroy(self) = mlirOperationDestroy(self);
    }

    /// Returns the name, which is not always UTF-8 for an operation that no dialect defines.
    pub fn name<'c>(self) -> &'c str {
        str::from_utf8(self.identifier().bytes()).unwrap_or("\u{fffd}")
    }

    pub fn takes_no_operands(self) -> bool {
        !self.has_operand_list()
    }

    pub fn operands(self) -> impl Iterator<Item = Value> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    pub fn results(self) -> impl Iterator<Item = Value> {
        (0..self.result_count()).map(move |index| self.result(index))
    }

    pub fn regions(self) -> impl Iterator<Item = Region> {
        (0..self.region_count()).map(move |index| self.region(index))
    }

    pub fn successors(self) -> impl Iterator<Item = Block> {
        (0..self.successor_count()).map(move |index| self.successor(index))
    }

    /// Asks MLIR which results an operation like this one should have. Its operands must be of the classes that its
    /// definition names, since inference casts them blindly.
    pub fn infer_results(self) -> Option<Vec<Type>> {
        unsafe extern "C" fn receive(count: isize, types: *const MlirType, result: *mut c_void) {
            // SAFETY: MLIR passes `count` types, and the pointer below.
            unsafe { *result.cast::<Option<Vec<_>>>() = (0..count).map(|at| Type::new(*types.offset(at))).collect() }
        }
        let mut result = None::<Vec<Type>>;
        // SAFETY: the operation is alive.
        unsafe { mliriteOperationInferResults(self.c(), receive, (&raw mut result).cast()) };
        result
    }
}

impl Region {
    forward! {
        fn index(self) -> usize = mliriteRegionGetIndex(self);
        fn first_block(self) -> Option<Block> = mlirRegionGetFirstBlock(self);
        fn last_block(self) -> Option<Block> = mliriteRegionGetLastBlock(self);
        /// Inserts a parentless block before one of the region's own, or at the end.
        fn insert(self, before: Option<Block>, block: Block) = mlirRegionInsertOwnedBlockBefore(self, before, block);
        /// The region must be empty, or its blocks are freed.
        fn take_blocks(self, source: Region) = mlirRegionTakeBody(self, source);
    }

    pub fn blocks(self) -> impl Iterator<Item = Block> {
        iter::successors(self.first_block(), |block| block.next())
    }
}

impl Block {
    forward! {
        /// There must be one location per type.
        fn new_with(types: &[Type], locations: &[Location]) -> Block = mliriteBlockCreate(types.len(), types, locations);
        fn region(self) -> Option<Region> = mlirBlockGetParentRegion(self);
        fn parent(self) -> Option<Operation> = mlirBlockGetParentOperation(self);
        /// It must be in a region.
        fn next(self) -> Option<Block> = mlirBlockGetNextInRegion(self);
        /// It must be in a region.
        fn previous(self) -> Option<Block> = mliriteBlockGetPrevious(self);
        fn first_operation(self) -> Option<Operation> = mlirBlockGetFirstOperation(self);
        fn last_operation(self) -> Option<Operation> = mliriteBlockGetLastOperation(self);
        /// Inserts a parentless operation before one of the block's own, or at the end.
        fn insert(self, before: Option<Operation>, operation: Operation) =
            mlirBlockInsertOwnedOperationBefore(self, before, operation);

        fn argument_count(self) -> usize = mlirBlockGetNumArguments(self);
        fn argument(self, index: usize) -> Value = mlirBlockGetArgument(self, index);
        fn insert_argument(self, index: usize, r#type: Type, location: Location) -> Value =
            mlirBlockInsertArgument(self, index, r#type, location);
        /// Nothing may use the argument.
        fn erase_argument(self, index: usize) = mlirBlockEraseArgument(self, index);

        fn first_use(self) -> Option<BlockUse> = mliriteBlockGetFirstUse(self);
        /// It must be in a region.
        fn detach(self) = mlirBlockDetach(self);
        /// Only destruction may follow.
        fn drop_references(self) = mliriteBlockDropAllReferences(self);
        /// It must be parentless, and nothing outside may use what is freed.
        fn destroy(self) = mlirBlockDestroy(self);
    }

    pub fn empty() -> Self {
        Self::new_with(&[], &[])
    }

    pub fn operations(self) -> impl Iterator<Item = Operation> {
        iter::successors(self.first_operation(), |operation| operation.next())
    }

    pub fn arguments(self) -> impl Iterator<Item = Value> {
        (0..self.argument_count()).map(move |index| self.argument(index))
    }

    /// Returns the operations that branch here, once per edge.
    pub fn users(self) -> impl Iterator<Item = Operation> {
        iter::successors(self.first_use(), |edge| edge.next()).map(BlockUse::owner)
    }
}

impl BlockUse {
    forward! {
        fn next(self) -> Option<BlockUse> = mliriteBlockOperandGetNextUse(self);
        fn owner(self) -> Operation = mliriteBlockOperandGetOwner(self);
    }
}

impl Value {
    forward! {
        fn set_type(self, r#type: Type) = mlirValueSetType(self, r#type);
        fn location(self) -> Location = mlirValueGetLocation(self);
        fn definer(self) -> Option<Operation> = mliriteValueGetDefiningOperation(self);
        fn result_index(self) -> usize = mlirOpResultGetResultNumber(self);
        fn argument_owner(self) -> Block = mlirBlockArgumentGetOwner(self);
        fn argument_index(self) -> usize = mlirBlockArgumentGetArgNumber(self);
        fn first_use(self) -> Option<Use> = mlirValueGetFirstUse(self);
        /// The two must differ.
        fn replace_uses(self, other: Value) = mlirValueReplaceAllUsesOfWith(self, other);
    }

    pub fn uses(self) -> impl Iterator<Item = Use> {
        iter::successors(self.first_use(), |edge| edge.next())
    }

    pub fn users(self) -> impl Iterator<Item = Operation> {
        self.uses().map(Use::owner)
    }
}

impl Use {
    forward! {
        fn next(self) -> Option<Use> = mlirOpOperandGetNextUse(self);
        fn owner(self) -> Operation = mlirOpOperandGetOwner(self);
        fn index(self) -> usize = mlirOpOperandGetOperandNumber(self);
    }
}
