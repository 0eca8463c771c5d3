//! Picks, once per search or perft, the code for this CPU and this board's height.

/// A level of CPU features. Holding a value proves that the running CPU has them.
pub(crate) trait Cpu: Copy + Send + Sync {
    /// Runs `work`, and all that inlines into it, as a function compiled for this level.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The proof that AVX2 may be used, at a level that has it.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }

    /// The same for AVX-512.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        None
    }
}

/// What the build's target guarantees.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    /// The general path asks at every move.
    #[inline(always)]
    fn detect() -> Option<Self> {
        static IS_PRESENT: once_cell::sync::Lazy<bool> = once_cell::sync::Lazy::new(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
        });
        IS_PRESENT.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline(never)]
        fn accelerated<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: an `Avx2` comes only from `detect`, which found each of these features.
        unsafe { accelerated(work) }
    }

    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self)
    }
}

/// Only the network is built for this level, since one register holds a piece's neurons.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

#[cfg(target_arch = "x86_64")]
impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        // VBMI2 is not used. CPUs without it lower their clock rate for such wide registers.
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi2");
        present.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx512 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline(never)]
        fn accelerated<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: an `Avx512` comes only from `detect`, which found each of these features.
        unsafe { accelerated(work) }
    }

    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        Some(self)
    }
}

/// Work that is compiled once for each bitboard size and CPU level.
pub(crate) trait Specialised {
    type Output;

    fn run<const N: usize, C: Cpu>(self, cpu: C) -> Self::Output;
}

/// Runs the fastest build of `work` that fits this CPU and a board of so many ranks.
pub(crate) fn dispatch<W: Specialised>(ranks: u8, work: W) -> W::Output {
    if IS_QUICK_BUILD { work.run::<4, _>(Portable) } else { for_cpu(ranks, work) }
}

/// The same for `work` that reads no bitboard, which is then built for one size only.
#[cfg(feature = "cli")]
pub(crate) fn dispatch_unsized<W: Specialised>(work: W) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    if !IS_QUICK_BUILD && let Some(cpu) = Avx2::detect() {
        return work.run::<4, _>(cpu);
    }
    work.run::<4, _>(Portable)
}

/// A debug build made with this variable set has only the code that fits everywhere. It gives the
/// same results, and compiles much sooner.
const IS_QUICK_BUILD: bool = cfg!(debug_assertions) && option_env!("GORGON_QUICK_BUILD").is_some();

fn for_cpu<W: Specialised>(ranks: u8, work: W) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    return match Avx2::detect() {
        Some(cpu) => for_height(ranks, work, cpu),
        // Such CPUs are rare, so one build that fits every board serves them.
        None => work.run::<4, _>(Portable),
    };
    #[cfg(not(target_arch = "x86_64"))]
    for_height(ranks, work, Portable)
}

fn for_height<W: Specialised>(ranks: u8, work: W, cpu: impl Cpu) -> W::Output {
    match ranks {
        ..=8 => work.run::<2, _>(cpu),
        9..=12 => work.run::<3, _>(cpu),
        _ => work.run::<4, _>(cpu),
    }
}
