//! Compiled code, and its form in the cache.

/// The output of code generation, before it is linked.
#[derive(Default)]
pub struct Artifact {
    /// Objects, or one text.
    pub pieces: Vec<Vec<u8>>,
    /// The name and LLVM type of each function that can be called.
    pub exports: Vec<(String, String)>,
    /// The same for each symbol that the code needs.
    pub imports: Vec<(String, String)>,
    /// The numbers of global constructors and destructors.
    pub table_lengths: [usize; 2],
}

impl Artifact {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.table_lengths.iter().flat_map(|length| length.to_le_bytes()).collect();
        let mut write_list = |items: Vec<&[u8]>| {
            bytes.extend(items.len().to_le_bytes());
            for item in items {
                bytes.extend(item.len().to_le_bytes());
                bytes.extend_from_slice(item);
            }
        };
        write_list(self.pieces.iter().map(Vec::as_slice).collect());
        for symbols in [&self.exports, &self.imports] {
            write_list(symbols.iter().flat_map(|(name, r#type)| [name.as_bytes(), r#type.as_bytes()]).collect());
        }
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        Some(Self {
            table_lengths: [reader.number()?, reader.number()?],
            pieces: reader.list()?.into_iter().map(Vec::from).collect(),
            exports: reader.symbols()?,
            imports: reader.symbols()?,
        })
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn number(&mut self) -> Option<usize> {
        Some(usize::from_le_bytes(self.0.split_off(..size_of::<usize>())?.try_into().ok()?))
    }

    fn list(&mut self) -> Option<Vec<&'a [u8]>> {
        (0..self.number()?).map(|_| self.number().and_then(|length| self.0.split_off(..length))).collect()
    }

    fn symbols(&mut self) -> Option<Vec<(String, String)>> {
        let text = |bytes: &[u8]| str::from_utf8(bytes).ok().map(String::from);
        self.list()?.as_chunks().0.iter().map(|[name, r#type]| Some((text(name)?, text(r#type)?))).collect()
    }
}
