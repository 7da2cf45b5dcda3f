//! Zeroed memory for the rows, which are read at random.

/// A mapping starts on a page, so no row straddles more cache lines than it must.
#[cfg(any(unix, windows))]
pub(super) type Memory = memmap2::MmapMut;
#[cfg(not(any(unix, windows)))]
pub(super) type Memory = Vec<u8>;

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
pub(super) fn zeroed(len: usize) -> Memory {
    vec![0; len]
}
