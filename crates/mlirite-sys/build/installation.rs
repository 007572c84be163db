//! Locates the MLIR installation.

use crate::Result;
use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

const MAJOR_VERSION: &str = "22";
const PREFIX_VARIABLE: &str = "MLIRITE_PREFIX";

/// An installation of MLIR that has the right version and all the parts we need.
pub struct Installation {
    config: PathBuf,
    pub include: PathBuf,
    pub library: PathBuf,
    pub tablegen: PathBuf,
}

impl Installation {
    /// Takes the first usable candidate, or says what was wrong with each.
    pub fn find() -> Result<Self> {
        println!("cargo::rerun-if-env-changed={PREFIX_VARIABLE}");
        let candidates = match env::var_os(PREFIX_VARIABLE).filter(|prefix| !prefix.is_empty()) {
            Some(prefix) => vec![Path::new(&prefix).join("bin/llvm-config")],
            None => vec![format!("llvm-config-{MAJOR_VERSION}").into(), "llvm-config".into()],
        };
        let mut findings = Vec::new();
        for config in candidates {
            match Self::inspect(&config) {
                Ok(installation) => return Ok(installation),
                Err(finding) => findings.push(format!("`{}` {finding}", config.display())),
            }
        }
        Err(format!(
            "mlirite needs MLIR {MAJOR_VERSION}, but {}. On Debian or Ubuntu, run `apt-get install \
             libmlir-{MAJOR_VERSION}-dev llvm-{MAJOR_VERSION}-dev libzstd-dev zlib1g-dev`. For another installation, set \
             {PREFIX_VARIABLE} to the directory that holds its `bin/llvm-config`.",
            findings.join(", and ")
        )
        .into())
    }

    fn inspect(config: &Path) -> Result<Self> {
        let version = query(config, &["--version"])?;
        if version.split('.').next() != Some(MAJOR_VERSION) {
            return Err(format!("is LLVM {version}").into());
        }
        let directory = |flag| query(config, &[flag]).map(PathBuf::from);
        let installation = Self {
            config: config.into(),
            include: directory("--includedir")?,
            library: directory("--libdir")?,
            tablegen: directory("--bindir")?.join("llvm-tblgen"),
        };
        for part in [
            &installation.include.join("mlir-c/IR.h"),
            &installation.library.join("libMLIRCAPIIR.a"),
            &installation.library.join("libLLVMSupport.a"),
            &installation.tablegen,
        ] {
            if !part.exists() {
                return Err(format!("is LLVM {version} without {}", part.display()).into());
            }
            println!("cargo::rerun-if-changed={}", part.display());
        }
        Ok(installation)
    }

    /// Runs `llvm-config`.
    pub fn query(&self, arguments: &[&str]) -> Result<String> {
        query(&self.config, arguments)
    }
}

fn query(config: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new(config).args(arguments).output().map_err(|error| format!("cannot be run ({error})"))?;
    if !output.status.success() {
        return Err(format!("failed: {}", String::from_utf8_lossy(&output.stderr).trim()).into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().into())
}
