//! Reads a file as editors save it.

use crate::{Context, Error, Position, Result, ir::Module};
use encoding_rs::{DecoderResult, Encoding, UTF_8};
use std::{
    fs,
    io::{self, Read},
    path::Path,
    sync::{Mutex, PoisonError},
};

/// The name and text of each input that cannot be read again, such as a pipe, for excerpts in diagnostics.
static STREAMS: Mutex<Vec<(String, String)>> = Mutex::new(Vec::new());

/// The contents of a file, or of standard input.
#[derive(Debug)]
pub struct Input {
    /// The name that diagnostics give it.
    pub name: String,
    /// Its text, with no byte-order mark and with `\n` for each line end. That of bytecode is empty.
    pub text: String,
    pub(super) bytecode: Option<Vec<u8>>,
    pub(super) is_trusted: bool,
}

impl Input {
    /// Reads UTF-8, UTF-16 that has a byte-order mark, or bytecode. The path `-` is standard input.
    pub fn read(path: &Path) -> Result<Self> {
        let is_standard = path == Path::new("-");
        let name = if is_standard { "<stdin>".into() } else { path.display().to_string() };
        let mut bytes = Vec::new();
        let outcome = if is_standard {
            io::stdin().read_to_end(&mut bytes)
        } else {
            fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
        };
        outcome.map_err(|error| Error::new(format!("cannot read `{name}`: {error}")))?;
        if Module::is_bytecode(&bytes) {
            return Ok(Self { name, text: String::new(), bytecode: Some(bytes), is_trusted: false });
        }
        let text = decode(bytes, &name)?;
        if is_standard || !path.is_file() {
            STREAMS.lock().unwrap_or_else(PoisonError::into_inner).push((name.clone(), text.clone()));
        }
        Ok(Self { name, text, bytecode: None, is_trusted: false })
    }

    /// Returns how many bytes it has, if it is bytecode.
    pub fn bytecode_size(&self) -> Option<usize> {
        self.bytecode.as_ref().map(Vec::len)
    }

    /// Parses and verifies it. Bytecode is refused without [`trust`](Self::trust).
    pub fn parse<'c>(&self, context: &'c Context) -> Result<Module<'c>> {
        match &self.bytecode {
            None => Module::read_text(context, &self.text, &self.name),
            Some(bytecode) if self.is_trusted => Module::read(context, bytecode, &self.name),
            Some(_) => Err(Error::new(format!(
                "`{}` is bytecode, which cannot be checked, so reading it needs the unsafe `trust`",
                self.name
            ))),
        }
    }
}

/// Returns the text of the file that a diagnostic names, if it is to be had.
pub(super) fn recall(name: &str) -> Option<String> {
    let streams = STREAMS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, text)) = streams.iter().rfind(|(other, _)| other == name) {
        return Some(text.clone());
    }
    // A location can name anything, and a device or a pipe may never end.
    decode(Path::new(name).is_file().then(|| fs::read(name))?.ok()?, name).ok()
}

fn decode(bytes: Vec<u8>, name: &str) -> Result<String> {
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or(0));
    let (outcome, _) = decoder.decode_to_string_without_replacement(&bytes[mark..], &mut text, true);
    if outcome != DecoderResult::InputEmpty {
        let number = |count: usize| u32::try_from(count + 1).unwrap_or(u32::MAX);
        let (line, column) = (text.matches('\n').count(), text.rsplit('\n').next().map_or(0, str::len));
        let position = Position { file: name.into(), line: number(line), column: number(column) };
        return Err(Error::at(Some(position), format!("these bytes are not valid {}", encoding.name())));
    }
    // In UTF-16 every other byte of ASCII is zero, and MLIR would take those for spaces.
    if mark == 0 && bytes.len() >= 4 && (0..2).any(|start| bytes[start..4].iter().step_by(2).all(|&byte| byte == 0)) {
        return Err(Error::new(format!("`{name}` looks like UTF-16 with no byte-order mark; save it as UTF-8")));
    }
    // MLIR counts lines by `\n` alone. A `\r` can be part of a string, so it ends lines only where nothing else does.
    let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
    Ok(if text.contains('\r') { text.replace(line_end, "\n") } else { text })
}
