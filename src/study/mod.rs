//! Measures a game by self-play.
