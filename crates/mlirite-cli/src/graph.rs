//! `mlirite graph`.

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> crate::Result<()> {
    Err(mlirite::Error::new("`graph` is not built yet"))
}
