//! What the search asks of the operating system and the CPU.

/// Whether the machine has this much memory. A system grants more, and then swaps or kills.
pub(super) fn could_hold(bytes: usize) -> bool {
    isize::try_from(bytes).is_ok() && installed().is_none_or(|all| (bytes as u64) < all / 10 * 9)
}

#[cfg(unix)]
pub(super) fn installed() -> Option<u64> {
    // SAFETY: `sysconf` only reads a system setting.
    let (pages, size) =
        unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE)) };
    (pages > 0 && size > 0).then(|| pages as u64 * size as u64)
}

#[cfg(windows)]
pub(super) fn installed() -> Option<u64> {
    use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};

    let mut status =
        MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: the call writes to `status`, which states its own size.
    (unsafe { GlobalMemoryStatusEx(&mut status) } != 0).then_some(status.ullTotalPhys)
}

#[cfg(not(any(unix, windows)))]
pub(super) fn installed() -> Option<u64> {
    None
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
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(unused_variables))]
pub(super) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 CPU has this instruction, which has no effect that a program can see.
    unsafe {
        let address = std::ptr::from_ref(value);
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
}
