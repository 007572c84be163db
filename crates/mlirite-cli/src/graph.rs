//! `mlirite graph`: data flow and control flow as Graphviz.

use mlirite::{
    Context, Error,
    driver::write_output,
    ir::{BlockRef, DictionaryAttribute, OperationRef, Value, Walk},
};
use std::{collections::HashMap, path::PathBuf};

/// How many characters of one line of a label are shown.
const WIDTH: usize = 48;

const EXAMPLES: &str = "\
Examples:
  mlirite graph input.mlir | dot -Tsvg -o input.svg
  mlirite graph input.mlir --function main --only control -o main.dot";

/// Draws functions' data flow and control flow, for Graphviz.
///
/// Each block is a frame around its operations. Thin arrows lead from values to their users, and thick blue ones from
/// branches to their targets. Dashed blue ones lead from an operation into its regions.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The file to read; `-` is standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// The file to write; `-` is standard output
    #[arg(short, long, default_value = "-", value_name = "FILE")]
    output: PathBuf,
    /// Draws only the function of this name
    #[arg(short, long, value_name = "NAME")]
    function: Option<String>,
    /// Draws only one kind of flow
    #[arg(long, value_name = "FLOW")]
    only: Option<Flow>,
    /// Accepts operations, types and attributes of unknown dialects
    #[arg(long)]
    allow_unregistered_dialect: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Flow {
    /// From each value to its users
    Data,
    /// From each operation to the next, and from each branch to its targets
    Control,
}

pub fn run(arguments: Arguments) -> crate::Result<()> {
    let context = Context::new();
    context.allow_unregistered_dialects(arguments.allow_unregistered_dialect);
    let module = crate::input::load(&arguments.input, &context)?;
    crate::stage("drawing the graph");
    let roots = match &arguments.function {
        Some(name) => find(*module, name.strip_prefix('@').unwrap_or(name))?,
        None => module.body().operations().collect(),
    };
    let mut graph = Graph { only: arguments.only, ..Graph::default() };
    roots.into_iter().for_each(|root| graph.operation(root, 1));
    write_output(&arguments.output, graph.finish().as_bytes())
}

/// Finds the operations with a body and a symbol's name, at any depth.
fn find<'c>(module: OperationRef<'c>, name: &str) -> crate::Result<Vec<OperationRef<'c>>> {
    let (mut found, mut others) = (Vec::new(), Vec::new());
    module.walk(|operation| {
        match symbol(operation).filter(|_| operation.regions().any(|region| !region.is_empty())) {
            Some(symbol) if symbol == name => {
                found.push(operation);
                return Walk::Skip;
            }
            symbol => others.extend(symbol),
        }
        Walk::Continue
    });
    if found.is_empty() {
        let others = if others.is_empty() { "none".into() } else { shorten(&others.join(", "), 10 * WIDTH) };
        return Err(Error::new(format!("the input defines no function `{name}`; it defines {others}")));
    }
    Ok(found)
}

