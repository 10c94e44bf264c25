//! A process group for each outside program, so that what a wrapper script starts can be ended with it.
//! Ctrl-C does not reach such a group, so a signal that ends this program first ends them all.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

struct Groups {
    running: Vec<Pid>,
    signals_are_watched: bool,
}

fn groups() -> MutexGuard<'static, Groups> {
    static GROUPS: Mutex<Groups> = Mutex::new(Groups { running: Vec::new(), signals_are_watched: false });
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut groups = groups();
    if !groups.signals_are_watched {
        watch_signals()?;
        groups.signals_are_watched = true;
    }
    let child = command.process_group(0).spawn()?;
    groups.running.push(Pid::from_child(&child));
    Ok(child)
}

pub(super) fn end(leader: &Child) {
    let (mut groups, ended) = (groups(), Pid::from_child(leader));
    groups.running.retain(|&group| group != ended);
    kill(ended);
}

fn kill(group: Pid) {
    // This fails only if there is nothing left to end.
    let _ = kill_process_group(group, Signal::KILL);
}

/// SIGHUP is left alone, so that `nohup` works.
fn watch_signals() -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    let watch = move || {
        for signal in &mut signals {
            // Held to the end, so that no program starts meanwhile and no failure of one is reported.
            let groups = groups();
            groups.running.iter().copied().for_each(kill);
            let _ = emulate_default_handler(signal);
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}
