pub fn run(_: crate::Sizes) {}
