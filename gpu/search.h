// Principal variation search: a short form of src/search/, for a few thousand nodes a move.
//
// Recursion would keep a copy of each frame for every lane, so the frames are explicit.
#pragma once

#include "moves.h"
#include "neurons.h"

constexpr int MAX_PLY = 24;
constexpr int MATE = 31000, MATE_BOUND = MATE - MAX_PLY, INFINITE = 32000, NO_SCORE = -32001;

struct alignas(8) Entry {
    enum : u8 { LOWER = 1, UPPER = 2 };
    // The key's upper 24 bits, the depth and the bound.
    u32 bits;
    u16 move;
    i16 score;

    INLINE int depth() const { return (bits & 255) / 4; }
    INLINE bool settles(int beta) const { return bits & (score >= beta ? LOWER : UPPER); }
};

// What is too large for a warp's shared memory.
struct alignas(128) Scratch {
    static constexpr int ENTRIES = 1 << 14;
    Neurons::Layer layers[MAX_PLY];
    u32 lists[MAX_PLY][Moves::MAX];
    Entry table[ENTRIES];
    Moves::History history;
    Board::Tasks tasks;
    u32 keys[MAX_PLIES + MAX_PLY];
    Ply plies[MAX_PLIES];
};

struct Frame {
    // What the search below it is of.
    enum : u8 { PASS, REDUCED, NULL_WINDOW, FULL_WINDOW };
    Undo undo;
    u32 picked;
    Moves::Hints hints;
    i16 alpha, beta, best, network_score, eval, length, number;
    u16 best_move;
    i8 depth;
    u8 layer, awaited, ungenerated;
    bool is_pv, expects_cut, is_improving, is_quiet;
};

struct Search {
    Frame frames[MAX_PLY];
    Board board;
    Moves moves;
    Neurons neurons;
    Scratch* scratch_;
    // The moves played in the game.
    int played;
    u32 nodes, most_nodes;

    INLINE Scratch& scratch() const { return *global(scratch_); }

    INLINE void set_up(const Job& job, const Start& start, Scratch& memory) {
        scratch_ = &memory;
        board.set_up(job, start, memory.tasks);
        neurons.set_up(job, board.game(), memory.layers);
        moves.history_ = &memory.history;
        each(Scratch::ENTRIES, [&](int number) { memory.table[number] = Entry{}; });
        for (auto& scores : memory.history) each(Moves::HISTORY, [&](int number) { scores[number] = 0; });
        each(MAX_PLY, [&](int ply) { frames[ply] = Frame{}; });
        played = 0;
    }

    // How often the position stood before, since the clock was reset.
    INLINE int repetitions(int ply) const {
        int now = played + ply, count = 0;
        scratch().keys[now] = board.state.key;
        if (board.state.clock < 4) return 0;
        each(min(int(board.state.clock), now) / 2,
             [&](int back) { count += scratch().keys[now - 2 - 2 * back] == board.state.key; });
        return total(count);
    }

    // Deepens until it has searched so many nodes. There may be no legal move.
    INLINE Ply think(u32 enough) {
        constexpr int MAX_OVERRUN = 6, MAX_DEPTH = 16;
        Frame& root = frames[0];
        Ply found{};
        board.tidy();
        root.network_score = NO_SCORE;
        nodes = 0, most_nodes = ~0u;
        for (int depth = 1, window = INFINITE; depth <= MAX_DEPTH;) {
            open(root, max(found.score - window, -INFINITE), min(found.score + window, +INFINITE), depth,
                 false);
            int alpha = root.alpha, score = run();
            if (nodes > most_nodes) break;
            if (depth == 1) found.network_score = root.network_score, found.legal_moves = root.number;
            if (root.best_move) found.move = root.best_move;
            found.score = score;
            most_nodes = MAX_OVERRUN * enough;
            if (score <= alpha || score >= root.beta)
                window *= 3;
            else if (nodes >= enough || abs(score) >= MATE_BOUND)
                break;
            else
                window = ++depth < 4 ? INFINITE : 25;
        }
        return found;
    }

