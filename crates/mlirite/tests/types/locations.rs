//! Locations.

use crate::{is_attribute, refused};
use mlirite::{Context, Result, ir::*};

#[test]
fn each_kind_reads_back() -> Result<()> {
    let context = &Context::new();
    let (place, unknown) = (Location::new(context, "a.toy", 3, 7), Location::unknown(context));
    let (range, note) = (Location::range(context, "a.toy", (3, 7), (u32::MAX, 1)), Attribute::new(context, "note"));
    let file = |end| LocationKind::File { name: "a.toy".into(), start: (3, 7), end };
    for (location, kind) in [
        (unknown, LocationKind::Unknown),
        (place, file((3, 7))),
        (range, file((u32::MAX, 1))),
        (Location::range(context, "a.toy", (3, 7), (3, 9)), file((3, 9))),
        (place.named("x"), LocationKind::Named { name: "x".into(), location: place }),
        (place.called_from(range), LocationKind::CallSite { callee: place, caller: range }),
        (
            Location::fused(context, &[place, unknown, range]),
            LocationKind::Fused { parts: vec![place, range], metadata: None },
        ),
        (place.with_metadata(note), LocationKind::Fused { parts: vec![place], metadata: Some(note) }),
    ] {
        assert_eq!(location.kind(), kind);
        assert_eq!(Location::parse(context, &location.to_string())?, location);
        assert_eq!(Attribute::from(location).cast(), Some(location));
    }
    is_attribute(Location::fused(context, &[]), "loc(unknown)");
    refused(Location::parse(context, "1"), "not a location");
    Ok(())
}