fn symbol(operation: OperationRef<'_>) -> Option<String> {
    operation.symbol_name().map(|name| String::from_utf8_lossy(name.as_bytes()).into())
}

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
enum Node<'c> {
    Operation(OperationRef<'c>),
    Argument(Value<'c>),
    /// The start of a block.
    Block(BlockRef<'c>),
}

#[derive(Default)]
struct Graph<'c> {
    only: Option<Flow>,
    numbers: HashMap<Node<'c>, usize>,
    nodes: String,
    /// These come last, since Graphviz puts a node in the frame that first mentions it.
    edges: Vec<(Node<'c>, Node<'c>, String)>,
}

impl<'c> Graph<'c> {
    fn operation(&mut self, operation: OperationRef<'c>, depth: usize) {
        let node = Node::Operation(operation);
        let style = if operation.is_terminator() { ", fillcolor=\"#dbe9f6\"" } else { "" };
        self.node(node, depth, &describe(operation), style);
        if self.only != Some(Flow::Control) {
            let is_numbered = operation.operands().len() > 1;
            for (index, operand) in operation.operands().enumerate() {
                let source = operand.defining_operation();
                let has_choice = source.is_some_and(|source| source.results().len() > 1);
                let result = if has_choice { format!(" #{}", operand.index()) } else { String::new() };
                let place = if is_numbered { format!(" {index}") } else { String::new() };
                let source = source.map_or(Node::Argument(operand), Node::Operation);
                self.edges.push((source, node, format!("taillabel=\"{result}\", label=\"{place}\"")));
            }
        }
        let successors = operation.successors();
        for (index, &successor) in successors.iter().enumerate() {
            let label = if successors.len() > 1 { format!(", label=\" {index}\"") } else { String::new() };
            self.control(node, Node::Block(successor), &format!("penwidth=2{label}"));
        }
        for region in operation.regions() {
            if let Some(entry) = region.entry() {
                self.control(node, Node::Block(entry), "style=dashed");
            }
            region.blocks().enumerate().for_each(|(index, block)| self.block(block, index, depth));
        }
    }

    fn block(&mut self, block: BlockRef<'c>, index: usize, depth: usize) {
        let (indent, mut previous) = ("  ".repeat(depth), Node::Block(block));
        self.nodes += &format!("{indent}subgraph cluster_{} {{\n", self.numbers.len());
        self.node(previous, depth + 1, &[format!("^bb{index}")], ", shape=plaintext, style=\"\"");
        for argument in block.arguments().filter(|_| self.only != Some(Flow::Control)).collect::<Vec<_>>() {
            let label = format!("argument {}: {}", argument.index(), argument.r#type());
            self.node(Node::Argument(argument), depth + 1, &[label], ", shape=ellipse");
            self.edges.push((previous, Node::Argument(argument), "style=invis".into()));
        }
        for operation in block.operations() {
            self.operation(operation, depth + 1);
            let node = Node::Operation(operation);
            // Order within a block would hide the data flow, so it only places the first operation below the label.
            if self.only == Some(Flow::Control) {
                self.control(previous, node, "penwidth=1");
            } else if previous == Node::Block(block) {
                self.edges.push((previous, node, "style=invis".into()));
            }
            previous = node;
        }
        self.nodes += &format!("{indent}}}\n");
    }

    fn control(&mut self, from: Node<'c>, to: Node<'c>, style: &str) {
        if self.only != Some(Flow::Data) {
            self.edges.push((from, to, format!("color=\"#1f5fa8\", {style}")));
        }
    }

    fn node(&mut self, node: Node<'c>, depth: usize, lines: &[String], style: &str) {
        let number = self.numbers.len();
        self.numbers.insert(node, number);
        let lines: Vec<_> = lines.iter().map(|line| escape(&shorten(line, WIDTH))).collect();
        self.nodes += &format!("{}n{number} [label=\"{}\"{style}];\n", "  ".repeat(depth), lines.join("\\n"));
    }

    fn finish(self) -> String {
        // A function that is not isolated may use a value that is not drawn.
        let edge = |(from, to, style): &(_, _, String)| {
            Some(format!("  n{} -> n{} [{style}];\n", self.numbers.get(from)?, self.numbers.get(to)?))
        };
        format!(
            "digraph {{\n  graph [style=rounded, color=gray];\n  \
             node [shape=box, style=filled, fillcolor=white, fontname=monospace, fontsize=11];\n  \
             edge [fontname=monospace, fontsize=9];\n{}{}}}\n",
            self.nodes,
            self.edges.iter().filter_map(edge).collect::<String>()
        )
    }
}

/// Returns the lines of an operation's label: its name, its attributes and the types of its results.
fn describe(operation: OperationRef<'_>) -> Vec<String> {
    let name = operation.name();
    let mut lines = vec![symbol(operation).map_or(name.into(), |symbol| format!("{name} @{symbol}"))];
    let properties = operation.properties().and_then(|properties| properties.cast::<DictionaryAttribute>());
    let attributes = properties.into_iter().chain([operation.discardable_attributes()]).flat_map(|all| all.iter());
    let attributes = attributes.map(|(name, value)| (String::from_utf8_lossy(name.as_bytes()), value));
    let shown = attributes.filter(|(name, _)| name != "sym_name" && !name.ends_with("SegmentSizes"));
    lines.extend(shown.map(|(name, value)| format!("{name} = {value}")).filter(|line| !line.ends_with("<none>")));
    lines.extend(operation.results().map(|result| format!("-> {}", result.r#type())));
    lines
}

fn shorten(text: &str, width: usize) -> String {
    text.char_indices().nth(width).map_or_else(|| text.into(), |(length, _)| format!("{}…", &text[..length]))
}

/// Keeps text from ending a label, or from being read as one of Graphviz's escapes or entities.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
}
