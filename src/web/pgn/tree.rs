//! A game's tree as the page holds it: a list of nodes, each after its parent.
//!
//! The first node is the start position, and a node's first child continues its line. JSON nested
//! a level for every move would be too deep to read.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::board::Color;
use crate::engine::Score;
use crate::notation::pgn::{PgnGame, Ply, Variation};
use crate::position::Position;
use crate::web::game::check_length;
use crate::web::search::evaluation_view;
use crate::web::view::{color_name, move_view};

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
}

pub(super) fn nodes_of(pgn: &PgnGame) -> Result<Vec<Value>, String> {
    let mut nodes = vec![json!({ "comments": pgn.mainline.comments })];
    let start = Place { node: 0, plies: 0, position: pgn.start.clone() };
    add_line(&mut nodes, start, &[], &pgn.mainline.plies)?;
    Ok(nodes)
}

#[derive(Clone)]
struct Place {
    node: usize,
    /// The half-moves that lead here.
    plies: usize,
    position: Position,
}

fn add_line(
    nodes: &mut Vec<Value>,
    mut place: Place,
    mut preface: &[String],
    plies: &[Ply],
) -> Result<(), String> {
    check_length(place.plies + plies.len())?;
    for ply in plies {
        let (position, node) = (&place.position, nodes.len());
        let after = position.after(ply.mv);
        // A variation with no move is only what it says.
        let (remarks, lines): (Vec<_>, Vec<_>) =
            ply.variations.iter().partition(|variation| variation.plies.is_empty());
        let remarks = remarks.iter().flat_map(|variation| &variation.comments);
        nodes.push(json!({
            "parent": place.node,
            "text": position.coordinates(ply.mv),
            "san": position.san(ply.mv),
            "number": position.fullmove_number(),
            "color": color_name(position.side_to_move()),
            "push": ply.mv.is_push().then(|| move_view(position, ply.mv)["push"].take()),
            "preface": std::mem::take(&mut preface),
            "comments": ply.comments.iter().chain(remarks).collect::<Vec<_>>(),
            "nags": ply.nags,
            "evaluation": recorded_score(ply, &after).map(|score| evaluation_view(&after, score)),
        }));
        for line in lines {
            add_line(nodes, place.clone(), &line.comments, &line.plies)?;
        }
        place = Place { node, plies: place.plies + 1, position: after };
    }
    Ok(())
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

pub(super) fn mainline_of(nodes: &[Node], start: &Position) -> Result<Variation, String> {
    let root = nodes.first().ok_or("the game has no start")?;
    let mut children = vec![Vec::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate().skip(1) {
        let siblings =
            children[..index].get_mut(node.parent).ok_or("a move precedes its parent")?;
        siblings.push(index);
    }
    let mut mainline = Tree { nodes, children: &children }.line(&children[0], start.clone(), 0)?;
    mainline.comments.splice(..0, root.comments.iter().cloned());
    Ok(mainline)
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
            let (nags, comments) = (node.nags.clone(), node.comments.clone());
            line.plies.push(Ply { mv, nags, comments, variations });
            check_length(line.plies.len())?;
            (choices, position) = (&self.children[first], position.after(mv));
        }
        Ok(line)
    }
}
