//! Sharing numbered games out between machines.

/// One of `count` slices, from 0.
#[derive(Clone, Copy)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    /// Whether the piece of work of this number, counted from 0, is this shard's.
    pub fn has(self, number: u64) -> bool {
        number % self.count == self.index
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        let valid = numbers.filter(|&(place, count): &(u64, u64)| (1..=count).contains(&place));
        let (place, count) = valid.ok_or("write I/N with I from 1 to N, such as 1/4")?;
        Ok(Self { index: place - 1, count })
    }
}
