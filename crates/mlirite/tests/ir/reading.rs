//! Parsing IR, walking it, also while it changes, and telling its operations apart.

use crate::{assert_contains, panic_message};
use mlirite::{
    Context,
    dialect::arith::{self, AddIOperationRef, ConstantOperationRef, MulIOperationRef},
    dispatch,
    ir::{IntegerAttribute, Module, OperationRef, Type},
};

fn number(operation: OperationRef) -> Option<i64> {
    operation.cast::<ConstantOperationRef>()?.value().cast::<IntegerAttribute>()?.value().ok()
}

/// Walks the constants 0 to 3, makes an edit at 1, and returns those that were visited.
fn visited(edit: impl for<'c> Fn(OperationRef<'c>, &Module<'c>)) -> Vec<i64> {
    let context = Context::new();
    let (module, other, mut seen) = (Module::new(&context), Module::new(&context), Vec::new());
    (0..4i64).for_each(|number| _ = arith::constant(module.builder(), number));
    module.walk(|operation| {
        seen.extend(number(operation));
        if number(operation) == Some(1) {
            edit(operation, &other);
        }
    });
    seen
}

#[test]
fn a_walk_goes_on_after_an_edit_beside_it() {
    assert_eq!(visited(|it, _| it.erase().unwrap()), [0, 1, 2, 3]);
    assert_eq!(visited(|it, other| _ = other.body().append(it.detach().unwrap())), [0, 1, 2, 3]);
    assert_eq!(visited(|it, _| it.next().unwrap().erase().unwrap()), [0, 1, 3]);
    assert_eq!(visited(|it, other| _ = other.body().append(it.next().unwrap().detach().unwrap())), [0, 1, 3]);
    assert_eq!(visited(|it, _| _ = arith::constant(mlirite::Builder::after(it), 9i64)), [0, 1, 2, 3]);
    let lost = || visited(|it, _| [it.next().unwrap(), it].into_iter().for_each(|it| it.erase().unwrap()));
    assert_contains(panic_message(lost), "no longer exists");
}

#[test]
fn dispatch_takes_the_arm_of_the_kind() {
    let context = Context::new();
    context.allow_unregistered_dialects(true);
    let text = r#"%x = "other.addi"() : () -> i32
        %y = arith.muli %x, %x : i32
        %z = arith.addi %x, %y : i32"#;
    let module = Module::parse(&context, text).unwrap();
    let name = |operation: OperationRef| {
        dispatch!(operation {
            sum: AddIOperationRef => sum.rhs().defining_operation().unwrap().name().to_owned(),
            _product: MulIOperationRef => "product".into(),
            _ => "other".into(),
        })
    };
    assert!(module.body().operations().map(name).eq(["other", "product", "arith.muli"]));
}

#[test]
fn an_integer_reads_the_same_each_time() {
    let context = Context::new();
    let [byte, word] = [8, 64].map(|width| IntegerAttribute::new(Type::integer(&context, width), -1).unwrap());
    for _ in 0..2 {
        assert_eq!((byte.value(), byte.unsigned_value()), (Ok(-1), Ok(255)));
        assert_eq!((word.value(), word.unsigned_value()), (Ok(-1), Ok(u64::MAX)));
        assert!(byte.value::<u8>().is_err() && word.unsigned_value::<i64>().is_err());
    }
}

#[test]
fn text_in_an_unknown_dialect_says_how_to_add_one() {
    let context = Context::new();
    for text in ["mine.halt", r#""mine.halt"() : () -> ()"#, "func.func private @f(!mine.thing)"] {
        assert_contains(Module::parse(&context, text).unwrap_err(), "`Context::register`");
    }
    assert!(!Module::parse(&context, "arith.halt").unwrap_err().to_string().contains("register"));
}
