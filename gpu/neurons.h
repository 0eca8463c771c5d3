// The network's evaluation, as in src/eval/network/stack.rs. Each move of the line has a layer.
#pragma once

#include "board.h"
#include "row.h"

struct Neurons {
    // The inputs of each man's neurons.
    using Layer = Part[MAX_MEN * PARTS];

    const u8* classes_;
    const Part *squares_, *outputs_, *pairs_;
    Layer* layers_;
    int kinds, full_phase;

    INLINE void set_up(const Job& job, const Game& game, Layer* layers) {
        classes_ = table_at<u8>(&job, job.classes);
        squares_ = table_at<Part>(&game, game.squares);
        outputs_ = table_at<Part>(&game, game.outputs);
        pairs_ = table_at<Part>(&game, game.pairs);
        layers_ = layers;
        kinds = game.kinds;
        full_phase = max(int(game.full_phase), 1);
    }

    // Works a layer out from nothing.
    INLINE void refresh(const Board& board, int layer) {
        each(board.count * PARTS, [&](int item) {
            Man viewer = board.men[item / PARTS];
            if (viewer.piece == NO_PIECE) return;
            Part inputs = standing(board, viewer);
            for (int slot = 0; slot < board.count; slot++) {
                Man seen = board.men[slot];
                if (seen.piece != NO_PIECE && slot != item / PARTS) inputs = inputs + sight(viewer, seen);
            }
            global(layers_)[layer][item] = inputs;
        });
    }

    // For the side to move, from a layer that is up to date.
    INLINE int evaluate(const Board& board, int layer) const {
        int phase = phase_of(board), sum = 0;
        const Part* weights = outputs(board, phase);
        each(board.count * PARTS, [&](int item) {
            int piece = board.men[item / PARTS].piece;
            if (piece != NO_PIECE) sum += weigh_squares(global(layers_)[layer][item], weights[piece * PARTS]);
        });
        return centipawns(board, phase, total(sum));
    }

    // Whether one man moved, and at most captured another.
    INLINE static bool is_plain(const Board& board, const Undo& undo) {
        return undo.count == 1 || (undo.count == 2 && board.men[undo.slots[1]].piece == NO_PIECE);
    }

    // Works a layer out from the one before a plain move, and evaluates it.
    INLINE int follow(const Board& board, const Undo& undo, int layer) {
        int mover = undo.slots[0], phase = phase_of(board), sum = 0;
        bool captures = undo.count == 2;
        Man went = undo.lifted[0], fell = undo.lifted[captures], came = board.men[mover];
        const Part *weights = outputs(board, phase), *before = global(layers_)[layer - 1];
        Part *after = global(layers_)[layer], own{};
        each(board.count * PARTS, [&](int item) {
            Man other = board.men[item / PARTS];
            if (other.piece == NO_PIECE || item / PARTS == mover) return;
            Part lost = captures ? sight(other, fell) : Part{};
            Part inputs = before[item] + sight(other, came) - (sight(other, went) + lost);
            own = own + sight(came, other);
            sum += weigh_squares(inputs, weights[other.piece * PARTS]);
            after[item] = inputs;
        });
        own = total(own) + standing(board, came);
        each(PARTS, [&](int part) {
            sum += weigh_squares(own, weights[came.piece * PARTS]);
            after[mover * PARTS + part] = own;
        });
        return centipawns(board, phase, total(sum));
    }

  private:
    static constexpr int CLASSES = 119, PHASES = 16, OUTPUT_SCALE = 4096;

    INLINE static int own_part() { return lane() % PARTS; }

    INLINE Part sight(Man viewer, Man seen) const {
        u32 pair = viewer.piece / 2 * kinds + seen.piece / 2;
        u32 row = pair * 2 * CLASSES + global(classes_)[u32(viewer.view + seen.place)];
        return global(pairs_)[row * PARTS + own_part()];
    }

    INLINE Part standing(const Board& board, Man man) const {
        return global(squares_)[board.place(man.piece, man.square).row * PARTS + own_part()];
    }

    INLINE int phase_of(const Board& board) const {
        return min(int(u32(board.state.material.phase * PHASES) / full_phase), int(PHASES));
    }

    INLINE const Part* outputs(const Board& board, int phase) const {
        return global(outputs_) + (2 * phase + board.state.side) * 64 * PARTS + own_part();
    }

    INLINE static int centipawns(const Board& board, int phase, int sum) {
        const i16* lead = board.state.material.lead;
        int whites = (lead[0] * phase + lead[1] * (PHASES - phase)) / PHASES;
        return (board.state.side ? -whites : whites) + sum / OUTPUT_SCALE;
    }
};

INLINE bool is_for_network(const Material& material) {
    int least = material.pawns[0] + material.pawns[1] ? 6 : 9;
    return min(int(material.men[0]), int(material.men[1])) > 1 && material.men[0] + material.men[1] >= least;
}

// A rough stand-in for the engine's knowledge of endings, so that the search trades down wisely.
INLINE int judge_ending(const State& state, int score) {
    constexpr int MORE_THAN_A_MINOR = 400, WON = 1000;
    const Material& material = state.material;
    int leader = state.side ^ (score < 0), force = material.force[leader];
    if (material.men[leader ^ 1] == 1 && force >= MORE_THAN_A_MINOR) return score + (score < 0 ? -WON : WON);
    if (material.pawns[leader]) return score;
    if (!is_for_network(material)) force -= material.force[leader ^ 1];
    return force < MORE_THAN_A_MINOR ? score / 8 : score;
}
