//! Locations, which MLIR stores as attributes.

use crate::raw::{Attribute, Context, Identifier, Location};

impl Attribute {
    forward! {
        fn is_location(self) -> bool = mlirAttributeIsALocation(self);
        fn as_location(self) -> Location = mlirLocationFromAttribute(self);
    }
}

impl Location {
    forward! {
        fn as_attribute(self) -> Attribute = mlirLocationGetAttribute(self);

        fn is_file(self) -> bool = mlirLocationIsAFileLineColRange(self);
        /// In these two, the file must be a string.
        fn in_file(file: Attribute, line: u32, column: u32) -> Self = mliriteLocationFileGet(file, line, column);
        fn in_line(file: Attribute, start: (u32, u32), end: u32) -> Self = mliriteLocationLineGet(file, start.0, start.1, end);
        fn range(context: Context, file: &str, start: (u32, u32), end: (u32, u32)) -> Self =
            mlirLocationFileLineColRangeGet(context, file, start.0, start.1, end.0, end.1);
        fn file_name(self) -> Identifier = mlirLocationFileLineColRangeGetFilename(self);
        fn file_start_line(self) -> i32 = mlirLocationFileLineColRangeGetStartLine(self);
        fn file_start_column(self) -> i32 = mlirLocationFileLineColRangeGetStartColumn(self);
        fn file_end_line(self) -> i32 = mlirLocationFileLineColRangeGetEndLine(self);
        fn file_end_column(self) -> i32 = mlirLocationFileLineColRangeGetEndColumn(self);

        fn is_name(self) -> bool = mlirLocationIsAName(self);
        /// The name must be a string.
        fn with_name(self, name: Attribute) -> Self = mliriteLocationNameGet(name, self);
        fn name_text(self) -> Identifier = mlirLocationNameGetName(self);
        fn name_child(self) -> Self = mlirLocationNameGetChildLoc(self);

        fn is_call_site(self) -> bool = mlirLocationIsACallSite(self);
        fn call_site_callee(self) -> Self = mlirLocationCallSiteGetCallee(self);
        fn call_site_caller(self) -> Self = mlirLocationCallSiteGetCaller(self);

        fn is_fused(self) -> bool = mlirLocationIsAFused(self);
        fn fused_count(self) -> usize = mlirLocationFusedGetNumLocations(self);
        fn fused_metadata(self) -> Option<Attribute> = mlirLocationFusedGetMetadata(self);
    }

    pub fn fused_parts(self) -> Vec<Self> {
        let mut parts = vec![self; self.fused_count()];
        // SAFETY: the list has room for the parts, and none of them is null.
        unsafe { mlirite_sys::mlirLocationFusedGetLocations(self.c(), parts.as_mut_ptr().cast()) };
        parts
    }
}
