//! Regions and blocks.

use super::{
    format,
    writer::{Statement, Writer, sequence},
};
use mlirite::{
    Result,
    ir::{BlockRef, OperationRef, RegionRef},
};

/// A closure that is one expression of at most this length needs no braces.
const SHORT_BODY: usize = 24;

impl<'c> Writer<'c> {
    /// Builds a region ahead of its operation, and returns the expression for it.
    pub fn region(&mut self, region: RegionRef<'c>, hint: &str, output: &mut Vec<Statement>) -> Result<String> {
        let Some(entry) = region.entry() else { return Ok(format!("{}::new(context)", self.ir("Region"))) };
        let mark = self.names.enter();
        let expression = if entry.next().is_some() {
            self.graph(region)?
        } else {
            let (types, pattern) =
                (self.type_list(entry.arguments().types()), self.bind_list(entry.arguments(), "arg"));
            format!("b.region({types}, {})", self.closure(&[pattern], entry, None)?)
        };
        self.names.leave(mark);
        let name = self.names.local(hint);
        output.push(Statement::binding(&name, expression));
        Ok(name)
    }

    /// Writes a closure that fills a block. Given the terminator, it returns that one's operands instead of building it.
    pub fn closure(
        &mut self,
        patterns: &[String],
        block: BlockRef<'c>,
        terminator: Option<OperationRef<'c>>,
    ) -> Result<String> {
        let mut statements = Vec::new();
        for operation in block.operations().filter(|&operation| Some(operation) != terminator) {
            self.operation(operation, &mut statements)?;
        }
        let builder = if statements.is_empty() { "_" } else { "b" };
        let returned = terminator.filter(|terminator| !terminator.operands().is_empty());
        let mut tail = returned.map(|terminator| self.value_list(terminator.operands())).unwrap_or_default();
        if let Some(last) = statements.pop_if(|last| last.pattern.as_ref() == Some(&tail)) {
            tail = last.expression;
        }
        let parameters = [&[builder.into()], patterns].concat().join(", ");
        let body = match statements.is_empty() {
            true if tail.is_empty() => "{}".into(),
            true if tail.len() <= SHORT_BODY => tail,
            _ => self.layout.stand_in(&(sequence(&statements) + &tail))?,
        };
        Ok(format!("|{parameters}| {body}"))
    }

    /// Writes a region of several blocks, which all exist before any is filled, so that branches can name them.
    fn graph(&mut self, region: RegionRef<'c>) -> Result<String> {
        let name = self.names.local("region");
        let mut statements = vec![Statement::binding(&name, format!("{}::new(context)", self.ir("Region")))];
        for block in region.blocks() {
            let variable = self.names.local(if block.previous().is_none() { "entry" } else { "block" });
            let types = self.type_list(block.arguments().types());
            statements.push(Statement::binding(&variable, format!("{name}.append(b.new_block({types}))")));
            for argument in block.arguments().filter(|argument| argument.is_used()) {
                let expression = format!("{variable}.argument({})", argument.index());
                statements.push(Statement::binding(&self.bind(argument, "arg"), expression));
            }
            self.blocks.insert(block, variable);
        }
        for block in region.blocks() {
            statements.push(Statement::binding("b", format!("{}.builder()", self.blocks[&block])));
            for operation in block.operations() {
                self.operation(operation, &mut statements)?;
            }
        }
        self.layout.stand_in(&(sequence(&statements) + &name))
    }

    /// Returns the expression for a list of successors.
    pub fn block_list(&self, blocks: Vec<BlockRef<'c>>) -> String {
        format::list(blocks.iter().map(|block| self.blocks[block].clone()))
    }
}
