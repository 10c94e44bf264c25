//! How much memory the machine can still give. Linux grants more than it has and later kills the process,
//! so a mapping that succeeds proves nothing there.

use std::fs;

/// The free bytes, if they are known to be fewer than `bytes`.
pub(super) fn if_short_of(bytes: u64) -> Option<u64> {
    let number = |text: &str| text.split_whitespace().next()?.parse::<u64>().ok();
    let system = fs::read_to_string("/proc/meminfo").ok().and_then(|info| {
        number(info.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?)?.checked_mul(1024)
    });
    let container = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"]
        .into_iter()
        .find_map(|path| number(&fs::read_to_string(path).ok()?));
    system.into_iter().chain(container).min().filter(|&free| free < bytes)
}
