//! Keeps types, attributes, locations and affine expressions shallow enough for MLIR, which recurses over them.

use crate::{Context, Error, Result, ir::NESTING_LIMIT, raw::Part};
use rustc_hash::FxHashMap;

impl Context {
    /// Fails if something is nested too deeply. Making it did not recurse, so it can be checked afterwards.
    pub(crate) fn check_depth(&self, whole: Part) -> Result<()> {
        let memo = self.memo();
        let mut search = Search { depths: &mut memo.depths.borrow_mut(), parts: &mut memo.parts.borrow_mut() };
        search.parts.clear();
        search.depth(whole, NESTING_LIMIT as u16).map(drop).ok_or_else(|| {
            let noun = match whole {
                Part::Attribute(attribute) if attribute.is_location() => "location",
                Part::Attribute(_) => "attribute",
                Part::Expression(_) => "affine expression",
                Part::Type(_) => "type",
            };
            Error::new(format!("the {noun} is nested more deeply than the limit of {NESTING_LIMIT} levels"))
        })
    }
}

struct Search<'a> {
    depths: &'a mut FxHashMap<Part, u16>,
    /// A stack of the parts that are still to be measured.
    parts: &'a mut Vec<Part>,
}

impl Search<'_> {
    /// Returns the number of levels below something, unless they are more than there is room for.
    fn depth(&mut self, whole: Part, room: u16) -> Option<u16> {
        if let Some(&known) = self.depths.get(&whole) {
            return (known <= room).then_some(known);
        }
        let start = self.parts.len();
        self.push_parts(whole);
        if self.parts.len() == start {
            return Some(0);
        }
        // Only a named type can hold itself, and MLIR stops when it meets that again.
        let may_be_cyclic = matches!(whole, Part::Type(r#type) if !r#type.kind_name().starts_with(b"builtin."));
        if may_be_cyclic {
            self.depths.insert(whole, 0);
        }
        let (count, mut depth) = (self.parts.len() - start, Some(0));
        while self.parts.len() > start
            && let (Some(deepest), Some(part)) = (depth, self.parts.pop())
        {
            depth = room.checked_sub(1).and_then(|room| self.depth(part, room)).map(|below| deepest.max(below + 1));
        }
        match depth {
            // Measuring a small one again is quicker than keeping an entry for it.
            Some(1) if count <= 2 && !may_be_cyclic => None,
            Some(depth) => self.depths.insert(whole, depth),
            None => self.depths.remove(&whole),
        };
        depth
    }

    fn push_parts(&mut self, whole: Part) {
        whole.append_parts(self.parts);
        // MLIR's own walk leaves these out, but its printer does not.
        if let Part::Attribute(attribute) = whole {
            if attribute.is_distinct() {
                self.parts.push(Part::Attribute(attribute.distinct_referenced()));
            } else if attribute.is_dense() || attribute.is_string() {
                self.parts.extend(Some(attribute.get_type()).filter(|r#type| !r#type.is_none()).map(Part::Type));
            }
        }
    }
}
