//! MLIR's parser and printer, which are alive for as long as the hook that was given them runs.

use super::string_refs;
use crate::raw::{
    Attribute, Block, Location, Operation, Region, Type, Value,
    forward::{FromC, ToC},
};
use mlirite_sys::*;
use std::{ffi::c_char, ptr};

/// Parsing failed, and the reason has been reported.
pub struct Failed;

/// What was parsed, or `None` if it was not there.
pub type Parsed<T> = Result<Option<T>, Failed>;

/// A place in the text.
#[derive(Clone, Copy)]
pub struct Position(*const c_char);

pub type UnresolvedOperand = MliriteUnresolvedOperand;

#[derive(Clone, Copy)]
pub struct Parser(pub(super) MliriteObject);

/// An operation's parser, and the operation so far.
#[derive(Clone, Copy)]
pub struct State(pub Parser, pub(super) MliriteObject);

/// Those methods that print an operation's parts need an operation's printer.
#[derive(Clone, Copy)]
pub struct Printer(pub(super) MliriteObject);

/// Calls a function that gives 1 and a result, 0 if there is none, and -1 after an error.
fn parsed<C>(mut result: C, parse: impl FnOnce(*mut C) -> i8) -> Parsed<C> {
    match parse(&raw mut result) {
        0 => Ok(None),
        1 => Ok(Some(result)),
        _ => Err(Failed),
    }
}

impl ToC<*const c_char> for Position {
    fn to_c(self) -> *const c_char {
        self.0
    }
}

impl FromC<*const c_char> for Position {
    unsafe fn from_c(pointer: *const c_char) -> Self {
        Self(pointer)
    }
}

impl<T> ToC<*mut T> for *mut T {
    fn to_c(self) -> Self {
        self
    }
}

impl ToC<UnresolvedOperand> for UnresolvedOperand {
    fn to_c(self) -> Self {
        self
    }
}

impl Parser {
    forward! {
        fn position(self) -> Position = mliriteParserPosition(self.0);
        fn report(self, position: Position, message: &str) = mliriteParserFail(self.0, position, message);
        /// Takes a keyword or a mark of punctuation, if it comes next.
        fn literal(self, text: &str) -> bool = mliriteParseLiteral(self.0, text);
        fn string(self) -> Option<Attribute> = mliriteParseString(self.0);
        fn symbol_name(self) -> Option<Attribute> = mliriteParseSymbolName(self.0);
        fn write_type(self, result: *mut MlirType) -> i8 = mliriteParseType(self.0, result);
        fn write_attribute(self, r#type: Option<Type>, is_optional: bool, result: *mut MlirAttribute) -> i8 =
            mliriteParseAttribute(self.0, r#type, is_optional, result);
    }

    /// Tells whether the next token starts with some text.
    pub fn is_at(self, text: &str) -> bool {
        let start = self.position().0.cast::<u8>();
        // SAFETY: a NUL follows the source, and reading stops there at the latest.
        text.bytes().enumerate().all(|(index, byte)| byte != 0 && unsafe { *start.add(index) } == byte)
    }

    pub fn r#type(self) -> Parsed<Type> {
        Ok(parsed(None::<Type>.to_c(), |result| self.write_type(result))?.and_then(Type::new))
    }

    /// With a type, a number or a string has that type and is not followed by its own.
    pub fn attribute(self, r#type: Option<Type>, is_optional: bool) -> Parsed<Attribute> {
        let parse = |result| self.write_attribute(r#type, is_optional, result);
        Ok(parsed(None::<Attribute>.to_c(), parse)?.and_then(Attribute::new))
    }
}

impl State {
    forward! {
        fn write_operand(self, result: *mut UnresolvedOperand) -> i8 = mliriteParseOperand(self.0.0, result);
        fn write_successor(self, result: *mut MlirBlock) -> i8 = mliriteParseSuccessor(self.0.0, result);
        fn write_region(self, index: usize) -> i8 = mliriteParseRegion(self.0.0, self.1, index);
        fn parse_dictionary(self, has_keyword: bool) -> bool = mliriteParseAttributeDictionary(self.0.0, self.1, has_keyword);
        fn parse_function(self) -> bool = mliriteParseFunction(self.0.0, self.1);

        fn location(self) -> Location = mliriteStateGetLocation(self.1);
        fn attribute(self, name: &str) -> Option<Attribute> = mliriteStateGetAttribute(self.1, name);
        fn add_attribute(self, name: &str, value: Attribute) = mliriteStateAddAttribute(self.1, name, value);
        fn add_operand(self, operand: UnresolvedOperand, r#type: Type) -> bool =
            mliriteStateAddOperand(self.0.0, self.1, operand, r#type);
        fn add_result(self, r#type: Type) = mliriteStateAddResult(self.1, r#type);
        fn add_successor(self, block: Block) = mliriteStateAddSuccessor(self.1, block);
        fn add_region(self) -> Region = mliriteStateAddRegion(self.1);
        /// It must be empty.
        fn remove_last_region(self) = mliriteStateRemoveLastRegion(self.1);
    }

    pub fn parse_operand(self) -> Parsed<UnresolvedOperand> {
        parsed(UnresolvedOperand { position: ptr::null(), name: "".to_c(), number: 0 }, |result| {
            self.write_operand(result)
        })
    }

    pub fn parse_successor(self) -> Parsed<Block> {
        Ok(parsed(None::<Block>.to_c(), |result| self.write_successor(result))?.and_then(Block::new))
    }

    /// Parses into an empty region that has been added.
    pub fn parse_region(self, index: usize) -> Parsed<()> {
        parsed((), |_| self.write_region(index))
    }
}

impl Printer {
    forward! {
        fn text(self, text: &str) = mliritePrintText(self.0, text);
        fn newline(self) = mliritePrintNewline(self.0);
        fn keyword_or_string(self, text: &str) = mliritePrintKeywordOrString(self.0, text);
        fn symbol_name(self, name: &[u8]) = mliritePrintSymbolName(self.0, name);
        fn r#type(self, r#type: Type) = mliritePrintType(self.0, r#type);
        fn attribute(self, attribute: Attribute, with_type: bool) = mliritePrintAttribute(self.0, attribute, with_type);
        fn operand(self, value: Value) = mliritePrintOperand(self.0, value);
        fn successor(self, block: Block) = mliritePrintSuccessor(self.0, block);
        fn region(self, region: Region, with_terminators: bool, with_empty_block: bool) =
            mliritePrintRegion(self.0, region, with_terminators, with_empty_block);
        /// The operation must be function-like.
        fn function(self, operation: Operation) = mliritePrintFunction(self.0, operation);
    }

    pub fn dictionary(self, operation: Operation, has_keyword: bool, elided: &[&str]) {
        let elided = string_refs(elided);
        // SAFETY: the list has that length.
        unsafe {
            mliritePrintAttributeDictionary(self.0, operation.c(), has_keyword, elided.len().to_c(), elided.as_ptr())
        }
    }
}
