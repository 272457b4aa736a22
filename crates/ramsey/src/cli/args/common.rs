//! The flags of every command.

use crate::units::{read_duration, read_size};
use std::time::Duration;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Output and limits")]
pub struct CommonArgs {
    /// Write only JSON to standard output: one object, or one for each line of a file
    #[arg(long, global = true)]
    pub json: bool,
    /// Show no progress
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Threads for each process, up to 1024 [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Memory for each process, such as 500M or 8G [default: nine tenths of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = Size::read)]
    pub memory: Option<Size>,
    /// Stop after this long, such as 30s, 90m, 2h, or as in Slurm 12:00:00 or 1-12:00:00
    #[arg(long, global = true, value_name = "TIME", value_parser = read_duration)]
    pub time_limit: Option<Duration>,
    /// Seed for whatever is random
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
}

/// The value of `--memory`.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub bytes: u64,
    has_unit: bool,
}

impl Size {
    /// A larger bare number, taken as megabytes, is more than any machine has, so it was meant as bytes.
    const MOST_MEGABYTES: u64 = 1 << 24;

    fn read(text: &str) -> Result<Size, String> {
        Ok(Size { bytes: read_size(text)?, has_unit: text.trim().parse::<f64>().is_err() })
    }

    /// To Slurm a bare number is megabytes.
    pub fn warning(self) -> Option<String> {
        let bytes = self.bytes;
        (!self.has_unit && bytes < Size::MOST_MEGABYTES)
            .then(|| format!("--memory {bytes} was read as bytes. For megabytes, write {bytes}M"))
    }
}
