// Generates moves, legal or not, and puts them in order.
//
// An entry is a move under its rank. Picking takes the greatest entry below the last, so a list
// needs no sorting, and a move that two steps both give is picked once.
#pragma once

#include "board.h"

namespace ranks {
constexpr u32 HASH = 0xfff0, NOISY = 0xe000, KILLER = 0xd000, USUAL_QUIET = 0x7000, QUIET = 0x2000;
// Less what it loses.
constexpr u32 LOSING = 0x1fff;
// In the rank of a quiet move.
constexpr u32 IS_ATTACKED = 1, CHECKS = 2;
}  // namespace ranks

struct Moves {
    static constexpr int MAX = 320, CONTEXTS = 3, HISTORY = 1 << 14, MOST_HISTORY = 4096;
    enum : u8 { NOISY = 1, QUIET = 2 };
    using History = i16[CONTEXTS][HISTORY];

    // What is known of a node before its moves are.
    struct Hints {
        u16 hash_move, killer;
        // Numbers for the last two moves.
        u16 earlier[CONTEXTS - 1];
    };

    History* history_;
    u32 count;
    // A byte for each square, with a bit for each tier of enemy that attacks it.
    u32 threats[SQUARES / 4];
    // The new moves, or for an exchange, each man's value if he attacks the square.
    u16 found[MAX];

    // Adds the `wanted` sorts to a list of so many entries, and gives its new length.
    INLINE int generate(const Board& board, int wanted, Hints hints, u32* list, int length) {
        int side = board.state.side;
        count = 0;
        if (wanted & QUIET) {
            find_threats(board);
            add_castling(board);
        }
        board.walk_all(side, Ray::QUIET | Ray::CAPTURES, [&](Man man, Ray ray, int to, int target) {
            bool captures = target != NO_PIECE || board.is_en_passant(man.piece, to);
            if (!(ray.flags & (captures ? Ray::CAPTURES : Ray::QUIET))) return;
            if (target != NO_PIECE && (target & 1) == side) return;
            bool is_noisy = captures || (ray.flags & Ray::MAY_PROMOTE && board.promotes(man.piece, to));
            if (wanted & (is_noisy ? NOISY : QUIET)) add(man.square, to);
        });
        int added = min(int(count), MAX - length);
        each(added, [&](int number) {
            int move = found[number];
            list[length + number] = rank(board, move, hints) << 16 | move;
        });
        return length + added;
    }

    // The greatest entry below `last`, or 0.
    INLINE static u32 pick(const u32* list, int length, u32 last) {
        u32 best = 0;
        each(length, [&](int number) {
            u32 entry = list[number];
            if (entry < last) best = max(best, entry);
        });
        return greatest(best);
    }

    INLINE static void demote(u32* list, int length, u32 entry, int loss) {
        each(length, [&](int number) {
            if (list[number] == entry) list[number] = (ranks::LOSING - min(loss, 4000)) << 16 | u16(entry);
        });
    }

    // The material that a move wins at once.
    INLINE static int gain(const Board& board, int move) {
        int piece = board.piece_at[from_of(move)], to = to_of(move), target = board.piece_at[to];
        if (board.is_en_passant(piece, to)) target = piece ^ 1;
        int won = target != NO_PIECE && (target ^ piece) & 1 ? board.rules(target).value : 0;
        if (board.promotes(piece, to))
            won += max(board.rules(board.game().promotions[piece & 1][0]).value - 100, 1);
        return won;
    }

