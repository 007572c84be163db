//! Keeps types, attributes, locations and affine expressions shallow enough for MLIR, which recurses over them.

use crate::{Context, Error, Result, ir::NESTING_LIMIT, raw::Part};
use rustc_hash::FxHashMap;

/// The most operators and operands in an affine expression. MLIR visits a shared part once for each use, so without this
/// a few dozen steps that each use the last one twice would never finish.
const EXPRESSION_LIMIT: u32 = 1 << 20;

/// The extent of something, as a tree.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// The number of levels below it.
    depth: u16,
    size: u32,
}

impl Extent {
    const LEAF: Self = Self { depth: 0, size: 1 };

    fn holding(self, part: Self) -> Self {
        Self { depth: self.depth.max(part.depth + 1), size: self.size.saturating_add(part.size) }
    }
}

impl Context {
    /// Fails if something is nested too deeply. Making it did not recurse, so it can be checked afterwards.
    pub(crate) fn check_depth(&self, whole: Part) -> Result<()> {
        let memo = self.memo();
        let mut search = Search { extents: &mut memo.extents.borrow_mut(), parts: &mut memo.parts.borrow_mut() };
        search.parts.clear();
        let noun = match (search.extent(whole, NESTING_LIMIT as u16), whole) {
            (Some(extent), Part::Expression(_)) if extent.size > EXPRESSION_LIMIT => {
                return Err(Error::new(format!(
                    "the affine expression is longer than the limit of {EXPRESSION_LIMIT} parts"
                )));
            }
            (Some(_), _) => return Ok(()),
            (None, Part::Attribute(attribute)) if attribute.is_location() => "location",
            (None, Part::Attribute(_)) => "attribute",
            (None, Part::Expression(_)) => "affine expression",
            (None, Part::Type(_)) => "type",
        };
        Err(Error::new(format!("the {noun} is nested more deeply than the limit of {NESTING_LIMIT} levels")))
    }
}

struct Search<'a> {
    extents: &'a mut FxHashMap<Part, Extent>,
    /// A stack of the parts that are still to be measured.
    parts: &'a mut Vec<Part>,
}

impl Search<'_> {
    /// Measures something, unless it has more levels than there is room for.
    fn extent(&mut self, whole: Part, room: u16) -> Option<Extent> {
        if let Some(&known) = self.extents.get(&whole) {
            return (known.depth <= room).then_some(known);
        }
        let start = self.parts.len();
        self.push_parts(whole);
        if self.parts.len() == start {
            return Some(Extent::LEAF);
        }
        // Only a dialect's named type can hold itself, and MLIR stops when it meets that again.
        let may_be_cyclic = matches!(whole, Part::Type(r#type) if !r#type.kind_name().starts_with(b"builtin."));
        if may_be_cyclic {
            self.extents.insert(whole, Extent::LEAF);
        }
        let mut extent = Some(Extent::LEAF);
        while self.parts.len() > start
            && let (Some(so_far), Some(part)) = (extent, self.parts.pop())
        {
            extent = room.checked_sub(1).and_then(|room| self.extent(part, room)).map(|part| so_far.holding(part));
        }
        match extent {
            // Measuring a small one again is quicker than keeping an entry for it.
            Some(Extent { size: ..=4, .. }) if !may_be_cyclic => None,
            Some(extent) => self.extents.insert(whole, extent),
            None => self.extents.remove(&whole),
        };
        extent
    }

    fn push_parts(&mut self, whole: Part) {
        whole.append_parts(self.parts);
        // MLIR's own walk leaves these out, but its printer does not.
        if let Part::Attribute(attribute) = whole {
            if attribute.is_dense() || attribute.is_string() {
                self.parts.extend(Some(attribute.get_type()).filter(|r#type| !r#type.is_none()).map(Part::Type));
            } else if attribute.is_distinct() {
                self.parts.push(Part::Attribute(attribute.distinct_referenced()));
            }
        }
    }
}
