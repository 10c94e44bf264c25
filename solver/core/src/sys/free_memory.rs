//! How much memory the machine can still give. Linux grants more than it has and later kills the process,
//! so an allocation that succeeds proves nothing there.

use std::fs;
use std::path::Path;

/// Where one version of control groups keeps its figures.
struct Controller {
    folder: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The lines of `memory.stat` for cached files, which count as used but are given up on demand.
    cache: [&'static str; 2],
}

const VERSION_1: Controller = Controller {
    folder: "sys/fs/cgroup/memory",
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};
const VERSION_2: Controller = Controller {
    folder: "sys/fs/cgroup",
    limit: "memory.max",
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// The bytes of memory that this process could still take. Linux, macOS and Windows tell; elsewhere it is
/// `None`.
///
/// On Linux it is the least of what the machine has available and what each control group above the process
/// has left.
pub fn free_memory() -> Option<u64> {
    if cfg!(target_os = "linux") { free_under(Path::new("/")) } else { free_by_sysinfo() }
}

#[cfg(any(target_os = "macos", windows))]
fn free_by_sysinfo() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // What macOS calls available includes the pages that programs are using.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    // A figure that could not be read is zero.
    Some(system.available_memory().min(unused)).filter(|&free| free > 0)
}

#[cfg(not(any(target_os = "macos", windows)))]
fn free_by_sysinfo() -> Option<u64> {
    None
}

fn free_under(root: &Path) -> Option<u64> {
    let in_machine =
        field(&text(&root.join("proc/meminfo")), "MemAvailable:").map(|kib| kib.saturating_mul(1024));
    let groups = text(&root.join("proc/self/cgroup"));
    groups.lines().filter_map(|line| free_in_groups(root, line)).chain(in_machine).min()
}

/// The least room in a control group of this process or one above it, as containers and Slurm set.
fn free_in_groups(root: &Path, membership: &str) -> Option<u64> {
    let (names, group) = membership.split_once(':')?.1.split_once(":/")?;
    let version = match names {
        "" => VERSION_2,
        _ if names.split(',').any(|name| name == "memory") => VERSION_1,
        _ => return None,
    };
    let free_in = |group: &Path| {
        let read = |file| text(&root.join(version.folder).join(group).join(file));
        let allowed: u64 = read(version.limit).trim().parse().ok()?;
        let usage: u64 = read(version.usage).trim().parse().unwrap_or(0);
        let statistics = read("memory.stat");
        let cache = version.cache.iter().filter_map(|name| field(&statistics, name)).sum();
        Some(allowed.saturating_sub(usage.saturating_sub(cache)))
    };
    Path::new(group).ancestors().filter_map(free_in).min()
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The number that follows the word `name`.
fn field(text: &str, name: &str) -> Option<u64> {
    text.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in [("proc/meminfo", "MemFree: 1 kB\nMemAvailable: 8 kB\n")].iter().chain(files) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        free_under(root.path())
    }

    #[test]
    fn with_no_limit_the_machine_decides() {
        let unlimited = [("proc/self/cgroup", "0::/\n"), ("sys/fs/cgroup/memory.max", "max\n")];
        assert_eq!(free_with(&unlimited), Some(8192));
    }

    #[test]
    fn what_a_group_or_its_parent_uses_is_not_free_but_its_cache_is() {
        let files = [
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "3000\n"),
            ("sys/fs/cgroup/job/step/memory.current", "100\n"),
            ("sys/fs/cgroup/job/memory.max", "5000\n"),
            ("sys/fs/cgroup/job/memory.current", "4900\n"),
            ("sys/fs/cgroup/job/memory.stat", "anon 4000\ninactive_file 600\nactive_file 300\n"),
        ];
        assert_eq!(free_with(&files), Some(1000));
    }

    #[test]
    fn the_older_control_groups_count_too() {
        let files = [
            ("proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n"),
            ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "5000\n"),
            ("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "4500\n"),
            ("sys/fs/cgroup/memory/job/memory.stat", "inactive_file 1\ntotal_inactive_file 200\n"),
        ];
        assert_eq!(free_with(&files), Some(700));
    }
}
