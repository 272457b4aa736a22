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

/// A time with units, or in one of Slurm's forms. A bare number is seconds.
pub fn read_duration(text: &str) -> Result<Duration, String> {
    if let Some(time) = read_slurm_time(text.trim()) {
        return time;
    }
    // In capitals, humantime would read 90M as months.
    let text = text.to_ascii_lowercase();
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(&text).ok())
        .ok_or_else(|| "write a time such as 30s, 90m, 2h or 1-12:00:00".into())
}

/// `H:M:S`, `D-H`, `D-H:M` or `D-H:M:S`. `None` for text of another form.
fn read_slurm_time(text: &str) -> Option<Result<Duration, String>> {
    let number = |word: &str| word.parse::<u32>().ok().map(u64::from);
    let (days, clock) = match text.split_once('-') {
        Some((days, clock)) => (Some(number(days)?), clock),
        None => (None, text),
    };
    let parts: Vec<u64> = clock.split(':').map(number).collect::<Option<_>>()?;
    match (days, &parts[..]) {
        (None, [large, small]) => Some(Err(format!(
            "Slurm reads this as minutes and seconds, and a clock as hours and minutes: write {large}m{small}s or {large}h{small}m"
        ))),
        (None, [_]) | (_, [_, _, _, _, ..]) => None,
        _ => {
            let seconds: u64 = parts.iter().zip([3600, 60, 1]).map(|(count, unit)| count * unit).sum();
            Some(Ok(Duration::from_secs(days.unwrap_or(0) * 86_400 + seconds)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::read_duration;

    #[test]
    fn slurm_times_are_read_unless_they_are_ambiguous() {
        let forms = ["12:00:00", "1-12:00:00", "2-0", "0-1:30", "100:02:03", "90", "1e-3", "12m30s"];
        let seconds = forms.map(|text| read_duration(text).unwrap().as_secs_f64());
        assert_eq!(seconds, [43_200.0, 129_600.0, 172_800.0, 5400.0, 360_123.0, 90.0, 0.001, 750.0]);
        assert!(read_duration("12:30").unwrap_err().contains("12m30s or 12h30m"));
        assert!(["1:2:3:4", "1-", "-1", "1::2", "1-2-3"].iter().all(|text| read_duration(text).is_err()));
    }
}
