//! The network's arithmetic on a row of numbers at once. Every CPU gives the same results.

// What every CPU of the build's target can run.
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use neon as baseline;
#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
)))]
use scalar as baseline;
#[cfg(target_feature = "simd128")]
use simd128 as baseline;

use super::{Row, WIDTH};
use crate::board::cpu::Cpu;

pub(super) const LANES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(super) struct Lanes(pub(super) [i16; LANES]);

/// Running totals, of which only the sum is the same on every CPU.
type Totals = [i32; LANES / 2];
pub(super) type RowTotals = [Totals; WIDTH / LANES];

/// Sums wrap, so that taking a term out again always restores them.
pub(super) trait Arithmetic: Cpu {
    #[inline(always)]
    fn add(self, a: Row, b: &Row) -> Row {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = self.avx512() {
            return avx512::add(cpu, a, *b);
        } else if let Some(cpu) = self.avx2() {
            return Row([avx2::add(cpu, a.0[0], b.0[0]), avx2::add(cpu, a.0[1], b.0[1])]);
        }
        Row([baseline::add(a.0[0], b.0[0]), baseline::add(a.0[1], b.0[1])])
    }

    #[inline(always)]
    fn subtract(self, a: Row, b: &Row) -> Row {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = self.avx512() {
            return avx512::subtract(cpu, a, *b);
        } else if let Some(cpu) = self.avx2() {
            return Row([avx2::subtract(cpu, a.0[0], b.0[0]), avx2::subtract(cpu, a.0[1], b.0[1])]);
        }
        Row([baseline::subtract(a.0[0], b.0[0]), baseline::subtract(a.0[1], b.0[1])])
    }

    /// Adds `x * round(x * weight / 2^15)`, where `x` is the input held within `0..=ceiling`.
    #[inline(always)]
    fn add_squares(
        self,
        totals: RowTotals,
        inputs: &Row,
        weights: &Row,
        ceiling: i16,
    ) -> RowTotals {
        let (&Row([x0, x1]), &Row([w0, w1]), [t0, t1]) = (inputs, weights, totals);
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = self.avx512() {
            return avx512::add_squares(cpu, totals, *inputs, *weights, ceiling);
        } else if let Some(cpu) = self.avx2() {
            let first = avx2::add_squares(cpu, t0, x0, w0, ceiling);
            return [first, avx2::add_squares(cpu, t1, x1, w1, ceiling)];
        }
        [baseline::add_squares(t0, x0, w0, ceiling), baseline::add_squares(t1, x1, w1, ceiling)]
    }
}

impl<C: Cpu> Arithmetic for C {}

#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
)))]
mod scalar {
    use super::{Lanes, Totals};

    #[inline(always)]
    pub(super) fn add(a: Lanes, b: Lanes) -> Lanes {
        Lanes(std::array::from_fn(|lane| a.0[lane].wrapping_add(b.0[lane])))
    }

    #[inline(always)]
    pub(super) fn subtract(a: Lanes, b: Lanes) -> Lanes {
        Lanes(std::array::from_fn(|lane| a.0[lane].wrapping_sub(b.0[lane])))
    }

