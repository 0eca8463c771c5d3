//! A position drawn as SVG.
