//! A file in the address space, which can be read even while another program writes it or cuts it short.
//!
//! Its bytes may change at any moment, so they are never lent out, only copied. Reading past the end of a
//! file that was cut short raises `SIGBUS`. As in Wayland compositors, a handler then puts zeros in the place
//! of the file, and the copy goes on. The caller's checksums find out the rest.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::fs::File;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst, compiler_fence};
use std::sync::{Once, OnceLock};
use std::{io, mem, ptr};

use memmap2::{MmapOptions, MmapRaw};

thread_local! {
    /// The address and the length of the mapping that this thread is copying from.
    static COPYING_FROM: Cell<Option<(*mut c_void, usize)>> = const { Cell::new(None) };
}

/// What the program did about `SIGBUS` before the first file was mapped.
static EARLIER_ACTION: OnceLock<libc::sigaction> = OnceLock::new();

pub(crate) struct Mapping(MmapRaw);

impl Mapping {
    pub(super) fn new(file: &File, len: usize) -> io::Result<Self> {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(install_handler);
        MmapOptions::new().len(len).map_raw_read_only(file).map(Self)
    }

    /// Fills `bytes` from offset `at`, with whatever is there now.
    #[inline]
    pub(crate) fn copy(&self, at: usize, bytes: &mut [u8]) {
        let (start, len) = (self.0.as_mut_ptr(), self.0.len());
        assert!(at <= len && bytes.len() <= len - at, "the bytes lie within the mapping");
        COPYING_FROM.set(Some((start.cast(), len)));
        // The fences keep every read of the mapping between the two notices to the handler.
        compiler_fence(SeqCst);
        // SAFETY: the source lies within the mapping, which stays readable whatever happens to the file, and
        // `bytes` cannot overlap it, since no reference to it is ever made.
        unsafe { ptr::copy_nonoverlapping(start.add(at), bytes.as_mut_ptr(), bytes.len()) };
        compiler_fence(SeqCst);
        COPYING_FROM.set(None);
    }
}

/// Words that take up no memory until they are written.
pub(crate) fn zeroed_words(count: usize) -> Box<[AtomicU32]> {
    // SAFETY: zero is a value of any integer.
    unsafe { Box::new_zeroed_slice(count).assume_init() }
}

fn install_handler() {
    // SAFETY: zeros are a valid `sigaction`, the pointers are to live ones, and the handler has the signature
    // that `SA_SIGINFO` calls for.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGBUS, ptr::null(), &raw mut action);
        EARLIER_ACTION.get_or_init(|| action);
        action.sa_sigaction = on_bus_error as Handler as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(libc::SIGBUS, &raw const action, ptr::null_mut());
    }
}

type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

/// It does not ask for the faulting address: a later handler, such as Python's `faulthandler`, passes the
/// signal on by raising it again, and then there is none.
extern "C" fn on_bus_error(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    if let Some((start, len)) = COPYING_FROM.get() {
        let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
        // SAFETY: this thread has borrowed the mapping at that place, so nothing else is replaced.
        if unsafe { libc::mmap(start, len, libc::PROT_READ, flags, -1, 0) } != libc::MAP_FAILED {
            return;
        }
    }
    if let Some(earlier) = EARLIER_ACTION.get() {
        pass_on(earlier, signal, info, context);
    }
}

/// Does with a signal what the program would have done without this module.
fn pass_on(earlier: &libc::sigaction, signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: `earlier` came from the system, and its flags tell the signature of its handler.
    unsafe {
        match earlier.sa_sigaction {
            libc::SIG_DFL | libc::SIG_IGN => {
                libc::sigaction(signal, earlier, ptr::null_mut());
                libc::raise(signal);
            }
            handler if earlier.sa_flags & libc::SA_SIGINFO != 0 => {
                mem::transmute::<usize, Handler>(handler)(signal, info, context);
            }
            handler => mem::transmute::<usize, extern "C" fn(c_int)>(handler)(signal),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use super::*;

    const LEN: usize = 1 << 18;

    fn mapped_and_then_cut_short() -> Mapping {
        let file = tempfile::tempfile().unwrap();
        std::os::unix::fs::FileExt::write_all_at(&file, &vec![7; LEN], 0).unwrap();
        let (mapping, mut byte) = (Mapping::new(&file, LEN).unwrap(), [0]);
        mapping.copy(LEN - 1, &mut byte);
        assert_eq!(byte, [7]);
        file.set_len(0).unwrap();
        mapping
    }

    #[test]
    fn what_was_cut_off_reads_as_zeros() {
        let mut bytes = [1; 100];
        mapped_and_then_cut_short().copy(LEN - 100, &mut bytes);
        assert_eq!(bytes, [0; 100]);
    }

    /// The test runs itself again, in a process that may die.
    #[test]
    fn any_other_bus_error_still_ends_the_program() {
        const IS_CHILD: &str = "FOURFOLD_TEST_BUS_ERROR";
        if std::env::var_os(IS_CHILD).is_some() {
            let mapping = mapped_and_then_cut_short();
            // SAFETY: the address is mapped, and the fault is what is tested.
            unsafe { mapping.0.as_ptr().read_volatile() };
            return;
        }
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.arg("any_other_bus_error_still_ends_the_program").env(IS_CHILD, "yes");
        let folder_for_a_core_dump = tempfile::tempdir().unwrap();
        let ended = again.current_dir(&folder_for_a_core_dump).output().unwrap().status;
        assert_eq!(ended.signal(), Some(libc::SIGBUS));
    }
}
