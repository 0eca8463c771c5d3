//! What every file and stream needs: bytes as text, a format's version, and safe writing.

pub(crate) mod text;
pub(crate) mod version;
#[cfg(feature = "cli")]
pub(crate) mod whole;
