//! Runs an EPD test suite and scores it.

use std::io::{self, BufRead};

use serde_json::json;

use super::batch::{Batch, BatchError};
use super::finding::Finding;
use super::{Format, live, score};
use gorgon_core::catalog::Catalog;
use gorgon_core::engine::{BestMove, Score};
use gorgon_core::files::text::printable;
use gorgon_core::notation::epd::{self, Epd};
use gorgon_core::notation::{excerpt, shuffled};
use gorgon_core::position::{Game, Move, Position};
use gorgon_core::variant::Variant;

/// A position and what the engine must do in it.
struct Test {
    line: usize,
    id: Option<String>,
    position: Position,
    /// `bm`: it must play one of these, if there are any.
    best: Vec<Move>,
    /// `am`: it must play none of these.
    avoid: Vec<Move>,
    /// `dm`: it must see a mate in at most this many moves. Below 1, the side to move is mated.
    mate: Option<i32>,
}

/// Over all files.
#[derive(Default)]
pub(crate) struct Totals {
    positions: u64,
    tests: u64,
    solved: u64,
}

/// `totals` is set once there is a position to sum up.
pub(crate) fn run(
    batch: &mut Batch,
    input: impl BufRead,
    totals: &mut Option<Totals>,
) -> Result<(), BatchError> {
    let (catalog, variant) = (batch.catalog.clone(), batch.variant.clone());
    let (pick, evaluation) = (batch.pick.clone(), batch.analyst.evaluation.clone());
    let parse = |(line, epd): (usize, Epd)| {
        let test = Test::read(line, &epd, &variant, &catalog);
        test.and_then(|test| evaluation.refusal(test.position.variant()).map_or(Ok(test), Err))
            .map_err(|cause| format!("line {line}: {cause}"))
    };
    let tests = pick.by_number(epd::read(Box::new(input))).map(|entry| entry.map(parse));
    batch.work_through("positions", tests, |batch, test| {
        run_one(batch, &test, totals.get_or_insert_default())
    })
}

pub(crate) fn sum_up(
    batch: &Batch,
    &Totals { positions, tests, solved }: &Totals,
) -> io::Result<()> {
    let summary = match (batch.format, tests) {
        (Format::Json, _) => {
            json!({ "positions": positions, "tests": tests, "solved": solved }).to_string()
        }
        (_, 0) => format!("Analysed {positions}; none has a bm, am or dm to score"),
        _ => format!("Solved {solved} of {tests} ({:.1}%)", 100.0 * solved as f64 / tests as f64),
    };
    batch.print(summary + "\n")
}

fn run_one(batch: &mut Batch, test: &Test, totals: &mut Totals) -> io::Result<()> {
    let progress = format!("line {}, solved {} of {}", test.line, totals.solved, totals.tests);
    batch.progress.set_message(progress);
    let game = Game::new(test.position.clone());
    batch.analyst.engine.clear();
    batch.analyst.limits.mate = test.mate.filter(|&moves| moves > 0).map(i32::unsigned_abs);
    let finding = batch.analyst.search(&game)?;
    if batch.analyst.is_interrupted() {
        return Ok(());
    }
    let solved = test.is_solved_by(&finding.result);
    totals.positions += 1;
    totals.tests += u64::from(solved.is_some());
    totals.solved += u64::from(solved == Some(true));
    let evaluation = batch.note_evaluation(test.position.variant());
    if batch.format != Format::Json {
        return batch.print(printable(&test.row(&batch.file_prefix(), &finding, solved)) + "\n");
    }
    let mut object = live::result_to_json(&game, &finding, &evaluation);
    object["file"] = json!(batch.file);
    object["line"] = json!(test.line);
    object["id"] = json!(test.id);
    object["solved"] = json!(solved);
    batch.print(format_args!("{object}\n"))
}

impl Test {
    fn read(line: usize, epd: &Epd, default: &Variant, catalog: &Catalog) -> Result<Self, String> {
        for code in ["bm", "am", "dm"] {
            if let Some(other) = epd.swallower_of(code) {
                return Err(format!("{code} follows \"{}\" with no semicolon", excerpt(other)));
            }
        }
        let text = |code| epd.operands(code).map(|words| words.join(" "));
        let variant = match text("variant") {
            Some(name) if !name.eq_ignore_ascii_case(default.name()) => {
                catalog.get(&name).map_err(|error| error.to_string())?
            }
            _ => default.clone(),
        };
        let position = shuffled::position(&variant, &|name| catalog.get(name), &|variant| {
            epd.position(variant)
        })
        .map_err(|error| error.to_string())?;
        let moves = |code| {
            let Some(text) = text(code) else { return Ok(Vec::new()) };
            let words = text.split([' ', ',']).filter(|word| !word.is_empty());
            match words.map(|word| position.parse_move(word)).collect::<Result<Vec<_>, _>>() {
                Ok(moves) if moves.is_empty() => Err(format!("{code} names no move")),
                read => read.map_err(|error| format!("{code}: {error}")),
            }
        };
        let mate = text("dm").map(|text| {
            text.parse().map_err(|_| format!("dm: \"{}\" is not a number of moves", excerpt(&text)))
        });
        let (best, avoid, mate) = (moves("bm")?, moves("am")?, mate.transpose()?);
        Ok(Self { line, id: text("id"), position, best, avoid, mate })
    }

    /// `None` if nothing is asked.
    fn is_solved_by(&self, result: &BestMove) -> Option<bool> {
        let plays_one_of = |moves: &[Move]| result.best.is_some_and(|mv| moves.contains(&mv));
        let sees_mate = |wanted: i32| match result.score {
            Score::Mate(moves) if wanted > 0 => (1..=wanted).contains(&moves),
            Score::Mate(moves) => (wanted..=0).contains(&moves),
            Score::Centipawns(_) => false,
        };
        let checks = [
            (!self.best.is_empty()).then(|| plays_one_of(&self.best)),
            (!self.avoid.is_empty()).then(|| !plays_one_of(&self.avoid)),
            self.mate.map(sees_mate),
        ];
        checks.into_iter().flatten().reduce(|all, passed| all && passed)
    }

    fn row(&self, file: &str, finding: &Finding, solved: Option<bool>) -> String {
        let (position, result) = (&self.position, &finding.result);
        let mut notes = Vec::new();
        for (code, moves) in [("bm", &self.best), ("am", &self.avoid)] {
            let names: Vec<String> = moves.iter().map(|&mv| position.san(mv)).collect();
            notes.extend((!names.is_empty()).then(|| format!("{code} {}", names.join(" "))));
        }
        notes.extend(self.mate.map(|moves| match finding.mate {
            Some((_, verdict)) => format!("dm {moves}: {verdict}"),
            None => format!("dm {moves}"),
        }));
        notes.extend(result.best.and_then(|mv| {
            position.push_in_words(mv).map(|words| format!("{} {words}", position.san(mv)))
        }));
        notes.extend(result.is_exact.then(|| "exact".to_owned()));
        let row = format!(
            "{:<6} {:<16} {:<8} {:>7}  depth {:<3} {}",
            solved.map_or("-", |solved| if solved { "solved" } else { "FAILED" }),
            self.id.clone().unwrap_or_else(|| format!("{file}line {}", self.line)),
            result.best.map_or_else(|| "(none)".to_owned(), |mv| position.san(mv)),
            score::signed(result.score, position.side_to_move()),
            result.depth,
            notes.join("; "),
        );
        row.trim_end().to_owned()
    }
}
