//! Locates the MLIR installation.

use crate::Result;
use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

/// The major versions that we support, the preferred one first.
pub const VERSIONS: [u32; 2] = [22, 21];
const PREFIX_VARIABLE: &str = "MLIRITE_PREFIX";

/// An installation of MLIR that has a supported version and all the parts we need.
pub struct Installation {
    config: PathBuf,
    pub version: u32,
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
            None => {
                let versioned = VERSIONS.map(|version| format!("llvm-config-{version}").into());
                versioned.into_iter().chain(["llvm-config".into()]).collect()
            }
        };
        let mut findings = Vec::new();
        for config in candidates {
            match Self::inspect(&config) {
                Ok(installation) => return Ok(installation),
                Err(finding) => findings.push(format!("`{}` {finding}", config.display())),
            }
        }
        let [newest, .., oldest] = VERSIONS;
        Err(format!(
            "mlirite needs MLIR {newest} or {oldest}, but {}. On Debian or Ubuntu, run `apt-get install \
             libmlir-{newest}-dev llvm-{newest}-dev libzstd-dev zlib1g-dev`. For another installation, set \
             {PREFIX_VARIABLE} to the directory that holds its `bin/llvm-config`.",
            findings.join(", and ")
        )
        .into())
    }

    fn inspect(config: &Path) -> Result<Self> {
        let release = query(config, &["--version"])?;
        let major = release.split('.').next().and_then(|major| major.parse().ok());
        let version = major.filter(|major| VERSIONS.contains(major)).ok_or(format!("is LLVM {release}"))?;
        let directory = |flag| query(config, &[flag]).map(PathBuf::from);
        let installation = Self {
            config: config.into(),
            version,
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
                return Err(format!("is LLVM {release} without {}", part.display()).into());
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