  private:
    // In place of a score: go on to the next move, or search the frame below.
    static constexpr int GO_ON = 40000, DESCEND = 40001;

    INLINE int run() {
        for (int ply = 0, score = DESCEND;;) {
            score = score == DESCEND ? enter(ply) : resume(ply, -score);
            if (score == GO_ON) score = try_next_move(ply);
            ply += score == DESCEND ? 1 : -1;
            if (ply < 0) return score;
        }
    }

    INLINE static void open(Frame& frame, int alpha, int beta, int depth, bool expects_cut) {
        frame.alpha = alpha, frame.beta = beta, frame.depth = max(depth, 0);
        frame.is_pv = beta - alpha > 1, frame.expects_cut = expects_cut;
    }

    INLINE int descend(int ply, int awaited, int depth, bool expects_cut) {
        Frame& frame = frames[ply];
        frame.awaited = awaited;
        int beta = awaited == Frame::FULL_WINDOW ? frame.beta : frame.alpha + 1;
        open(frames[ply + 1], -beta, -frame.alpha, depth, expects_cut);
        return DESCEND;
    }

    // `context` is 0 for a pass.
    INLINE void note_move(int ply, int context) {
        Frame &frame = frames[ply], &next = frames[ply + 1];
        next.network_score = NO_SCORE;
        next.layer = frame.layer + (context != 0);
        next.hints.earlier[0] = context, next.hints.earlier[1] = frame.hints.earlier[0];
    }

    INLINE int evaluate(int ply) {
        Frame& frame = frames[ply];
        if (frame.network_score == NO_SCORE) {
            const Undo& undo = frames[max(ply - 1, 0)].undo;
            int score;
            if (ply > 0 && Neurons::is_plain(board, undo)) {
                score = neurons.follow(board, undo, frame.layer);
            } else {
                if (ply == 0 || undo.count > 0) neurons.refresh(board, frame.layer);
                score = neurons.evaluate(board, frame.layer);
            }
            frame.network_score = clamp(score, -20000, 20000);
        }
        int left = clamp(board.game().clock_limit - board.state.clock, 0, 100);
        return judge_ending(board.state, frame.network_score) * (100 + left) / 200;
    }

    // All that is tried at a node before its moves.
    INLINE int enter(int ply) {
        Frame& frame = frames[ply];
        Entry entry = scratch().table[board.state.key % Scratch::ENTRIES];
        if (++nodes > most_nodes) return 0;
        if (ply > 0 && (board.state.clock >= board.game().clock_limit || repetitions(ply))) return 0;
        if ((entry.bits ^ board.state.key) >> 8) entry = Entry{};
        if (abs(entry.score) >= MATE_BOUND) entry.score += entry.score > 0 ? -ply : ply;
        int depth = frame.depth, beta = frame.beta;
        if (!frame.is_pv && entry.depth() >= depth && entry.settles(beta)) return entry.score;

        int eval = evaluate(ply);
        if (ply == MAX_PLY - 1) return eval;
        bool is_in_check = board.state.is_in_check;
        int estimate = entry.settles(eval) && abs(entry.score) < MATE_BOUND ? entry.score : eval;
        if (depth == 0 && !is_in_check && estimate >= beta) return estimate;
        frame.eval = is_in_check ? NO_SCORE : eval;
        frame.is_improving = !is_in_check && (ply < 2 || eval > frames[ply - 2].eval);
        frame.best = -INFINITE, frame.best_move = 0, frame.number = 0, frame.length = 0, frame.picked = ~0u;
        frame.hints.hash_move = entry.move;
        frame.ungenerated = Moves::NOISY | Moves::QUIET;
        frames[ply + 1].hints.killer = 0;
        if (is_in_check) return GO_ON;

        if (depth > 0 && !frame.is_pv && abs(beta) < MATE_BOUND) {
            int margin = 55 * (depth - frame.is_improving) + 15;
            if (depth <= 6 && estimate - margin >= beta) return (estimate + beta) / 2;
            if (depth >= 2 && estimate >= beta && frame.hints.earlier[0] &&
                board.state.material.force[board.state.side]) {
                board.pass(frame.undo);
                note_move(ply, 0);
                return descend(ply, Frame::PASS, depth - 4 - depth / 4 - min((estimate - beta) / 200, 2),
                               false);
            }
            if (estimate + 250 + 65 * depth * depth < frame.alpha) frame.depth = depth = 0;
        }
        if (depth >= 4 && ply > 0 && !entry.move) frame.depth--;
        if (depth == 0) {
            frame.best = estimate, frame.alpha = max(int(frame.alpha), estimate);
            frame.ungenerated = Moves::NOISY;
        }
        return GO_ON;
    }

