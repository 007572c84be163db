//! `mlirite opt`.

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> crate::Result<()> {
    Err(mlirite::Error::new("`opt` is not built yet"))
}
