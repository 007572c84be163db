//! Conversions to and from the handles of MLIR's C API, and dialects that exist in C++.
//!
//! `to_raw` lends a handle, `into_raw` gives up what is owned, and `from_raw` gives `None` for a null handle.

use super::{
    AffineExpression, AffineMap, Attribute, Block, BlockRef, IntegerSet, Location, Module, Operation, OperationRef,
    Region, RegionRef, Type, Value, seal,
};
use crate::{Context, Result, forest::Node, raw};
use mlirite_sys::*;
use std::{cell::RefCell, mem, slice};

/// The dialects that a context has been given by their handles.
#[derive(Default)]
struct Handles(RefCell<Vec<MlirDialectHandle>>);

impl Context {
    /// Registers and loads a dialect that is written in C++. Doing so again does nothing.
    ///
    /// # Safety
    ///
    /// The handle must come from an `mlirGetDialectHandle__NAME__` that was built against the same MLIR. mlirite is
    /// then only as sound as that dialect is, and its builders must have been generated from the same `.td` file.
    pub unsafe fn register_handle(&self, handle: MlirDialectHandle) -> Result<()> {
        let known = self.state::<Handles>();
        if known.0.borrow().contains(&handle) {
            return Ok(());
        }
        // SAFETY: the caller vouches for the handle, whose namespace is a string literal.
        let name = String::from_utf8_lossy(unsafe {
            let namespace = mlirDialectHandleGetNamespace(handle);
            slice::from_raw_parts(namespace.data.cast(), namespace.length)
        });
        self.check_name_free(&name)?;
        self.check_registrable(&name)?;
        // SAFETY: as above. MLIR would abort only if the name were taken.
        unsafe { mlirDialectHandleRegisterDialect(handle, self.to_raw()) };
        known.0.borrow_mut().push(handle);
        self.load_dialect(&name)
    }

    /// Lends the C handle.
    pub fn to_raw(&self) -> MlirContext {
        self.raw().c()
    }

    /// Takes over a context, adds the enabled dialects to it, and receives its diagnostics from now on.
    ///
    /// # Safety
    ///
    /// Nothing else may own or use the context, and it may hold no operation of a dialect that is not loaded.
    pub unsafe fn from_raw(context: MlirContext) -> Option<Self> {
        // SAFETY: the caller gives up the context.
        let context = Self::around(unsafe { raw::OwnedContext::adopt(raw::Context::new(context)?) });
        context.allow_unregistered_dialects(context.raw().allows_unregistered());
        Some(context)
    }
}

macro_rules! uniqued_conversions {
    ($($name:ident: $c:ident),*) => {$(
        impl<'c> $name<'c> {
            /// Returns the C handle.
            pub fn to_raw(self) -> $c {
                self.raw.c()
            }

            /// Wraps a C handle.
            ///
            /// # Safety
            ///
            /// The handle must be null or belong to the context.
            pub unsafe fn from_raw(context: &'c Context, handle: $c) -> Option<Self> {
                Some(Self::wrap(context, raw::$name::new(handle)?))
            }
        }
    )*};
}

uniqued_conversions! {
    AffineExpression: MlirAffineExpr, AffineMap: MlirAffineMap, Attribute: MlirAttribute, IntegerSet: MlirIntegerSet,
    Location: MlirLocation, Type: MlirType
}

macro_rules! handle_conversions {
    ($($name:ident: $raw:ident, $c:ident;)*) => {$(
        impl<'c> $name<'c> {
            /// Lends the C handle. C code may read and change the IR before mlirite next looks at it, but may free or
            /// detach some only within [`Module::with_raw`].
            #[track_caller]
            pub fn to_raw(self) -> $c {
                self.context().forest.changed();
                self.live().c()
            }

            /// Wraps a C handle.
            ///
            /// # Safety
            ///
            /// The handle must be null, or alive and within IR that a Rust value of the context owns.
            pub unsafe fn from_raw(context: &'c Context, handle: $c) -> Option<Self> {
                context.forest.changed();
                Some(Self::wrap(context, raw::$raw::new(handle)?))
            }
        }
    )*};
}

handle_conversions! {
    BlockRef: Block, MlirBlock;
    OperationRef: Operation, MlirOperation;
    Value: Value, MlirValue;
}

impl<'c> RegionRef<'c> {
    /// Lends the C handle, as [`OperationRef::to_raw`] does.
    #[track_caller]
    pub fn to_raw(self) -> MlirRegion {
        self.parent_operation().context().forest.changed();
        self.live().c()
    }