    // The next entry, or 0. Quiet moves are generated only once they are needed.
    INLINE u32 next_entry(Frame& frame, u32* list) {
        for (;;) {
            u32 entry = frame.length ? Moves::pick(list, frame.length, frame.picked) : 0;
            if (entry >> 16 >= ranks::NOISY || !frame.ungenerated) return frame.picked = entry;
            int hash_move = frame.hints.hash_move, wanted = frame.ungenerated;
            int target = board.piece_at[to_of(hash_move)];
            bool may_be_quiet = hash_move && (target == NO_PIECE || (target & 1) == board.state.side);
            if (wanted & Moves::NOISY && !may_be_quiet) wanted = Moves::NOISY;
            frame.length = moves.generate(board, wanted, frame.hints, list, frame.length);
            frame.ungenerated &= ~wanted;
        }
    }

    // Eight times the logarithm to base 2.
    INLINE static int logarithm(u32 number) {
        return 8 * highest_bit(number) + (8 * number >> highest_bit(number)) % 8;
    }

    // In 1/1024 of a ply.
    INLINE static int lateness(const Frame& frame) {
        return 600 + 4 * logarithm(max(int(frame.depth), 1)) * logarithm(frame.number + 1);
    }

    // Whether a move is skipped, or put off until after the quiet ones.
    INLINE bool is_passed_over(int ply, u32* list, u32 entry, int gain) {
        Frame& frame = frames[ply];
        int rank = entry >> 16, move = u16(entry), depth = frame.depth, tolerated = 0;
        bool may_prune = ply > 0 && frame.best > -MATE_BOUND, has_eval = frame.eval != NO_SCORE;
        if (rank == ranks::HASH) return false;
        if (rank <= int(ranks::LOSING)) return may_prune && int(ranks::LOSING) - rank > 110 * depth;
        if (gain) {
            int hope = frame.eval + gain + 130 + 150 * depth;
            if (may_prune && has_eval && hope <= frame.alpha) {
                frame.best = max(int(frame.best), hope);
                return true;
            }
        } else {
            if (!may_prune) return false;
            int left = max(depth - lateness(frame) / 1024, 0);
            bool is_late = frame.number >= (5 + depth * depth) / (frame.is_improving ? 1 : 2) + 1;
            bool is_futile = has_eval && frame.eval + 80 + 70 * left <= frame.alpha;
            if (depth == 0 || ((is_late || is_futile) && !(rank & ranks::CHECKS))) {
                if (rank < int(ranks::KILLER)) frame.picked = ranks::QUIET << 16;
                return true;
            }
            if (!(rank & ranks::IS_ATTACKED)) return false;
            tolerated = rank & ranks::CHECKS ? 160 * depth : 25 * left * left;
        }
        int loss = moves.loss(board, move, gain);
        if (gain && loss > 40 && (depth > 0 || !has_eval)) Moves::demote(list, frame.length, entry, loss);
        return loss > (gain ? 40 : tolerated);
    }

