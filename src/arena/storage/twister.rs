//! The random numbers behind Cute Chess's order of openings, so that one seed gives one match in
//! both programs.

const WORDS: usize = 624;
const SHIFT: usize = 397;

/// MT19937, but for one term: where that takes a word's top bit, this adds its bottom bit.
pub(super) struct Twister {
    state: [u32; WORDS],
    next: usize,
}

impl Twister {
    pub(super) fn new(seed: u32) -> Self {
        let mut word = seed;
        let state = std::array::from_fn(|index| {
            let following =
                (word ^ word >> 30).wrapping_mul(1_812_433_253).wrapping_add(index as u32 + 1);
            std::mem::replace(&mut word, following)
        });
        Self { state, next: 0 }
    }

    fn draw(&mut self) -> u32 {
        let word = |ahead: usize| self.state[(self.next + ahead) % WORDS];
        let joined = (word(0) & 1) + (word(1) & u32::MAX >> 1);
        let fresh = word(SHIFT) ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df);
        self.state[self.next] = fresh;
        self.next = (self.next + 1) % WORDS;
        let mut tempered = fresh ^ fresh >> 11;
        tempered ^= tempered << 7 & 0x9d2c_5680;
        tempered ^= tempered << 15 & 0xefc6_0000;
        tempered ^ tempered >> 18
    }

    /// Fisher and Yates's shuffle, from the front.
    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for place in 0..items.len() {
            items.swap(place, place + self.draw() as usize % (items.len() - place));
        }
    }
}
