//! The standings as text.

use super::elo::{Estimate, Tally};
use super::sprt::Sprt;
use super::standings::{Entrant, Standings};

/// With more players than this, the table leaves out their results against each other.
const MAX_OPPONENTS: usize = 64;

impl Standings {
    /// The crosstable, and for two engines the statistics of their match.
    pub(crate) fn report(&self, sprt: Option<Sprt>) -> String {
        if self.games == 0 {
            return "No games were finished.".to_owned();
        }
        let mut lines = self.crosstable();
        if let Some((first, _)) = self.duel() {
            let Tally { pairs, singles, .. } = first.total;
            let [elo, margin, superiority] = figures(&first.total.estimate());
            lines.extend([
                String::new(),
                self.score_line(),
                format!("Elo difference: {elo} +/- {margin} (95%), LOS: {superiority}"),
                format!("Pairs by points (0 to 2): {pairs:?}, unpaired games: {}", total(&singles)),
            ]);
            lines.extend(sprt.map(|sprt| sprt_line(sprt, pairs)));
        }
        lines.extend(self.entrants.iter().filter_map(forfeit_line));
        lines.join("\n")
    }

    /// A match's wins, losses and draws in Cute Chess's words, or else each engine's points.
    pub(crate) fn score_line(&self) -> String {
        let Some((first, second)) = self.duel() else {
            let points =
                |e: &Entrant| format!("{} {}/{}", e.name, e.total.points(), e.total.count());
            let points: Vec<String> = self.ranking().into_iter().map(points).collect();
            return format!("Points: {}", points.join(", "));
        };
        let ([losses, draws, wins], score) = (first.total.games, first.total.score());
        let (first, second, games) = (&first.name, &second.name, self.games);
        format!("Score of {first} vs {second}: {wins} - {losses} - {draws}  [{score:.3}] {games}")
    }

    /// The state of play, short enough to follow a progress bar.
    pub(crate) fn summary(&self, sprt: Option<Sprt>) -> String {
        let Some((first, _)) = self.duel() else { return self.score_line() };
        let ([losses, draws, wins], pairs) = (first.total.games, first.total.pairs);
        let [elo, margin, _] = figures(&first.total.estimate());
        let ratio = sprt.map(|sprt| format!(", LLR {:.2}", sprt.log_likelihood_ratio(pairs)));
        format!("+{wins} -{losses} ={draws}, Elo {elo} +/- {margin}{}", ratio.unwrap_or_default())
    }

    fn ranking(&self) -> Vec<&Entrant> {
        let mut ranking: Vec<&Entrant> =
            self.entrants.iter().filter(|entrant| entrant.total.count() > 0).collect();
        ranking.sort_by(|a, b| b.total.score().total_cmp(&a.total.score()));
        ranking
    }

    fn crosstable(&self) -> Vec<String> {
        let ranking = self.ranking();
        let titles = ["Rank", "Name", "Elo", "+/-", "LOS", "Games", "Score", "Draws"];
        let opponents = if ranking.len() <= MAX_OPPONENTS { &ranking[..] } else { &[] };
        let ranks = (1..=opponents.len()).map(|rank| rank.to_string());
        let mut rows = vec![titles.map(str::to_owned).into_iter().chain(ranks).collect()];
        for (entrant, rank) in ranking.iter().zip(1..) {
            let (tally, games) = (&entrant.total, entrant.total.count());
            let mut row = vec![format!("{rank}"), entrant.name.clone()];
            row.extend(figures(&tally.estimate()));
            row.push(games.to_string());
            row.extend([tally.score(), tally.games[1] as f64 / games as f64].map(percent));
            row.extend(opponents.iter().map(|other| match entrant.against.get(&other.name) {
                Some(tally) => format!("{}/{}", tally.points(), tally.count()),
                None => "-".to_owned(),
            }));
            rows.push(row);
        }
        align(&rows)
    }
}

fn total(counts: &[u64]) -> u64 {
    counts.iter().sum()
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Elo, margin and likelihood of superiority.
fn figures(estimate: &Estimate) -> [String; 3] {
    let margin = estimate.margin.map(|margin| format!("{margin:.1}"));
    [Some(format!("{:.1}", estimate.elo)), margin, estimate.superiority.map(percent)]
        .map(|figure| figure.unwrap_or_else(|| "n/a".to_owned()))
}

fn sprt_line(sprt: Sprt, pairs: [u64; 5]) -> String {
    let (ratio, (lower, upper)) = (sprt.log_likelihood_ratio(pairs), sprt.bounds());
    let state = sprt.accepted(pairs).map_or("undecided".into(), |h| format!("{h} was accepted"));
    format!("SPRT: llr {ratio:.3}, lbound {lower:.2}, ubound {upper:.2} ({sprt}) - {state}")
}

fn forfeit_line(entrant: &Entrant) -> Option<String> {
    let counts: Vec<String> =
        entrant.forfeits.iter().map(|(cause, count)| format!("{cause} {count}")).collect();
    (!counts.is_empty()).then(|| format!("Forfeits by {}: {}", entrant.name, counts.join(", ")))
}

/// Columns of equal width: the names flush left, the rest flush right.
fn align(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    let cell = |(column, text): (usize, &String)| {
        let gap = " ".repeat(widths[column] - text.chars().count());
        if column == 1 { format!("{text}{gap}") } else { gap + text }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ")).collect()
}
