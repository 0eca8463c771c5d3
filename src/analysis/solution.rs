//! A mate problem's solution as text, JSON and PGN.

use serde_json::{Value, json};

use super::material::with_other_side_to_move;
use super::problem::{Attack, Key, Play, Solution};
use gorgon_core::notation::pgn::{GameResult, PgnGame, Ply, Variation};
use gorgon_core::position::{Game, Move, Position};

const GOOD_MOVE: u8 = 1;

/// "mate", or "win" in a game with other ways to win.
fn aim(position: &Position) -> &'static str {
    if position.rules().traits.only_mate_wins { "mate" } else { "win" }
}

impl Solution {
    /// `None` if a limit left it open.
    fn is_unique(&self) -> Option<bool> {
        let keys = self.keys.found.len();
        (self.keys.is_complete || keys > 1).then_some(keys == 1)
    }

    fn key_attacks(&self) -> &[Attack] {
        &self.attacks[..self.keys.found.len()]
    }

    /// How many keys there are, and which. `is_restricted` if only some first moves were tried.
    fn summary(&self, position: &Position, is_restricted: bool) -> String {
        let name = |key: &Key| format!("{} (#{})", position.san(key.line[0]), key.moves);
        let names = Vec::from_iter(self.keys.found.iter().map(name)).join(", ");
        let among = if is_restricted { " among the given moves" } else { "" };
        match (self.keys.found.len(), self.keys.is_complete) {
            (0, true) => format!("There is no key{among}."),
            (0, false) => "No key was found in the time given.".to_owned(),
            (1, true) => format!("The solution is unique{among}: {names}."),
            (1, false) => format!("One key so far, and there may be others: {names}."),
            (keys, true) => {
                format!("The solution is not unique. There are {keys} keys{among}: {names}.")
            }
            (keys, false) => {
                format!("The solution is not unique. There are {keys} keys or more: {names}.")
            }
        }
    }

