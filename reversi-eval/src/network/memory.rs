//! Zeroed memory for the rows, which are read at random.

/// A mapping starts on a page, so no row straddles more cache lines than it must.
#[cfg(any(unix, windows))]
pub(super) type Memory = memmap2::MmapMut;
#[cfg(not(any(unix, windows)))]
pub(super) use aligned::{Memory, zeroed};

#[cfg(any(unix, windows))]
pub(super) fn zeroed(len: usize) -> Memory {
    let memory = Memory::map_anon(len).expect("out of memory for the network's weights");
    // With ordinary pages, most rows would also miss the address translation cache.
    // A refusal only means ordinary pages.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    memory
}

#[cfg(not(any(unix, windows)))]
mod aligned {
    use std::ops::{Deref, DerefMut};

    const ALIGNMENT: usize = 128;

    /// The bytes from `start` on, which is on a cache line.
    pub(in super::super) struct Memory {
        bytes: Vec<u8>,
        start: usize,
    }

    pub(in super::super) fn zeroed(len: usize) -> Memory {
        let mut bytes = vec![0; len + ALIGNMENT];
        let start = bytes.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        bytes.truncate(start + len);
        Memory { bytes, start }
    }

    impl Deref for Memory {
        type Target = [u8];

        #[inline(always)]
        fn deref(&self) -> &[u8] {
            &self.bytes[self.start..]
        }
    }

    impl DerefMut for Memory {
        fn deref_mut(&mut self) -> &mut [u8] {
            &mut self.bytes[self.start..]
        }
    }
}
