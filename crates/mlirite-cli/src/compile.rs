//! `mlirite compile`.

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> crate::Result<()> {
    Err(mlirite::Error::new("`compile` is not built yet"))
}
