//! The scripts that run shards, with stand-ins for `sbatch` and `parallel` that run each job here.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

use crate::{Folder, SMALL};

/// Like the real one, it gives the command that follows `--wrap` to `sh`.
const SBATCH: &str = r#"#!/bin/sh
tasks=1
while [ "$1" != --wrap ]; do [ "$1" = --array ] && tasks=${2#1-}; shift; done
for task in $(seq "$tasks"); do SLURM_ARRAY_TASK_ID=$task sh -c "$2" >&2 || exit; done
echo 1
"#;

const PARALLEL: &str = r#"#!/usr/bin/env bash
while [[ $1 != tablegen ]]; do shift; done
while read -r shard; do "${@//\{\}/$shard}" || exit; done
"#;

fn run_script(folder: &Folder, script: &str, out: &str, flags: &str) -> Output {
    for (name, text) in [("sbatch", SBATCH), ("parallel", PARALLEL)] {
        // Written by another process: a file that this one had open could be inherited, and then not be run.
        let write = "printf %s \"$1\" >\"$0\"";
        assert!(
            Command::new("sh")
                .args(["-c", write])
                .arg(folder.path(name))
                .arg(text)
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_tablegen")).parent().unwrap();
    let path = format!("{}:{}:{}", folder.path("").display(), binaries.display(), env::var("PATH").unwrap());
    let mut command = Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts").join(script));
    command.current_dir(folder.path("")).env("PATH", path).env("LC_ALL", "C").env_remove("HOSTS");
    command.args([out, "2"]).args(flags.split(' ')).output().unwrap()
}

#[test]
fn the_slurm_script_takes_any_path_in_any_locale() {
    let (folder, name) = (Folder::new(), "Zoë's $HOME & \\n bücher.book");
    let ran = run_script(&folder, "build-book-slurm.sh", name, SMALL);
    assert!(ran.status.success(), "{ran:?}");
    folder.run(0, &format!("build {SMALL} --out whole.book"));
    assert_eq!(folder.read(name), folder.read("whole.book"));
}

#[test]
fn the_parallel_script_resumes_with_other_means_but_not_another_book() {
    let folder = Folder::new();
    let run = |flags: &str| run_script(&folder, "build-book-parallel.sh", "a.book", flags);
    assert!(run(&format!("{SMALL} --threads 1")).status.success());
    let book = folder.read("a.book");
    for name in ["a.book", "a.book.parts/2.part"] {
        fs::remove_file(folder.path(name)).unwrap();
    }
    // As the first release wrote it.
    fs::write(folder.path("a.book.parts/job"), format!("2 {SMALL} --threads 1\n")).unwrap();

    let resumed = run("--memory 1MiB --plies=21 --threads 2 --from 55466554422442623 --kernel portable");
    assert!(resumed.status.success(), "{resumed:?}");
    assert_eq!(folder.read("a.book"), book);

    let other = run("--from 55466554422442623 --plies 20");
    assert!(String::from_utf8_lossy(&other.stderr).contains("is from a run with '2 --plies 21 --from 554"));
    let longer = run(&format!("{SMALL} --connect 5"));
    assert!(String::from_utf8_lossy(&longer.stderr).contains("is from a run with"));
    assert!(run(&format!("{SMALL} --connect=4")).status.success());
}
