//! The types and attributes of dialects that have constructors.

use super::{format, writer::Writer};
use mlirite::{
    dialect::sparse_tensor::{Encoding, Level, LevelFormat},
    ir::{Attribute, Type},
};

impl<'c> Writer<'c> {
    pub fn dialect_type(&mut self, _: Type<'c>) -> Option<String> {
        None
    }

    pub fn dialect_attribute(&mut self, value: Attribute<'c>, _: &str) -> Option<String> {
        self.encoding(value.cast()?)
    }

    /// Writes a sparse encoding that is all said by its map, its levels and its widths.
    fn encoding(&mut self, encoding: Encoding<'c>) -> Option<String> {
        let (context, map, levels) = (self.context, encoding.map(), encoding.levels());
        let widths = (encoding.position_width(), encoding.coordinate_width());
        let narrow = Encoding::mapped(map, &levels).ok()?;
        narrow.with_widths(widths.0, widths.1).ok().filter(|&built| built == encoding)?;
        let named =
            [("vector", Encoding::vector(context)), ("csr", Encoding::csr(context)), ("csc", Encoding::csc(context))];
        let name = named.into_iter().find(|&(_, other)| other == narrow).map(|(name, _)| name);
        Some(self.constant(*encoding, name.filter(|&name| name != "vector").unwrap_or("encoding"), |writer| {
            let module = writer.dialect("sparse_tensor");
            let levels = format::array(levels.iter().map(|&level| write_level(&module, level)));
            let call = match name {
                Some(name) => format!("{name}(context)"),
                None if map.is_identity() && map.symbol_count() == 0 => format!("new(context, &{levels})?"),
                None => format!("mapped({}, &{levels})?", writer.map(map)),
            };
            let widths = if widths == (0, 0) { String::new() } else { format!(".with_widths{widths:?}?") };
            format!("*{module}::Encoding::{call}{widths}")
        }))
    }
}

fn write_level(module: &str, level: Level) -> String {
    let start = match level.format {
        LevelFormat::Dense => "DENSE".into(),
        LevelFormat::Compressed => "COMPRESSED".into(),
        LevelFormat::Singleton => "SINGLETON".into(),
        format => format!("new({module}::LevelFormat::{format:?})"),
    };
    let properties =
        [(!level.is_unique, ".non_unique()"), (!level.is_ordered, ".non_ordered()"), (level.is_soa, ".soa()")];
    let properties: String = properties.into_iter().filter_map(|(has, call)| has.then_some(call)).collect();
    format!("{module}::Level::{start}{properties}")
}
