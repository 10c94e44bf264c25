//! How much memory the machine can still give. Linux grants more than it has and later kills the process,
//! so a mapping that succeeds proves nothing there.

use std::fs;
use std::path::Path;

/// The free bytes, if they are known to be fewer than `bytes`.
pub(super) fn if_short_of(bytes: u64) -> Option<u64> {
    available().into_iter().chain(group_limit()).min().filter(|&free| free < bytes)
}

fn available() -> Option<u64> {
    let info = fs::read_to_string("/proc/meminfo").ok()?;
    number(info.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?)?.checked_mul(1024)
}

/// The tightest limit on this process's control group or one above it, as containers and Slurm set.
fn group_limit() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let read = |group: &Path| number(&fs::read_to_string(Path::new(root).join(group).join(file)).ok()?);
        Path::new(group).ancestors().filter_map(read).min()
    };
    groups.lines().filter_map(limit).min()
}

fn number(text: &str) -> Option<u64> {
    text.split_whitespace().next()?.parse().ok()
}
