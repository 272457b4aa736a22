//! The program's default limit on memory, from what Linux allows the process.

use std::fs;
use std::path::Path;

/// The largest zstd window.
const WINDOW: u64 = 128 << 20;

/// What is free, less room for the zstd window and the allocator's waste: 128 MiB, but from a tenth to a half.
pub fn for_lemmas() -> Option<u64> {
    free(Path::new("/")).map(|free| free - WINDOW.clamp(free / 10, free / 2))
}

/// The least of what the machine, the process's cgroups and `ulimit` leave, by the files under `root`.
fn free(root: &Path) -> Option<u64> {
    let number = |file: &Path, label: &str| -> Option<u64> {
        let text = fs::read_to_string(root.join(file)).ok()?;
        text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
    };
    let mut bounds = vec![number("proc/meminfo".as_ref(), "MemAvailable:").map(|kib| kib << 10)];
    for (limit, used) in [("Max address space", "VmSize:"), ("Max data size", "VmData:")] {
        let used = number("proc/self/status".as_ref(), used).unwrap_or(0) << 10;
        bounds.push(number("proc/self/limits".as_ref(), limit).map(|limit| limit.saturating_sub(used)));
    }
    for line in fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default().lines() {
        // Version 2, then version 1. The kernel drops cached files before it kills, so only anonymous memory is in use.
        let (mount, group, limit, used) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", group, "memory.max", "anon "),
            [_, "memory", group] => ("sys/fs/cgroup/memory", group, "memory.limit_in_bytes", "total_rss "),
            _ => continue,
        };
        // Slurm and systemd set the limit on a group above the process's own.
        for folder in Path::new(group.trim_start_matches('/')).ancestors().map(|group| Path::new(mount).join(group)) {
            let used = number(&folder.join("memory.stat"), used).unwrap_or(0);
            bounds.push(number(&folder.join(limit), "").map(|limit| limit.saturating_sub(used)));
        }
    }
    bounds.into_iter().flatten().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in [("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n")].iter().chain(files) {
            fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
            fs::write(root.path().join(name), text).unwrap();
        }
        free(root.path())
    }

    #[test]
    fn the_tightest_cgroup_above_the_process_counts() {
        assert_eq!(free_with(&[]), Some(8000 * 1024));
        let version_2 = [
            ("proc/self/cgroup", "0::/slurm/job:7/step\n"),
            ("sys/fs/cgroup/slurm/memory.max", "900000\n"),
            ("sys/fs/cgroup/slurm/job:7/memory.max", "500000\n"),
            ("sys/fs/cgroup/slurm/job:7/memory.stat", "anon_thp 7\nanon 1000\nfile 400000\n"),
            ("sys/fs/cgroup/slurm/job:7/step/memory.max", "max\n"),
            ("sys/fs/cgroup/slurm/other/memory.max", "10\n"),
        ];
        assert_eq!(free_with(&version_2), Some(499_000));
        let version_1 = [
            ("proc/self/cgroup", "5:cpu:/other\n4:memory:/job/step\n0::/\n"),
            ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "500000\n"),
            ("sys/fs/cgroup/memory/job/memory.stat", "rss 0\ntotal_rss 2000\n"),
            ("sys/fs/cgroup/memory/job/step/memory.limit_in_bytes", "9223372036854771712\n"),
            ("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "10\n"),
        ];
        assert_eq!(free_with(&version_1), Some(498_000));
        let container = [("proc/self/cgroup", "0::/not/mounted\n"), ("sys/fs/cgroup/memory.max", "70000\n")];
        assert_eq!(free_with(&container), Some(70_000));
    }

    #[test]
    fn the_soft_ulimits_count_less_what_is_in_use() {
        let status = ("proc/self/status", "VmSize:\t  100 kB\nVmData:\t  10 kB\n");
        let data = "Max data size      512000    unlimited  bytes\nMax address space  unlimited unlimited  bytes\n";
        assert_eq!(free_with(&[status, ("proc/self/limits", data)]), Some(490 * 1024));
        let both = "Max data size      512000    unlimited  bytes\nMax address space  512000    1024000    bytes\n";
        assert_eq!(free_with(&[status, ("proc/self/limits", both)]), Some(400 * 1024));
    }
}
