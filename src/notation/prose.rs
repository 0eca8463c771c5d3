//! Moves spelt out in words.
