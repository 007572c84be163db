//! The functions and variables of an LLVM module.

use super::take_message;
use mlirite_sys::llvm::*;
use rustc_hash::FxHashSet;
use std::{iter, marker::PhantomData, slice};

/// The cases of `LLVMLinkage` that LLVM still has.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Linkage {
    External = 0,
    AvailableExternally = 1,
    LinkOnce = 2,
    LinkOnceOdr = 3,
    Weak = 5,
    WeakOdr = 6,
    Appending = 7,
    Internal = 8,
    Private = 9,
    ExternalWeak = 12,
    Common = 14,
}

/// A function or a variable, in a module that it borrows.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct Global<'m> {
    pub(super) raw: LLVMValueRef,
    module: PhantomData<&'m ()>,
}

/// What a scan of a function's instructions finds.
#[derive(Clone, Copy, Default)]
pub struct Body {
    pub instructions: usize,
    /// The instructions that are likely to remain as machine code.
    pub substantial_instructions: usize,
    pub computes_bfloat: bool,
    pub branches_indirectly: bool,
}

const RESULT_INDEX: u32 = 0;
const FUNCTION_INDEX: u32 = u32::MAX;

impl Global<'_> {
    pub(super) fn new(raw: LLVMValueRef) -> Option<Self> {
        (!raw.0.is_null()).then_some(Self { raw, module: PhantomData })
    }

    pub fn name(self) -> String {
        let mut length = 0;
        // SAFETY: the name is copied before it can change.
        unsafe {
            let name = LLVMGetValueName2(self.raw, &mut length);
            if length == 0 {
                String::new()
            } else {
                String::from_utf8_lossy(slice::from_raw_parts(name.cast(), length)).into()
            }
        }
    }

    /// Renames the global. LLVM adds a number to a name that is taken.
    pub fn set_name(self, name: &str) {
        // SAFETY: the pointer comes with its length.
        unsafe { LLVMSetValueName2(self.raw, name.as_ptr().cast(), name.len()) }
    }

    pub fn is_function(self) -> bool {
        // SAFETY: the global is alive.
        unsafe { !LLVMIsAFunction(self.raw).0.is_null() }
    }

    pub fn is_defined(self) -> bool {
        // SAFETY: the global is alive.
        unsafe { LLVMIsDeclaration(self.raw) == 0 }
    }

    pub fn is_constant(self) -> bool {
        // SAFETY: what is not a function is a variable.
        !self.is_function() && unsafe { LLVMIsGlobalConstant(self.raw) != 0 }
    }

    pub fn is_used(self) -> bool {
        // SAFETY: the global is alive.
        unsafe { !LLVMGetFirstUse(self.raw).0.is_null() }
    }

    pub fn has_c_convention(self) -> bool {
        // SAFETY: it is a function.
        self.is_function() && unsafe { LLVMGetFunctionCallConv(self.raw) == 0 }
    }

    pub fn linkage(self) -> Linkage {
        use Linkage::*;
        // SAFETY: the global is alive.
        let number = unsafe { LLVMGetLinkage(self.raw) };
        [AvailableExternally, LinkOnce, LinkOnceOdr, Weak, WeakOdr, Appending, Internal, Private, ExternalWeak, Common]
            .into_iter()
            .find(|linkage| *linkage as i32 == number)
            .unwrap_or(External)
    }

    pub fn set_linkage(self, linkage: Linkage) {
        // SAFETY: the global is alive.
        unsafe { LLVMSetLinkage(self.raw, linkage as i32) }
    }

    /// Turns a definition into an external declaration.
    pub fn drop_definition(self) {
        // SAFETY: each call is for its kind of global, and this layer hands out no instruction or initial value.
        unsafe {
            if self.is_function() {
                mliriteFunctionDeleteBody(self.raw);
            } else {
                LLVMSetInitializer(self.raw, LLVMValueRef::default());
            }
        }
        self.set_linkage(Linkage::External);
    }

    /// Keeps a global that is not local from being seen outside the library that it ends up in.
    pub fn hide(self) {
        // SAFETY: the global is alive.
        unsafe { LLVMSetVisibility(self.raw, 1) }
    }

    /// Prints the type of a function, or of a variable's value.
    pub fn type_text(self) -> String {
        // SAFETY: the global is alive, and the text is ours.
        unsafe { take_message(LLVMPrintTypeToString(LLVMGlobalGetValueType(self.raw))) }
    }

    /// Returns the length of a variable that is an array.
    pub fn array_length(self) -> Option<usize> {
        const ARRAY: i32 = 11;
        // SAFETY: the length is asked of an array.
        unsafe {
            let type_ = LLVMGlobalGetValueType(self.raw);
            (LLVMGetTypeKind(type_) == ARRAY).then(|| LLVMGetArrayLength2(type_) as usize)
        }
    }

    /// Tells whether a function has an attribute that takes no value.
    pub fn has_attribute(self, name: &str) -> bool {
        // SAFETY: it is a function.
        self.is_function() && unsafe { !LLVMGetEnumAttributeAtIndex(self.raw, FUNCTION_INDEX, kind(name)).0.is_null() }
    }

    /// Gives a function an attribute that LLVM knows and that takes no value.
    pub fn add_attribute(self, name: &str) {
        self.add_attribute_at(FUNCTION_INDEX, name);
    }

    /// Does the same for a function's result.
    pub fn add_result_attribute(self, name: &str) {
        self.add_attribute_at(RESULT_INDEX, name);
    }

    /// Does the same for each direct call of a function.
    pub fn add_call_attribute(self, name: &str) {
        // SAFETY: only a call is asked for its callee and given the attribute.
        unsafe {
            let is_call =
                |user: &LLVMValueRef| !LLVMIsACallInst(*user).0.is_null() && LLVMGetCalledValue(*user) == self.raw;
            for call in direct_users(self.raw).filter(is_call) {
                LLVMAddCallSiteAttribute(call, FUNCTION_INDEX, self.attribute(name));
            }
        }
    }

    fn add_attribute_at(self, index: u32, name: &str) {
        assert!(self.is_function());
        // SAFETY: it is a function, and the attribute is of its context.
        unsafe { LLVMAddAttributeAtIndex(self.raw, index, self.attribute(name)) }
    }

    fn attribute(self, name: &str) -> LLVMAttributeRef {
        // SAFETY: the global is alive.
        unsafe { LLVMCreateEnumAttribute(LLVMGetTypeContext(LLVMTypeOf(self.raw)), kind(name), 0) }
    }

    /// Lists the globals whose body or initial value refers to this one, once or more each.
    pub fn users(self) -> Vec<Self> {
        let (mut users, mut pending, mut constants) = (Vec::new(), vec![self.raw], FxHashSet::default());
        while let Some(value) = pending.pop() {
            // SAFETY: all that uses a live value is alive, and the module has no detached instructions.
            unsafe {
                for user in direct_users(value) {
                    if !LLVMIsAInstruction(user).0.is_null() {
                        users.extend(Self::new(LLVMGetBasicBlockParent(LLVMGetInstructionParent(user))));
                    } else if let Some(global) = Self::new(LLVMIsAGlobalValue(user)) {
                        users.push(global);
                    } else if constants.insert(user) {
                        pending.push(user);
                    }
                }
            }
        }
        users
    }

    /// Scans a function's instructions. A variable has none.
    pub fn body(self) -> Body {
        /// `ret`, `br`, `alloca`, `getelementptr`, `trunc`, `zext`, `sext`, `bitcast`, `phi`, `extractvalue`, `insertvalue`.
        const FREE_OPCODES: [i32; 11] = [1, 2, 26, 29, 30, 31, 32, 41, 44, 53, 54];
        const INDIRECT_BRANCH: i32 = 4;
        const VECTORS: [i32; 2] = [13, 17];
        const BFLOAT: i32 = 18;

        let mut body = Body::default();
        if !self.is_function() {
            return body;
        }
        // SAFETY: each list is followed up to its null, and only a vector is asked for its element.
        unsafe {
            let blocks = iter::successors(Some(LLVMGetFirstBasicBlock(self.raw)), |block| {
                (!block.0.is_null()).then(|| LLVMGetNextBasicBlock(*block))
            });
            for block in blocks.take_while(|block| !block.0.is_null()) {
                let mut instruction = LLVMGetFirstInstruction(block);
                while !instruction.0.is_null() {
                    let (opcode, mut type_) = (LLVMGetInstructionOpcode(instruction), LLVMTypeOf(instruction));
                    if VECTORS.contains(&LLVMGetTypeKind(type_)) {
                        type_ = LLVMGetElementType(type_);
                    }
                    body.instructions += 1;
                    body.substantial_instructions += usize::from(!FREE_OPCODES.contains(&opcode));
                    body.computes_bfloat |= LLVMGetTypeKind(type_) == BFLOAT;
                    body.branches_indirectly |= opcode == INDIRECT_BRANCH;
                    instruction = LLVMGetNextInstruction(instruction);
                }
            }
        }
        body
    }
}

/// The value must be alive, and its uses must not change meanwhile.
unsafe fn direct_users(value: LLVMValueRef) -> impl Iterator<Item = LLVMValueRef> {
    let present = |r#use: LLVMUseRef| (!r#use.0.is_null()).then_some(r#use);
    // SAFETY: the list is followed up to its null.
    unsafe {
        iter::successors(present(LLVMGetFirstUse(value)), move |r#use| present(LLVMGetNextUse(*r#use)))
            .map(|r#use| LLVMGetUser(r#use))
    }
}

fn kind(attribute: &str) -> u32 {
    // SAFETY: the pointer comes with its length.
    unsafe { LLVMGetEnumAttributeKindForName(attribute.as_ptr().cast(), attribute.len()) }
}
