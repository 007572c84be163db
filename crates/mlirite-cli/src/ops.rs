//! `mlirite ops`.

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> crate::Result<()> {
    Err(mlirite::Error::new("`ops` is not built yet"))
}