    // What a move that wins `gain` loses in the exchange on its square, or 0. Only the mover uncovers
    // attacks.
    INLINE int loss(Board& board, int move, int gain) {
        int from = from_of(move), to = to_of(move), piece = board.piece_at[from];
        int stake = board.rules(piece).value;
        if (gain >= stake || board.rules(piece).flags & PieceRules::ROYAL) return 0;
        board.piece_at[from] = NO_PIECE;
        each(board.count, [&](int slot) {
            Man man = board.men[slot];
            bool takes_part = man.piece != NO_PIECE && man.square != from &&
                              board.attacks(man.piece, man.square, man.is_unmoved, to);
            found[slot] = takes_part ? 2 * board.rules(man.piece).value + (man.piece & 1) : 0;
        });
        board.piece_at[from] = piece;
        // The mover can be sure of `least`, and the enemy can hold it to `most`.
        int balance = gain, least = -0x7fff, most = min(gain, 0);
        for (int side = ~piece & 1;; side ^= 1) {
            bool is_ours = side == (piece & 1);
            if (is_ours)
                least = max(least, balance);
            else
                most = min(most, balance);
            u32 cheapest = 0;
            each(board.count, [&](int slot) {
                if (found[slot] && (found[slot] & 1) == side)
                    cheapest = max(cheapest, ~u32(found[slot] << 8 | slot));
            });
            cheapest = ~greatest(cheapest);
            if (cheapest == ~0u || least >= most) return -(is_ours ? min(least, most) : max(least, most));
            found[cheapest & 255] = 0;
            balance += is_ours ? stake : -stake;
            stake = cheapest >> 9;
        }
    }

    INLINE void reward(const Board& board, int move, const Hints& hints, int bonus) {
        each(CONTEXTS, [&](int context) {
            i16& score = history(board, move, context, context ? hints.earlier[context - 1] : 0);
            score += bonus - score * abs(bonus) / MOST_HISTORY;
        });
    }

  private:
    INLINE void add(int from, int to) {
        u32 number = fetch_add(count, 1);
        if (number < MAX) found[number] = from | to << 8;
    }

    INLINE int threats_on(int square) const { return threats[square / 4] >> 8 * (square % 4) & 255; }

    INLINE void find_threats(const Board& board) {
        each(SQUARES / 4, [&](int word) { threats[word] = 0; });
        board.walk_all(board.state.side ^ 1, Ray::CAPTURES, [&](Man, Ray ray, int at, int) {
            set_bits(threats[at / 4], 1u << (8 * (at % 4) + ray.tier));
        });
    }

    INLINE void add_castling(const Board& board) {
        int side = board.state.side, king = board.kings[side];
        if (!board.men[board.slot_at[king]].is_unmoved || board.state.is_in_check) return;
        each(2, [&](int wing) {
            auto castling = board.game().castling[side][wing];
            int rook = castling.rook, stride = wing ? -1 : 1;
            if (rook == castling.rook_to || board.is_empty(rook) ||
                !board.men[board.slot_at[rook]].is_unmoved)
                return;
            for (int at = king + stride; at != rook; at += stride)
                if (!board.is_empty(at) || ((castling.king_to - at) * stride > 0 && threats_on(at))) return;
            add(king, rook);
        });
    }

    // The first context is the square that the move leaves.
    INLINE i16& history(const Board& board, int move, int context, u32 earlier) const {
        u32 first = mix(context ? earlier : from_of(move));
        return (*global(
            history_))[context][(first + board.piece_at[from_of(move)] * SQUARES + to_of(move)) % HISTORY];
    }

    INLINE u32 rank(const Board& board, int move, Hints hints) const {
        int from = from_of(move), to = to_of(move), piece = board.piece_at[from], won = gain(board, move);
        int tier = board.rules(piece).tier;
        if (move == hints.hash_move) return ranks::HASH;
        if (won) return ranks::NOISY + min(won, 2000) * 2 + 8 * (7 - tier);
        int score = history(board, move, 0, 0) + history(board, move, 1, hints.earlier[0]) +
                    history(board, move, 2, hints.earlier[1]);
        int lesser = (1 << tier) - 1, here = threats_on(from), there = threats_on(to);
        bool checks = board.attacks(piece, to, false, board.kings[~piece & 1]);
        score += here & lesser ? 4000 : here && tier ? 800 : 0;
        score -= there & lesser ? 4500 : there && tier ? 1200 : 0;
        score += checks && !(there & lesser) ? 3000 : 0;
        u32 rank = move == hints.killer ? ranks::KILLER : (ranks::USUAL_QUIET + score) & ~3u;
        return rank | (there ? ranks::IS_ATTACKED : 0) | (checks ? ranks::CHECKS : 0);
    }
};