    INLINE int try_next_move(int ply) {
        Frame& frame = frames[ply];
        u32* list = scratch().lists[ply];
        while (u32 entry = frame.best < frame.beta ? next_entry(frame, list) : 0) {
            int move = u16(entry), gain = Moves::gain(board, move), piece = board.piece_at[from_of(move)];
            if (is_passed_over(ply, list, entry, gain)) continue;
            if (!board.make(move, frame.undo)) {
                board.unmake(frame.undo);
                continue;
            }
            note_move(ply, 1 + piece * SQUARES + to_of(move));
            frame.is_quiet = !gain;
            int depth = frame.depth - 1,
                reduction = frame.number > frame.is_pv ? reduce(frame, entry >> 16) : 0;
            frame.number++;
            if (frame.is_pv && (frame.number == 1 || depth < 0))
                return descend(ply, Frame::FULL_WINDOW, depth, false);
            if (depth > 1 && reduction > 0)
                return descend(ply, Frame::REDUCED, max(depth - reduction, 1), true);
            return descend(ply, Frame::NULL_WINDOW, depth, !frame.expects_cut);
        }
        return conclude(ply);
    }

    // For the move just made.
    INLINE int reduce(const Frame& frame, int rank) const {
        int reduction =
            lateness(frame) + 800 * !frame.is_pv + 1000 * frame.expects_cut + 600 * !frame.is_improving;
        reduction -= frame.is_quiet ? clamp((rank - int(ranks::USUAL_QUIET)) / 5, -1500, 1500) : 1300;
        return (reduction - 900 * board.state.is_in_check) / 1024;
    }

    // Takes the score of the search below.
    INLINE int resume(int ply, int score) {
        Frame& frame = frames[ply];
        bool is_over = nodes > most_nodes;
        if (score > frame.alpha && !is_over) {
            if (frame.awaited == Frame::REDUCED)
                return descend(ply, Frame::NULL_WINDOW, frame.depth - 1, !frame.expects_cut);
            if (frame.awaited == Frame::NULL_WINDOW && frame.is_pv)
                return descend(ply, Frame::FULL_WINDOW, frame.depth - 1, false);
        }
        board.unmake(frame.undo);
        if (is_over) return 0;
        if (frame.awaited == Frame::PASS)
            return score < frame.beta ? GO_ON : score >= MATE_BOUND ? frame.beta : score;
        frame.best = max(int(frame.best), score);
        if (score > frame.alpha) frame.best_move = u16(frame.picked), frame.alpha = score;
        return GO_ON;
    }

    INLINE int conclude(int ply) {
        Frame& frame = frames[ply];
        int score = frame.best;
        if (score == -INFINITE) return board.state.is_in_check ? ply - MATE : 0;
        bool is_cut = score >= frame.beta;
        if (is_cut && frame.is_quiet && frame.depth > 0) learn(frame, scratch().lists[ply]);
        u32 bound = is_cut ? Entry::LOWER : frame.best_move ? Entry::LOWER | Entry::UPPER : Entry::UPPER;
        int stored = abs(score) < MATE_BOUND ? score : score > 0 ? score + ply : score - ply;
        Entry& entry = scratch().table[board.state.key % Scratch::ENTRIES];
        u16 move = frame.best_move ? frame.best_move : frame.hints.hash_move;
        // Quiescence would otherwise wipe out what a deeper search found.
        if (frame.depth > 0 || !frame.hints.hash_move)
            entry = Entry{(board.state.key & ~255u) | 4 * frame.depth | bound, move, i16(stored)};
        return score;
    }

    // Rewards the quiet move that cut off, at the cost of those that came before it.
    INLINE void learn(Frame& frame, const u32* list) {
        int bonus = min(180 * frame.depth - 60, 1200);
        frame.hints.killer = frame.best_move;
        for (u32 entry = ~0u; entry > frame.picked;) {
            entry = frame.picked >> 16 == ranks::HASH ? frame.picked : Moves::pick(list, frame.length, entry);
            if (!Moves::gain(board, u16(entry)))
                moves.reward(board, u16(entry), frame.hints, entry == frame.picked ? bonus : -bonus);
        }
    }
};