    #[inline(always)]
    pub(super) fn add_squares(
        totals: Totals,
        inputs: Lanes,
        weights: Lanes,
        ceiling: i16,
    ) -> Totals {
        let term = |lane: usize| {
            let input = i32::from(inputs.0[lane].clamp(0, ceiling));
            input * ((input * i32::from(weights.0[lane]) + (1 << 14)) >> 15)
        };
        std::array::from_fn(|at| totals[at].wrapping_add(term(2 * at) + term(2 * at + 1)))
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon {
    use std::arch::aarch64::*;
    use std::mem::transmute;

    use super::{Lanes, Totals};

    #[inline(always)]
    fn halves(lanes: Lanes) -> [int16x8_t; 2] {
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    fn lanes(halves: [int16x8_t; 2]) -> Lanes {
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        unsafe { transmute(halves) }
    }

    #[inline(always)]
    pub(super) fn add(a: Lanes, b: Lanes) -> Lanes {
        let (a, b) = (halves(a), halves(b));
        // SAFETY: the build's target has NEON.
        lanes(unsafe { [vaddq_s16(a[0], b[0]), vaddq_s16(a[1], b[1])] })
    }

    #[inline(always)]
    pub(super) fn subtract(a: Lanes, b: Lanes) -> Lanes {
        let (a, b) = (halves(a), halves(b));
        // SAFETY: the build's target has NEON.
        lanes(unsafe { [vsubq_s16(a[0], b[0]), vsubq_s16(a[1], b[1])] })
    }

    #[inline(always)]
    pub(super) fn add_squares(
        totals: Totals,
        inputs: Lanes,
        weights: Lanes,
        ceiling: i16,
    ) -> Totals {
        let (inputs, weights) = (halves(inputs), halves(weights));
        // SAFETY: the build's target has NEON, and `Totals` is any 32 bytes.
        unsafe {
            let mut sums = transmute::<Totals, [int32x4_t; 2]>(totals);
            for half in 0..2 {
                let positive = vmaxq_s16(inputs[half], vdupq_n_s16(0));
                let held = vminq_s16(positive, vdupq_n_s16(ceiling));
                let scaled = vqrdmulhq_s16(held, weights[half]);
                let low = vmlal_s16(sums[half], vget_low_s16(held), vget_low_s16(scaled));
                sums[half] = vmlal_high_s16(low, held, scaled);
            }
            transmute::<[int32x4_t; 2], Totals>(sums)
        }
    }
}

#[cfg(target_feature = "simd128")]
mod simd128 {
    use std::arch::wasm32::*;
    use std::mem::transmute;

    use super::{Lanes, Totals};

    #[inline(always)]
    fn halves(lanes: Lanes) -> [v128; 2] {
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    fn lanes(halves: [v128; 2]) -> Lanes {
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        unsafe { transmute(halves) }
    }

    #[inline(always)]
    pub(super) fn add(a: Lanes, b: Lanes) -> Lanes {
        let (a, b) = (halves(a), halves(b));
        lanes([i16x8_add(a[0], b[0]), i16x8_add(a[1], b[1])])
    }

    #[inline(always)]
    pub(super) fn subtract(a: Lanes, b: Lanes) -> Lanes {
        let (a, b) = (halves(a), halves(b));
        lanes([i16x8_sub(a[0], b[0]), i16x8_sub(a[1], b[1])])
    }

    #[inline(always)]
    pub(super) fn add_squares(
        totals: Totals,
        inputs: Lanes,
        weights: Lanes,
        ceiling: i16,
    ) -> Totals {
        let (inputs, weights) = (halves(inputs), halves(weights));
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        let mut sums = unsafe { transmute::<Totals, [v128; 2]>(totals) };
        for half in 0..2 {
            let held = i16x8_min(i16x8_max(inputs[half], i16x8_splat(0)), i16x8_splat(ceiling));
            let scaled = i16x8_q15mulr_sat(held, weights[half]);
            sums[half] = i32x4_add(sums[half], i32x4_dot_i16x8(held, scaled));
        }
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        unsafe { transmute::<[v128; 2], Totals>(sums) }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Lanes, Totals};
    use crate::board::cpu::Avx2;

    #[inline(always)]
    fn vector(lanes: Lanes) -> __m256i {
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    fn lanes(vector: __m256i) -> Lanes {
        // SAFETY: both types are 32 bytes, of which every pattern is valid.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    pub(super) fn add(_: Avx2, a: Lanes, b: Lanes) -> Lanes {
        // SAFETY: an `Avx2` proves that the CPU has AVX2.
        lanes(unsafe { _mm256_add_epi16(vector(a), vector(b)) })
    }

    #[inline(always)]
    pub(super) fn subtract(_: Avx2, a: Lanes, b: Lanes) -> Lanes {
        // SAFETY: an `Avx2` proves that the CPU has AVX2.
        lanes(unsafe { _mm256_sub_epi16(vector(a), vector(b)) })
    }

    #[inline(always)]
    pub(super) fn add_squares(
        _: Avx2,
        totals: Totals,
        inputs: Lanes,
        weights: Lanes,
        ceiling: i16,
    ) -> Totals {
        // SAFETY: an `Avx2` proves that the CPU has AVX2, and `Totals` is any 32 bytes.
        unsafe {
            let positive = _mm256_max_epi16(vector(inputs), _mm256_setzero_si256());
            let held = _mm256_min_epi16(positive, _mm256_set1_epi16(ceiling));
            let terms = _mm256_madd_epi16(held, _mm256_mulhrs_epi16(held, vector(weights)));
            let sum = _mm256_add_epi32(transmute::<Totals, __m256i>(totals), terms);
            transmute::<__m256i, Totals>(sum)
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Row, RowTotals};
    use crate::board::cpu::Avx512;

    #[inline(always)]
    fn vector(row: Row) -> __m512i {
        // SAFETY: both types are 64 bytes, of which every pattern is valid.
        unsafe { transmute(row) }
    }

    #[inline(always)]
    fn row(vector: __m512i) -> Row {
        // SAFETY: both types are 64 bytes, of which every pattern is valid.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    pub(super) fn add(_: Avx512, a: Row, b: Row) -> Row {
        // SAFETY: an `Avx512` proves that the CPU has AVX-512BW.
        row(unsafe { _mm512_add_epi16(vector(a), vector(b)) })
    }

    #[inline(always)]
    pub(super) fn subtract(_: Avx512, a: Row, b: Row) -> Row {
        // SAFETY: an `Avx512` proves that the CPU has AVX-512BW.
        row(unsafe { _mm512_sub_epi16(vector(a), vector(b)) })
    }

    #[inline(always)]
    pub(super) fn add_squares(
        _: Avx512,
        totals: RowTotals,
        inputs: Row,
        weights: Row,
        ceiling: i16,
    ) -> RowTotals {
        // SAFETY: an `Avx512` proves that the CPU has AVX-512F and BW, and `RowTotals` is any 64 bytes.
        unsafe {
            let positive = _mm512_max_epi16(vector(inputs), _mm512_setzero_si512());
            let held = _mm512_min_epi16(positive, _mm512_set1_epi16(ceiling));
            let terms = _mm512_madd_epi16(held, _mm512_mulhrs_epi16(held, vector(weights)));
            let sum = _mm512_add_epi32(transmute::<RowTotals, __m512i>(totals), terms);
            transmute::<__m512i, RowTotals>(sum)
        }
    }
}
