//! What every file and stream needs: bytes as text, a format's version, and safe writing.

#[cfg(feature = "cli")]
pub mod growing;
pub mod text;
pub(crate) mod version;
pub mod whole;

/// Whether a path names a pipe, a terminal, `/dev/null` or `NUL`: something there that is no file.
pub fn is_special(path: &std::path::Path) -> bool {
    use std::path::{Component, Prefix};

    let is_device = |path: std::path::PathBuf| matches!(path.components().next(), Some(Component::Prefix(p)) if matches!(p.kind(), Prefix::DeviceNS(_)));
    std::path::absolute(path).is_ok_and(is_device) || path.exists() && !path.is_file()
}
