//! `mlirite rustify`.

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> crate::Result<()> {
    Err(mlirite::Error::new("`rustify` is not built yet"))
}
