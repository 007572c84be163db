//! The processor that code is generated for.

use crate::{Error, Result, raw::llvm};
use std::{fs, sync::OnceLock};

/// The data caches of a typical processor, by level, for when the real ones are unknown.
const TYPICAL_CACHES: [usize; 3] = [32 << 10, 512 << 10, 8 << 20];

/// A triple, a processor and its features, with what a [`Lowering`](super::Lowering) needs to know of them.
///
/// ```
/// # use mlirite::execution::Target;
/// let host = Target::host();
/// assert!(host.vector_bits() >= 64 && host.cache_bytes(1) < host.cache_bytes(2));
/// assert!(Target::new("", "no-such-cpu", "").is_err());
/// ```
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Target {
    triple: String,
    cpu: String,
    features: String,
    /// Those that are on, with all that the processor and other features imply.
    enabled_features: Vec<String>,
    caches: [usize; 3],
}

impl Target {
    /// Returns the processor that this process runs on, with all its features.
    pub fn host() -> Self {
        static HOST: OnceLock<Target> = OnceLock::new();
        HOST.get_or_init(|| Self::new("", "native", "").expect("LLVM has a back end for the host")).clone()
    }

    /// Names a target as `llc` does, such as `("aarch64-linux-gnu", "neoverse-n1", "+sve,-crc")`.
    ///
    /// An empty triple is the host's. An empty processor is the triple's baseline, and `native` is the host's.
    /// Architectures other than the host's need the feature `all-targets`.
    pub fn new(triple: &str, cpu: &str, features: &str) -> Result<Self> {
        let triple = llvm::normalize_triple(&if triple.is_empty() { llvm::host_triple() } else { triple.into() })?;
        let backend = find_backend(&triple)?;
        let known = backend.features("", "")?;
        let is_known = |feature: &&str| {
            feature.strip_prefix(['+', '-']).is_some_and(|name| known.iter().any(|(known, _)| known == name))
        };
        let chosen = features.split(',').map(str::trim).filter(|feature| !feature.is_empty());
        if let Some(unknown) = chosen.clone().find(|feature| !is_known(feature)) {
            return Err(Error::new(format!("`{unknown}` is not `+` or `-` and a feature of `{triple}`")));
        }

        let is_native = cpu == "native";
        let (cpu, native_features) = if is_native { llvm::host_processor() } else { (cpu.into(), String::new()) };
        let features = native_features.split(',').filter(is_known).chain(chosen).collect::<Vec<_>>().join(",");
        let unknown_processor = || Error::new(format!("`{cpu}` is not a processor of `{triple}`"));
        if !cpu.is_empty() && !backend.has_processor(&cpu) {
            return Err(unknown_processor());
        }
        let enabled = backend.features(&cpu, &features)?.into_iter().filter_map(|(name, is_on)| is_on.then_some(name));
        let enabled_features: Vec<_> = enabled.collect();
        // The back end also lists 32-bit processors, and ends the process when given one.
        if triple.starts_with("x86_64") && !enabled_features.iter().any(|name| name == "64bit") {
            return Err(unknown_processor());
        }
        let caches = if is_native { host_caches() } else { TYPICAL_CACHES };
        Ok(Self { triple, cpu, features, enabled_features, caches })
    }

    /// Returns the triple, in LLVM's normal form.
    pub fn triple(&self) -> &str {
        &self.triple
    }

    /// Returns the processor's name, which is empty for the baseline.
    pub fn cpu(&self) -> &str {
        &self.cpu
    }

    /// Tells whether a feature is on, by its name in LLVM, such as `avx2` or `neon`.
    pub fn has_feature(&self, name: &str) -> bool {
        self.enabled_features.iter().any(|feature| feature == name)
    }

    /// Tells whether one instruction can multiply and add.
    pub fn has_fused_multiply_add(&self) -> bool {
        !self.is_x86() || self.has_feature("fma")
    }

    /// Returns the width of the widest vector register of fixed size.
    pub fn vector_bits(&self) -> usize {
        [(if cfg!(mlir = "21") { "evex512" } else { "avx512f" }, 512), ("avx", 256)]
            .into_iter()
            .find(|(name, _)| self.has_feature(name))
            .map_or(128, |found| found.1)
    }

    /// Returns the number of vector registers.
    pub fn vector_registers(&self) -> usize {
        if self.is_x86() && !self.has_feature("avx512f") { 16 } else { 32 }
    }

    /// Returns the size of the data cache at level 1, 2 or 3. It is a typical size for a processor other than the host's.
    #[track_caller]
    pub fn cache_bytes(&self, level: usize) -> usize {
        assert!((1..=3).contains(&level), "caches have the levels 1 to 3, not {level}");
        self.caches[level - 1]
    }

    fn is_x86(&self) -> bool {
        self.has_feature("x87")
    }

    /// Tells whether the host's linker and loader take this target's objects.
    pub(super) fn is_host_system(&self) -> bool {
        const VENDOR: usize = 1;
        let system = |triple: &str| {
            let parts = triple.split('-').enumerate();
            parts.filter(|(index, _)| *index != VENDOR).map(|(_, part)| part.to_owned()).collect::<Vec<_>>()
        };
        system(&self.triple) == system(&Self::host().triple)
    }

    /// Fails unless this process can run the target's code.
    pub(super) fn check_runnable(&self) -> Result<()> {
        let host = Self::host();
        let mut absent = host.features.split(',').filter_map(|feature| feature.strip_prefix('-'));
        let name = match absent.find(|name| self.has_feature(name) && !host.has_feature(name)) {
            _ if !self.is_host_system() => &self.triple,
            Some(feature) => feature,
            None => return Ok(()),
        };
        Err(Error::new(format!("code for `{name}` cannot run in this process")))
    }

    pub(super) fn machine(&self, level: u8) -> Result<llvm::Machine> {
        find_backend(&self.triple)?.machine(&self.cpu, &self.features, level)
    }
}

fn find_backend(triple: &str) -> Result<llvm::Backend> {
    llvm::Backend::find(triple).ok_or_else(|| {
        let hint =
            if cfg!(feature = "all-targets") { "" } else { "; the feature `all-targets` links more than the host's" };
        Error::new(format!("there is no back end for the target `{triple}`{hint}"))
    })
}

fn host_caches() -> [usize; 3] {
    let mut sizes = TYPICAL_CACHES;
    for index in 0.. {
        let read = |name| fs::read_to_string(format!("/sys/devices/system/cpu/cpu0/cache/index{index}/{name}")).ok();
        let number = |name| read(name)?.trim().trim_end_matches('K').parse::<usize>().ok();
        let (Some(kind), Some(level), Some(kibibytes)) = (read("type"), number("level"), number("size")) else { break };
        if kind.trim() != "Instruction" && (1..=3).contains(&level) && kibibytes > 0 {
            sizes[level - 1] = kibibytes << 10;
        }
    }
    sizes
}
