//! A game's tree as the page holds it: a list of nodes, each after its parent.
//!
//! The first node is the start position, and a node's first child continues its line. JSON nested
//! a level for every move would be too deep to read.

use serde::Deserialize;
use serde_json::{Value, json};

use super::note::{NoteView, step_view};
use crate::analysis::judgement::of_ending;
use crate::analysis::notes::{self, Sieve};
use crate::analysis::tally::Tally;
use crate::web::game::check_length;
use crate::web::review::evaluation_after;
use crate::web::search::evaluation_view;
use gorgon_core::board::Color;
use gorgon_core::engine::Score;
use gorgon_core::notation::pgn::{PgnGame, Ply, Variation};
use gorgon_core::position::{Game, Position};

/// As deep as variations are read.
const MAX_DEPTH: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::web) struct Node {
    parent: usize,
    /// The move, in coordinates.
    text: String,
    /// What is said before the move, where it begins a variation.
    preface: Vec<String>,
    comments: Vec<String>,
    nags: Vec<u8>,
    /// What the engine says, which the page keeps apart from all the above.
    review: Option<NoteView>,
}

pub(super) fn nodes_of(pgn: PgnGame) -> Result<Vec<Value>, String> {
    let (sieve, game) = (Sieve::for_game(&pgn), pgn.game());
    let mut nodes = vec![json!({ "comments": pgn.mainline.comments })];
    let start = Place { node: 0, plies: 0, position: pgn.start };
    let last = add_line(&mut nodes, &sieve, start, Vec::new(), pgn.mainline.plies)?;
    score_the_win(&mut nodes, last, &game);
    Ok(nodes)
}

/// PGN has no `[%eval]` for a game that is won, but a graph of the scores needs its last.
fn score_the_win(nodes: &mut [Value], last: usize, game: &Game) {
    let is_scored = |node: &Value| !node["evaluation"].is_null();
    if let Some(outcome) = game.outcome().filter(|outcome| outcome.winner().is_some())
        && nodes.iter().any(is_scored)
    {
        let score = of_ending(outcome, game.position().side_to_move());
        nodes[last]["evaluation"] = evaluation_after(game, score);
    }
}

#[derive(Clone)]
struct Place {
    node: usize,
    /// The half-moves that lead here.
    plies: usize,
    position: Position,
}

/// Returns the line's last node.
fn add_line(
    nodes: &mut Vec<Value>,
    sieve: &Sieve,
    mut place: Place,
    mut preface: Vec<String>,
    plies: Vec<Ply>,
) -> Result<usize, String> {
    check_length(place.plies + plies.len())?;
    for mut ply in plies {
        let (position, node) = (&place.position, nodes.len());
        let after = position.after(ply.mv);
        let verdict = sieve.take(&mut ply, position);
        let review = NoteView::of_file(verdict, notes::take_summary(&mut ply), position);
        let score = recorded_score(&ply, &after);
        // A variation with no move is only what it says.
        let (remarks, lines): (Vec<_>, Vec<_>) =
            ply.variations.into_iter().partition(|variation| variation.plies.is_empty());
        ply.comments.extend(remarks.into_iter().flat_map(|variation| variation.comments));
        let mut view = step_view(position, ply.mv);
        view["parent"] = json!(place.node);
        view["preface"] = json!(std::mem::take(&mut preface));
        view["comments"] = json!(ply.comments);
        view["nags"] = json!(ply.nags);
        view["evaluation"] = json!(score.map(|score| evaluation_view(&after, score)));
        view["review"] = json!(review);
        nodes.push(view);
        for line in lines {
            add_line(nodes, sieve, place.clone(), line.comments, line.plies)?;
        }
        place = Place { node, plies: place.plies + 1, position: after };
    }
    Ok(place.node)
}

/// A move's `[%eval 0.35]` or `[%eval #-3]`, for the side that moves next.
fn recorded_score(ply: &Ply, after: &Position) -> Option<Score> {
    let (_, rest) = ply.comments.iter().find_map(|comment| comment.split_once("[%eval "))?;
    let text = rest.split([']', ',']).next()?.trim();
    let sign = if after.side_to_move() == Color::White { 1 } else { -1 };
    Some(match text.strip_prefix('#') {
        Some(moves) => Score::Mate(sign * i32::from(moves.parse::<i16>().ok()?)),
        None => {
            let centipawns = (text.parse::<f32>().ok()? * 100.0).round() as i16;
            Score::Centipawns(sign * i32::from(centipawns))
        }
    })
}

/// Gives `pgn` the tree's moves, with what the author and the engine say of them.
pub(super) fn set_moves(pgn: &mut PgnGame, nodes: &[Node]) -> Result<(), String> {
    let root = nodes.first().ok_or("the game has no start")?;
    let mut children = vec![Vec::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate().skip(1) {
        let siblings =
            children[..index].get_mut(node.parent).ok_or("a move precedes its parent")?;
        siblings.push(index);
    }
    let tree = Tree { nodes, children: &children };
    pgn.mainline = tree.line(&children[0], pgn.start.clone(), 0)?;
    pgn.mainline.comments.splice(..0, root.comments.iter().cloned());
    if nodes.iter().any(|node| node.review.is_some()) {
        let mainline = std::iter::successors(children[0].first(), |&&node| children[node].first());
        let reviews = Vec::from_iter(mainline.map(|&node| nodes[node].review.as_ref()));
        notes::conclude(pgn, summary_of(&pgn.game(), &reviews));
    }
    Ok(())
}

/// A new one if every move has been reviewed here, and else any that came with the file.
fn summary_of(game: &Game, reviews: &[Option<&NoteView>]) -> Option<String> {
    let notes =
        game.start().along(game.moves()).zip(reviews).map(|((position, _), review)| {
            review.filter(|review| review.is_new)?.note(&position).ok()
        });
    match notes.collect::<Option<Vec<_>>>() {
        Some(notes) => Some(notes::summary(Tally::of_game(game, notes.iter()))),
        None => reviews.last().copied()??.summary.clone(),
    }
}

struct Tree<'a> {
    nodes: &'a [Node],
    children: &'a [Vec<usize>],
}

impl<'a> Tree<'a> {
    /// The line that begins with the first of `choices`, with the others as its variations.
    fn line(
        &self,
        mut choices: &'a [usize],
        mut position: Position,
        depth: usize,
    ) -> Result<Variation, String> {
        if depth > MAX_DEPTH {
            return Err(format!("variations are nested more than {MAX_DEPTH} deep"));
        }
        let mut line = Variation::default();
        while let Some((&first, others)) = choices.split_first() {
            let node = &self.nodes[first];
            let mv = position.parse_move(&node.text).map_err(|error| error.to_string())?;
            let variations =
                others.chunks(1).map(|one| self.line(one, position.clone(), depth + 1));
            let variations = variations.collect::<Result<_, _>>()?;
            node.preface.iter().for_each(|comment| line.add_comment(comment));
            let mut ply = Ply::new(mv);
            (ply.nags, ply.comments) = (node.nags.clone(), node.comments.clone());
            ply.variations = variations;
            if let Some(review) = &node.review {
                review.note(&position)?.put(&mut ply, &position);
            }
            line.plies.push(ply);
            check_length(line.plies.len())?;
            (choices, position) = (&self.children[first], position.after(mv));
        }
        Ok(line)
    }
}
