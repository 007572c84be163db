//! Calls whose types are known only at run time.

use super::{
    AnyBuffer, Entry, Fit, Frame,
    dense::{Access, Strided},
    function::Passage,
};
use crate::{
    Error, Result,
    execution::signature::{Kind, Signature, Slot},
};
use std::{fmt, ptr};

/// A compiled function of scalars and dense arrays, whose arguments are checked at each call.
///
/// ```
/// # #[cfg(feature = "func")] {
/// # use mlirite::{Context, execution::{AnyBuffer, Compiler, ElementType}, ir::Module};
/// # let context = Context::new();
/// let module = Module::parse(&context, "func.func @same(%x: i16) -> i16 { return %x : i16 }")?;
/// let engine = Compiler::new().jit(&module)?;
/// let seven = AnyBuffer::new(ElementType::I16, &[], &7i16.to_ne_bytes())?;
/// let results = unsafe { engine.dynamic_function("same")?.call(&mut [seven]) }?;
/// assert_eq!(results[0].as_bytes(), 7i16.to_ne_bytes());
/// # }
/// # Ok::<_, mlirite::Error>(())
/// ```
#[derive(Clone)]
pub struct DynamicFunction<'e> {
    entry: Entry<'e>,
    passage: Passage,
}

impl<'e> DynamicFunction<'e> {
    pub(in crate::execution) fn new(entry: Entry<'e>) -> Result<Self> {
        let mut slots = entry.signature.parameters.iter().chain(&entry.signature.results);
        if let Some(slot) = slots.find(|slot| matches!(slot.kind, Kind::Sparse(_))) {
            return Err(Error::new(format!(
                "`{}` has the sparse type `{}`, which needs a typed call",
                entry.name, slot.text
            )));
        }
        Ok(Self { passage: entry.passage()?, entry })
    }

    /// Returns the number of results.
    pub fn result_count(&self) -> usize {
        self.entry.signature.results.len()
    }

    /// Returns the indices of the arguments that a call may write to.
    pub fn written_arguments(&self) -> Vec<usize> {
        let parameters = self.entry.signature.parameters.iter().enumerate();
        parameters.filter_map(|(index, slot)| slot.writer.is_some().then_some(index)).collect()
    }

    /// Calls it.
    ///
    /// # Safety
    ///
    /// As for [`Function::call`](super::Function::call).
    pub unsafe fn call(&self, arguments: &mut [AnyBuffer]) -> Result<Vec<AnyBuffer>> {
        let Signature { parameters, results } = &*self.entry.signature;
        if arguments.len() != parameters.len() {
            let (count, given) = (parameters.len(), arguments.len());
            let plural = if count == 1 { "" } else { "s" };
            return Err(Error::new(format!("`{self:?}` takes {count} argument{plural}, but was given {given}")));
        }
        let write_all = |frame: &mut Frame| {
            let mut pairs = arguments.iter().zip(parameters).enumerate();
            pairs.try_for_each(|(index, (value, slot))| {
                write(value.strided(), slot, frame).map_err(|given| (index, given))
            })
        };
        let read_all = |frame: &mut Frame| results.iter().map(|slot| read(slot, frame)).collect();
        // SAFETY: each value is checked against its slot, and the caller vouches for the program.
        unsafe { self.entry.guard(|| self.entry.call_through(self.passage, write_all, read_all)) }
    }
}

fn write(data: Strided, slot: &Slot, frame: &mut Frame) -> Fit {
    match &slot.kind {
        Kind::Scalar(number) if number.accepts(data.element) && data.shape.is_empty() => {
            let bytes = data.element.bytes();
            // SAFETY: the buffer has one element, and the field has room for it.
            unsafe { ptr::copy_nonoverlapping(data.first, frame.field(bytes, data.element.alignment()), bytes) };
            Ok(())
        }
        Kind::Dense(dense) if dense.number.accepts(data.element) => dense.pass(data, Access::Write, frame),
        _ => Err(data.describe()),
    }
}

fn read(slot: &Slot, frame: &mut Frame) -> AnyBuffer {
    match &slot.kind {
        Kind::Scalar(number) => {
            let element = number.element;
            let first = frame.field(element.bytes(), element.alignment());
            AnyBuffer::copy_of(Strided { first, element, shape: &[], strides: None })
        }
        _ => AnyBuffer::receive(slot.dense().number.element, slot.dense().shape.len(), frame),
    }
}

impl fmt::Debug for DynamicFunction<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.entry.fmt(formatter)
    }
}