    fn caveat(&self) -> Option<&'static str> {
        (!self.is_whole).then_some("The tree is cut short: some moves have only their main line.")
    }

    pub(super) fn to_text(&self, position: &Position, is_restricted: bool) -> String {
        let mut rows = Vec::new();
        for attack in self.key_attacks() {
            let key = position.line_for_people(&attack.key.line[..1])
                + if self.is_unique() == Some(true) { "!" } else { "" };
            self.add_rows(&mut rows, key, (attack, position), 1);
        }
        rows.extend(self.caveat().map(str::to_owned));
        rows.push(String::new());
        rows.push(self.summary(position, is_restricted));
        rows.join("\n").trim_start().to_owned()
    }

    /// `row` ends with the attacking move, which is played in `position`.
    fn add_rows(
        &self,
        rows: &mut Vec<String>,
        row: String,
        (attack, position): (&Attack, &Position),
        depth: usize,
    ) {
        let after = position.after(attack.key.line[0]);
        let Some(play) = &attack.play else {
            let rest = after.line_for_people(&attack.key.line[1..]);
            return rows.push(format!("{row} {rest}").trim_end().to_owned());
        };
        rows.push(
            threat_in_words(play, &after).map_or(row.clone(), |words| format!("{row} {words}")),
        );
        for defence in &play.defences {
            let next = after.after(defence.mv);
            let answers = Vec::from_iter(defence.answers.iter().map(|&place| &self.attacks[place]));
            let first = answers.first().map(|answer| answer.key.line[0]);
            let moves = Vec::from_iter([defence.mv].into_iter().chain(first));
            let mut row = "    ".repeat(depth) + &after.line_for_people(&moves);
            if let [_, duals @ ..] = &answers[..]
                && !duals.is_empty()
            {
                let names = Vec::from_iter(duals.iter().map(|dual| next.san(dual.key.line[0])));
                row += &format!(" (dual: {})", names.join(", "));
            }
            match answers.first() {
                Some(answer) => self.add_rows(rows, row, (answer, &next), depth + 1),
                None => rows.push(row),
            }
        }
    }

    /// Adds `keys`, `unique`, `all_keys` and `whole_tree` to a search's last object.
    pub(super) fn add_to_json(&self, object: &mut Value, position: &Position) {
        let keys = self.key_attacks().iter().map(|attack| self.attack_to_json(attack, position));
        object["keys"] = keys.collect();
        object["unique"] = json!(self.is_unique());
        object["all_keys"] = json!(self.keys.is_complete);
        object["whole_tree"] = json!(self.is_whole);
    }

    fn attack_to_json(&self, attack: &Attack, position: &Position) -> Value {
        let mut object = key_to_json(&attack.key, position);
        let Some(play) = &attack.play else { return object };
        let after = position.after(attack.key.line[0]);
        let passed = with_other_side_to_move(&after);
        let threats =
            passed.iter().flat_map(|at| play.threats.iter().map(|key| key_to_json(key, at)));
        object["threats"] = threats.collect();
        let defences = play.defences.iter().map(|defence| {
            let next = after.after(defence.mv);
            let answer = |&place: &usize| self.attack_to_json(&self.attacks[place], &next);
            json!({
                "move": after.coordinates(defence.mv),
                "san": after.san(defence.mv),
                "answers": defence.answers.iter().map(answer).collect::<Value>(),
            })
        });
        object["defences"] = defences.collect();
        object
    }

    /// `game`, with the first key as its continuation and all other play as variations.
    pub(super) fn to_pgn(&self, game: &Game, moves: u32, is_restricted: bool) -> PgnGame {
        let (mut pgn, position) = (PgnGame::new(game), game.position());
        let (stipulation, caveat) = (format!("{} in {moves}", aim(position)), self.caveat());
        let summary = self.summary(position, is_restricted);
        pgn.mainline
            .add_comment(format!("{} to {stipulation}. {summary}", position.side_to_move()));
        caveat.into_iter().for_each(|caveat| pgn.mainline.add_comment(caveat));
        let keys = self.key_attacks().iter().map(|attack| {
            let mut line = self.line_of(attack, position);
            line.plies[0].nags.extend((self.is_unique() == Some(true)).then_some(GOOD_MOVE));
            line
        });
        pgn.mainline.plies.extend(with_alternatives(keys).plies);
        if !self.keys.found.is_empty() {
            pgn.result = GameResult::Win(position.side_to_move());
        }
        pgn
    }

    fn line_of(&self, attack: &Attack, position: &Position) -> Variation {
        let Some(play) = &attack.play else { return Variation::of(&attack.key.line) };
        let (mut first, after) = (Ply::new(attack.key.line[0]), position.after(attack.key.line[0]));
        first.comments.extend(threat_in_words(play, &after));
        let defences = play.defences.iter().map(|defence| {
            let next = after.after(defence.mv);
            let answers = defence.answers.iter().enumerate().map(|(number, &place)| {
                let mut line = self.line_of(&self.attacks[place], &next);
                line.plies[0].comments.splice(..0, (number > 0).then(|| "dual".to_owned()));
                line
            });
            starting_with(Ply::new(defence.mv), with_alternatives(answers))
        });
        let mut rest = with_alternatives(defences);
        if rest.plies.is_empty() {
            // Nothing parries the threat, so any reply shows it.
            rest = Variation::of(&attack.key.line[1..]);
        }
        starting_with(first, rest)
    }
}

fn starting_with(first: Ply, mut rest: Variation) -> Variation {
    rest.plies.insert(0, first);
    rest
}

/// The first line, with the others as variations of its first move.
fn with_alternatives(mut lines: impl Iterator<Item = Variation>) -> Variation {
    let mut main = lines.next().unwrap_or_default();
    main.plies.iter_mut().take(1).for_each(|first| first.variations.extend(&mut lines));
    main
}

/// What the move that led to `position` threatens. A check needs no words.
fn threat_in_words(play: &Play, position: &Position) -> Option<String> {
    let passed = with_other_side_to_move(position)?;
    let lines =
        Vec::from_iter(play.threats.iter().map(|threat| passed.line_for_people(&threat.line)));
    Some(match (lines.is_empty(), play.defences.is_empty()) {
        (true, _) => "zugzwang".to_owned(),
        (false, false) => format!("threat: {}", lines.join(" or ")),
        (false, true) => format!("threat: {}, which nothing parries", lines.join(" or ")),
    })
}

fn key_to_json(key: &Key, position: &Position) -> Value {
    let first: Move = key.line[0];
    json!({
        "move": position.coordinates(first),
        "san": position.san(first),
        "mate": key.moves,
        "pv": position.coordinate_line(&key.line),
    })
}