    /// Finds the region of an operation that has a C handle.
    #[track_caller]
    pub fn from_raw(operation: OperationRef<'c>, handle: MlirRegion) -> Option<Self> {
        operation.regions().find(|region| region.live().c() == handle)
    }
}

/// Forgets a tree's owner and kills the handles into it, unless an edge ties it to other IR.
fn give_up<Owner>(context: &Context, root: Node, owner: Owner) -> Result<()> {
    context.forest.sweep();
    seal::check_sealed(root)?;
    mem::forget(owner);
    context.forest.retire(root);
    context.forest.remove_owner();
    Ok(())
}

impl<'c> Operation<'c> {
    /// Gives it up to C code, which must destroy it before the context goes. It fails if other IR is tied to it.
    pub fn into_raw(self) -> Result<MlirOperation> {
        let operation = self.live();
        give_up(self.context(), Node::Operation(operation), self).map(|()| operation.c())
    }

    /// Takes over an operation.
    ///
    /// # Safety
    ///
    /// It must be null, or belong to the context and have no parent or other owner. It may use, and be used by, only IR
    /// that Rust values of the context own, and its blocks may nest at most [`NESTING_LIMIT`](super::NESTING_LIMIT) deep.
    pub unsafe fn from_raw(context: &'c Context, handle: MlirOperation) -> Option<Self> {
        Some(Self::own(context, raw::Operation::new(handle)?))
    }
}

impl<'c> Block<'c> {
    /// Gives it up, as [`Operation::into_raw`] does.
    pub fn into_raw(self) -> Result<MlirBlock> {
        let block = self.live();
        give_up(self.context(), Node::Block(block), self).map(|()| block.c())
    }

    /// Takes over a block.
    ///
    /// # Safety
    ///
    /// As for [`Operation::from_raw`].
    pub unsafe fn from_raw(context: &'c Context, handle: MlirBlock) -> Option<Self> {
        Some(Self::own(context, raw::Block::new(handle)?))
    }
}

impl<'c> Region<'c> {
    /// Gives it up, as [`Operation::into_raw`] does.
    pub fn into_raw(self) -> Result<MlirRegion> {
        // SAFETY: a region needs nothing to be made.
        let region = raw::Region::new(unsafe { mlirRegionCreate() }).expect("a region can always be made");
        if let Some(context) = self.blocks().first().map(|block| block.context()) {
            // Blocks that branch to each other are one tree only under an operation.
            let (location, empty) = (Location::unknown(context).raw, context.caches.empty_dictionary);
            let holder =
                Operation::own(context, context.caches.module_kind.create(location, &[], &[], &[], 1, empty, None));
            holder.region(0).extend(self);
            // SAFETY: on failure the new region is still empty and ours.
            let holder = holder.into_raw().inspect_err(|_| unsafe { mlirRegionDestroy(region.c()) })?;
            let holder = raw::Operation::new(holder).expect("the holder is not null");
            region.take_blocks(holder.region(0));
            holder.destroy();
        }
        Ok(region.c())
    }

    /// Takes over a region's blocks, and destroys the region.
    ///
    /// # Safety
    ///
    /// As for [`Operation::from_raw`].
    pub unsafe fn from_raw(context: &'c Context, handle: MlirRegion) -> Option<Self> {
        let (source, region) = (raw::Region::new(handle)?, Self::new(context));
        while let Some(block) = source.first_block() {
            block.detach();
            region.append(Block::own(context, block));
        }
        // SAFETY: the caller gives up the region, which is empty now.
        unsafe { mlirRegionDestroy(handle) };
        Some(region)
    }
}

impl<'c> Module<'c> {
    /// Lets C code change the module in any way, such as by a pipeline of its own. The function returns whether it
    /// succeeded; if not, the error has MLIR's diagnostics. All handles into the module die.
    pub fn with_raw(&mut self, change: impl FnOnce(MlirModule) -> bool) -> Result<()> {
        self.transform("the C code failed", |module| change(MlirModule { ptr: module.c().ptr }))
    }

    /// Gives it up, as [`Operation::into_raw`] does.
    pub fn into_raw(self) -> Result<MlirModule> {
        self.into_operation().into_raw().map(|module| MlirModule { ptr: module.ptr })
    }

    /// Takes over a module.
    ///
    /// # Safety
    ///
    /// As for [`Operation::from_raw`].
    pub unsafe fn from_raw(context: &'c Context, handle: MlirModule) -> Option<Self> {
        // SAFETY: a module's handle is its operation's, and the caller vouches for the rest.
        unsafe { Operation::from_raw(context, MlirOperation { ptr: handle.ptr }) }?.try_into().ok()
    }
}
