//! A position, as plain data.

/// File and rank, from 0.
pub(crate) type At = (i32, i32);

pub(crate) const WHITE: usize = 0;
pub(crate) const BLACK: usize = 1;

pub(crate) fn name((file, rank): At) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

pub(crate) fn plus(at: At, step: At) -> At {
    (at.0 + step.0, at.1 + step.1)
}

/// The squares after `from` on the line to `to`, without `to`. There are none off a line.
pub(crate) fn between(from: At, to: At) -> Vec<At> {
    let Some(step) = direction(from, to) else { return Vec::new() };
    (1..).map(|k| (from.0 + k * step.0, from.1 + k * step.1)).take_while(|&at| at != to).collect()
}

/// One step from `from` towards `to`, if they share a rank, file or diagonal.
pub(crate) fn direction(from: At, to: At) -> Option<At> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    (from != to && (dx == 0 || dy == 0 || dx.abs() == dy.abs())).then(|| (dx.signum(), dy.signum()))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Squares([u16; 16]);

impl Squares {
    pub(crate) fn has(&self, (file, rank): At) -> bool {
        (0..16).contains(&file) && self.0.get(rank as usize).is_some_and(|r| r >> file & 1 == 1)
    }

    pub(crate) fn set(&mut self, (file, rank): At, is_in: bool) {
        let row = &mut self.0[rank as usize];
        *row = *row & !(1 << file) | u16::from(is_in) << file;
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = At> {
        let ranks = (0..16).filter(move |&rank| self.0[rank as usize] != 0);
        ranks.flat_map(|rank| (0..16).map(move |file| (file, rank))).filter(move |&at| self.has(at))
    }
}

impl FromIterator<At> for Squares {
    fn from_iter<I: IntoIterator<Item = At>>(squares: I) -> Self {
        let mut set = Self::default();
        squares.into_iter().for_each(|at| set.set(at, true));
        set
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Unpromoted,
    /// `+P`.
    Turned,
    /// `Q~`.
    Marked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Man {
    pub(crate) side: usize,
    /// A capital.
    pub(crate) letter: char,
    pub(crate) form: Form,
}

impl Man {
    pub(crate) fn new(side: usize, letter: char) -> Self {
        Self { side, letter, form: Form::Unpromoted }
    }

    pub(crate) fn written(letter: char) -> Self {
        Self::new(usize::from(letter.is_ascii_lowercase()), letter.to_ascii_uppercase())
    }

    pub(crate) fn symbol(self) -> String {
        let letter = [self.letter, self.letter.to_ascii_lowercase()][self.side];
        match self.form {
            Form::Unpromoted => letter.to_string(),
            Form::Turned => format!("+{letter}"),
            Form::Marked => format!("{letter}~"),
        }
    }
}

/// All that counts for a repetition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    /// In the order of their squares.
    pub(crate) men: Vec<(At, Man)>,
    /// In the order of their symbols.
    pub(crate) hands: Vec<Man>,
    pub(crate) side: usize,
    /// The pieces that have their first moves because they have not moved.
    pub(crate) unmoved: Squares,
    /// The rooks that may castle.
    pub(crate) rights: Squares,
    /// Under `castling.displaced`: the kings and rooks that may yet castle, wherever they stand.
    pub(crate) heirs: Squares,
    pub(crate) gates: Squares,
    /// The pawn that may be taken en passant, and where.
    pub(crate) passing: Option<(At, Squares)>,
    pub(crate) walls: Squares,
    pub(crate) checks_given: [usize; 2],
}

impl Board {
    pub(crate) fn get(&self, at: At) -> Option<Man> {
        self.men.binary_search_by_key(&at, |entry| entry.0).ok().map(|index| self.men[index].1)
    }

    pub(crate) fn put(&mut self, at: At, man: Man) {
        let index = self.men.binary_search_by_key(&at, |entry| entry.0).unwrap_err();
        self.men.insert(index, (at, man));
    }

    pub(crate) fn own(&self, side: usize) -> impl Iterator<Item = (At, Man)> {
        self.men.iter().copied().filter(move |(_, man)| man.side == side)
    }

    pub(crate) fn hand(&self, side: usize) -> impl Iterator<Item = Man> {
        self.hands.iter().copied().filter(move |man| man.side == side)
    }

    pub(crate) fn add_to_hand(&mut self, man: Man) {
        self.hands.push(man);
        self.hands.sort_by_key(|man| (man.side, man.letter));
    }

    pub(crate) fn take_from_hand(&mut self, man: Man) {
        self.hands.remove(self.hands.iter().position(|&held| held == man).unwrap());
    }
}
