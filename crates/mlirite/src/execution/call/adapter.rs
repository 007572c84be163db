//! LLVM IR that moves values between a frame and the platform's calling convention.

use crate::execution::signature::Signature;

/// Writes `@adapter(ptr %function, ptr %frame)`, which calls a function of a signature.
///
/// `volatile` keeps LLVM from merging fields into wide loads, which would stall on the narrow stores just before them.
pub fn thunk(signature: &Signature) -> String {
    let (types, result) = (signature.native_parameters(), signature.native_result());
    let (frame, arguments) = (structure(&types), named(&types));
    let loads: String =
        (0..types.len()).map(|index| format!("%a{index} = extractvalue {frame} %all, {index}\n")).collect();
    let call = match result.as_str() {
        "void" => format!("call void %function({arguments})"),
        _ => format!("%result = call {result} %function({arguments})\nstore volatile {result} %result, ptr %frame"),
    };
    format!(
        "define void @adapter(ptr %function, ptr %frame) {{\n%all = load volatile {frame}, ptr %frame\n{loads}{call}\nret void\n}}\n"
    )
}

/// Writes `@"adapter.NUMBER"`, a function of a signature that calls `dispatch(data, frame)` at those addresses.
pub fn host_stub(number: usize, signature: &Signature, dispatch: usize, data: usize) -> String {
    let (types, result) = (signature.native_parameters(), signature.native_result());
    let (frame, parameters, bytes) = (structure(&types), named(&types), signature.frame_bytes());
    let store = |(index, r#type)| {
        format!(
            "%p{index} = getelementptr {frame}, ptr %frame, i32 0, i32 {index}\nstore {type} %a{index}, ptr %p{index}\n"
        )
    };
    let stores: String = types.iter().enumerate().map(store).collect();
    let end = match result.as_str() {
        "void" => "ret void".into(),
        _ => format!("%result = load {result}, ptr %frame\nret {result} %result"),
    };
    format!(
        "define {result} @adapter.{number}({parameters}) {{\n%frame = alloca [{bytes} x i8], align 16\n{stores}\
         call void inttoptr (i64 {dispatch} to ptr)(ptr inttoptr (i64 {data} to ptr), ptr %frame)\n{end}\n}}\n"
    )
}

fn structure(types: &[String]) -> String {
    format!("{{ {} }}", types.join(", "))
}

fn named(types: &[String]) -> String {
    types.iter().enumerate().map(|(index, r#type)| format!("{type} %a{index}")).collect::<Vec<_>>().join(", ")
}
