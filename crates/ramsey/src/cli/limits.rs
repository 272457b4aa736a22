//! Ends the program in good order at the system's own limits, `ulimit -f`, `-v` and `-d`.
//!
//! The budget keeps a run within the memory that is left, so a refused allocation is rare. Some callers recover from
//! one. For the rest Rust aborts, and here that abort becomes the usual message and exit code.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering};

macro_rules! message {
    () => {
        "the system refused more memory. Raise its limit, or give less --memory or fewer --threads"
    };
}

const TEXT: &str = concat!("error: ", message!(), "\n");
const JSON: &str = concat!(
    r#"{"version":""#,
    env!("CARGO_PKG_VERSION"),
    r#"","error":{"kind":"memory","message":""#,
    message!(),
    "\"}}\n"
);

static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

/// The system's allocator, but that it remembers a refusal. It also asks for huge pages, which the library does itself
/// for all but hash maps.
pub struct Allocator;

fn noted(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() {
        WAS_REFUSED.store(true, Ordering::Relaxed);
    } else {
        ramsey_run::memory::advise_block(block, bytes);
    }
    block
}

// SAFETY: every call goes to `System` as it came, and its result comes back unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` asks.
        noted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        noted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: as above.
        noted(unsafe { System.realloc(block, layout, bytes) }, bytes)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// From now on a file that grows too long fails to be written, and a lack of memory is exit 3.
pub(super) fn survive(as_json: bool) {
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    let on_abort = move || {
        // Room for a new thread's signal stack is not asked of the allocator.
        let is_unmapped = std::io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM);
        if !WAS_REFUSED.load(Ordering::Relaxed) && !is_unmapped {
            return;
        }
        // SAFETY: the texts are static, and all three calls may be made in a signal handler.
        unsafe {
            while IS_ENDING.swap(true, Ordering::Relaxed) {
                libc::pause();
            }
            libc::write(libc::STDERR_FILENO, TEXT.as_ptr().cast(), TEXT.len());
            if as_json {
                libc::write(libc::STDOUT_FILENO, JSON.as_ptr().cast(), JSON.len());
            }
            libc::_exit(3)
        }
    };
    // SAFETY: the handler neither allocates nor locks. Without it an abort is just an abort.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        _ = signal_hook::low_level::register(libc::SIGABRT, on_abort);
    }
}
