//! Analysis of positions, games and test suites.
