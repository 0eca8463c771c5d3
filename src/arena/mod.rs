//! Tournaments: engine drivers, referee, schedule, statistics.
