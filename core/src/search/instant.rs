//! The clock that a search reads. In a browser, the standard library has none.

#[cfg(not(all(feature = "wasm", target_arch = "wasm32")))]
pub(crate) use std::time::Instant;

#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
pub(crate) use browser::Instant;

#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
mod browser {
    use std::time::Duration;

    #[link(wasm_import_module = "worker")]
    unsafe extern "C" {
        /// `performance.now()`, in milliseconds.
        safe fn now() -> f64;
    }

    #[derive(Clone, Copy)]
    pub(crate) struct Instant(f64);

    impl Instant {
        pub(crate) fn now() -> Self {
            Self(now())
        }

        pub(crate) fn elapsed(self) -> Duration {
            Duration::try_from_secs_f64((now() - self.0) / 1000.0).unwrap_or_default()
        }
    }
}
