//! The search's numbers that `scripts/tune/search` fits. Margins are in centipawns, and reductions
//! in 1/1024 of a ply. How they are used is in [`super::params`].

/// Each line is a name, its value, and the step by which the script varies it.
macro_rules! tuned {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $step:literal;)*) => {
        #[cfg_attr(feature = "tune-search", derive(serde::Deserialize), serde(deny_unknown_fields))]
        pub(super) struct Tuned {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        const BUILT_IN: Tuned = Tuned { $($name: $value,)* };
    };
}

tuned! {
    /// Time is shared out as if this many moves were left, and so many more for a hundred pieces
    /// on eight ranks.
    time_horizon = 14, 6;
    time_horizon_by_pieces = 68, 20;
    /// Thousandths of the time saved for each depth that the best move has lasted.
    time_stability = 68, 30;
    /// Hundredths of the time saved between none and all of the nodes going to the best move.
    time_effort = 138, 45;
    /// Thousandths of the time added for each centipawn that the score has fallen.
    time_score_drop = 9, 5;
    aspiration_window = 9, 6;

    /// A network is cheaper to ask than the hand-written evaluation, and sees more that a guess does not.
    network_guess_margin = 170, 50;
    network_guess_margin_per_ply = 45, 18;
    guess_margin_per_ply = 30, 12;

    reverse_futility_per_ply = 57, 16;
    reverse_futility_least = 26, 15;
    /// For each square of the depth.
    reverse_futility_by_depth = 3, 2;
    /// Hundredths of the evaluation's correction, which shows that the position is hard to judge.
    reverse_futility_by_correction = 65, 40;
    /// What the margin loses if the mover's evaluation is rising, and if the last move was a poor one.
    reverse_futility_improving = 54, 25;
    reverse_futility_worsening = 20, 12;
    /// The lead from which reverse futility is trusted for one ply only.
    lopsided = 600, 150;
    razor_margin = 235, 60;
    /// For each square of the depth.
    razor_by_depth = 64, 25;
    /// The depth that a null move saves, before what depth and surplus add.
    null_move_reduction = 4100, 900;
    probcut_margin = 224, 55;

    late_moves = 6, 3;
    /// In tenths of a move, for each square of the depth.
    late_moves_by_depth = 13, 5;
    futility_margin = 70, 30;
    futility_per_ply = 50, 22;
    gain_futility_per_ply = 72, 18;
    noisy_futility_margin = 120, 50;
    history_floor_per_ply = 11000, 1200;
    quiet_loss = 26, 10;
    noisy_loss = 112, 30;
    check_loss = 160, 50;

    reduce_quiet = 1200, 400;
    /// In hundredths of the product of the logarithms of depth and move number.
    reduce_late_quiet = 47, 11;
    reduce_noisy = -19, 500;
    reduce_off_pv = 880, 400;
    reduce_cut_node = 1239, 500;
    reduce_not_improving = 775, 400;
    reduce_under_noisy_hash_move = 732, 500;
    /// Where several earlier moves were refuted.
    reduce_after_refutations = 672, 500;
    /// For each centipawn below alpha that the move is expected to end.
    reduce_by_shortfall = 6, 4;
    /// For every move that is searched, against the depth by which it would have been pruned.
    spare_searched = 700, 400;
    /// For each centipawn by which the evaluation was corrected.
    spare_by_correction = 11, 6;
    spare_former_pv = 336, 500;
    spare_check = 850, 500;
    spare_tactical = 1009, 500;
    /// For each 1024 of history score.
    spare_by_history = 78, 50;
    /// How far a reduced search must beat the best score to be repeated one ply deeper.
    deeper_margin = 46, 20;
    /// A much reduced move gets a ply back if it lost less of the evaluation than this.
    hindsight_small_loss = -3, 30;
    /// A reduced move gives up another ply if it lost more than this.
    hindsight_large_loss = 103, 45;

    history_bonus_per_ply = 260, 80;
    /// Percentages of the bonus: for a move that failed, and for one that found no answer.
    history_malus = 75, 40;
    history_unanswered = 97, 30;
    /// For each centipawn by which a quiet move raised the evaluation.
    history_by_evaluation = 8, 5;
    /// The weight of the evaluation's past errors, in 1/32768: by the pieces, and by the last moves.
    correction_weight = 115, 45;
    correction_by_moves = 108, 45;
    /// How fast those errors are learnt.
    correction_rate = 5, 1;

    /// What orders quiet moves, on the scale of history scores.
    order_check = 16000, 8000;
    order_tactical_push = 10000, 6000;
    /// For leaving a square that a lesser piece attacks, and one that is attacked and unguarded.
    order_escape = 35000, 8000;
    order_unguarded = 12000, 5000;
    order_losing = 32000, 8000;
    /// For each centipawn that the move is expected to gain.
    order_gain = 165, 80;

    quiescence_futility = 90, 50;
}

/// A build for tuning takes all the numbers from the JSON object in `GORGON_TUNED`, if it is set.
#[cfg(feature = "tune-search")]
static TUNED: once_cell::sync::Lazy<Tuned> = once_cell::sync::Lazy::new(|| {
    let Ok(json) = std::env::var("GORGON_TUNED") else { return BUILT_IN };
    serde_json::from_str(&json).unwrap_or_else(|error| {
        eprintln!("error: GORGON_TUNED: {error}");
        std::process::exit(2)
    })
});

#[cfg(not(feature = "tune-search"))]
const TUNED: Tuned = BUILT_IN;

#[inline(always)]
pub(super) fn tuned() -> &'static Tuned {
    &TUNED
}
