//! What the search asks of the operating system and the CPU.

/// Whether the machine has this much memory. Linux grants more, and kills who touches it.
pub(super) fn could_hold(bytes: usize) -> bool {
    #[cfg(target_os = "linux")]
    {
        // SAFETY: `sysconf` only reads a system setting.
        let (pages, size) =
            unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE)) };
        if pages > 0 && size > 0 {
            return bytes / (size as usize) < pages as usize / 10 * 9;
        }
    }
    isize::try_from(bytes).is_ok()
}

/// Whether the system grants so many blocks at once. None of them is touched.
pub(super) fn could_map(blocks: usize, bytes: usize) -> bool {
    let mut held = vec![Vec::<u8>::new(); blocks];
    let granted = held.iter_mut().all(|block| block.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(&held);
    granted
}

/// Random access to a large table misses the TLB far less with huge pages.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub(super) fn prefer_huge_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        if let Some(length) = size_of_val(memory).checked_sub(skipped) {
            // SAFETY: the range lies within `memory`, and this advice does not change its contents.
            unsafe {
                libc::madvise(
                    start.add(skipped).cast(),
                    length / HUGE_PAGE * HUGE_PAGE,
                    libc::MADV_HUGEPAGE,
                )
            };
        }
    }
}

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
}
