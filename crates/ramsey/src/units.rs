//! Counts, sizes and times as users write them, in flags and in files.

use std::time::Duration;

/// A whole number from 1 on, written as `1000000`, `1_000_000` or `1e6`.
pub fn read_count(text: &str) -> Result<u64, String> {
    let text = text.trim().replace('_', "");
    let is_whole = |number: &f64| text.contains(['e', 'E']) && number.fract() == 0.0 && *number < u64::MAX as f64;
    let count = text.parse().ok().or_else(|| text.parse().ok().filter(is_whole).map(|number| number as u64));
    count.filter(|&count| count > 0).ok_or_else(|| "write a whole number from 1 on, such as 500 or 1e6".into())
}

/// A number of bytes. As in Slurm, K, M, G and T are powers of 1024.
pub fn read_size(text: &str) -> Result<u64, String> {
    let is_binary = text.ends_with(['K', 'M', 'G', 'T', 'k', 'm', 'g', 't']);
    let size = if is_binary { format!("{text}iB").parse() } else { text.parse() };
    size.map(|size: bytesize::ByteSize| size.0).map_err(|_| "write a size such as 500M or 8G".into())
}

/// A time with units. A bare number is seconds.
pub fn read_duration(text: &str) -> Result<Duration, String> {
    // In capitals, humantime would read 90M as months.
    let text = text.to_ascii_lowercase();
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(&text).ok())
        .ok_or_else(|| "write a time such as 30s, 90m or 2h".into())
}
