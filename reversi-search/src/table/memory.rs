//! Memory for a table that is read at random.

/// A filled slice, or `None` if there is no memory for it.
///
/// Filling it now keeps page faults out of the first search and its time limit.
pub(crate) fn allocate<T: Default>(len: usize) -> Option<Box<[T]>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).ok()?;
    #[cfg(all(target_os = "linux", not(miri)))]
    request_huge_pages(items.spare_capacity_mut());
    items.resize_with(len, T::default);
    Some(items.into_boxed_slice())
}

/// With ordinary pages, nearly every probe also misses the address translation cache.
#[cfg(all(target_os = "linux", not(miri)))]
#[allow(unsafe_code)]
fn request_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;

    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let bytes = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if bytes > 0 {
        // SAFETY: the range lies inside `memory`, and this advice leaves its
        // contents alone. A refusal only means ordinary pages.
        unsafe { libc::madvise(start.add(skipped).cast(), bytes, libc::MADV_HUGEPAGE) };
    }
}
