// A position: its attacks, and making moves. A pawn that may choose always becomes the best piece.
#pragma once

#include "job.h"

// A piece on the board, or `NO_PIECE` once captured.
struct alignas(8) Man {
    u16 view, place;
    u8 piece, square;
    // It has its first moves, or may castle.
    u16 is_unmoved;
};

struct Material {
    i16 lead[2], phase;
    // By colour. `force` is the worth of the officers that can capture.
    u16 force[2];
    u8 men[2], pawns[2];
};

// What taking a move back restores from a copy.
struct alignas(16) State {
    u32 key;
    u16 tasks[2];
    u8 side, clock, passed, is_in_check;
    Material material;
};

struct Undo {
    State state;
    // The mover first, and then what it captured or moved.
    Man lifted[3];
    u8 slots[3], count;
};

INLINE int from_of(int move) { return move & 255; }
INLINE int to_of(int move) { return move >> 8; }

INLINE u32 mix(u32 bits) {
    bits = (bits + 1) * 0x9e3779b1u;
    bits = (bits ^ bits >> 15) * 0x85ebca6bu;
    return bits ^ bits >> 13;
}

struct Board {
    // A task is one step of one man, which a lane follows. Promotions add to them.
    static constexpr int STEP_BITS = 9;
    using Tasks = u16[2][MAX_MEN * MAX_STEPS];

    State state;
    const Game* game_;
    const Ray* rays_;
    const u32* reach_;
    const Place* places_;
    Tasks* tasks_;
    int count;
    Man men[MAX_MEN];
    u8 piece_at[SQUARES], slot_at[SQUARES], kings[2];

    INLINE const Game& game() const { return *global(game_); }
    INLINE const PieceRules& rules(int piece) const { return game().pieces[piece]; }
    INLINE Place place(int piece, int square) const { return global(places_)[piece * SQUARES + square]; }
    INLINE Ray ray(int step, int square) const { return global(rays_)[step * SQUARES + square]; }
    INLINE bool is_empty(int square) const { return piece_at[square] == NO_PIECE; }

    INLINE bool promotes(int piece, int to) const {
        return game().zones[to] & Game::WHITE_PROMOTES << (piece & 1) &&
               rules(piece).flags & PieceRules::PAWN;
    }

    INLINE bool is_en_passant(int piece, int to) const {
        return to == state.passed && to != 0 && rules(piece).flags & PieceRules::EN_PASSANT;
    }

    INLINE void set_up(const Job& job, const Start& start, Tasks& tasks) {
        game_ = table_at<Game>(&job, start.game);
        rays_ = table_at<Ray>(game_, game().rays);
        reach_ = table_at<u32>(game_, game().reach);
        places_ = table_at<Place>(game_, game().places);
        tasks_ = &tasks;
        state = State{0, {}, start.side, start.clock, start.passed, false, {}};
        each(SQUARES, [&](int square) { piece_at[square] = NO_PIECE; });
        count = start.count;
        for (int slot = 0; slot < count; slot++)
            land(slot, start.men[slot].piece, start.men[slot].square, start.men[slot].is_unmoved);
        count_material();
        state.is_in_check = sides_in_check() >> state.side & 1;
    }

    // Forgets the captured men, so that they cost nothing. No move can be taken back across this.
    INLINE void tidy() {
        int kept = 0;
        state.tasks[0] = state.tasks[1] = 0;
        for (int slot = 0; slot < count; slot++) {
            Man man = men[slot];
            if (man.piece == NO_PIECE) continue;
            men[kept] = man;
            slot_at[man.square] = kept;
            add_tasks(kept++);
        }
        count = kept;
    }

    // Visits the squares that a ray reaches, the one that stops it included.
    template <class Visit>
    INLINE void walk(Ray ray, bool is_unmoved, Visit visit) const {
        if (ray.flags & Ray::NEEDS_UNMOVED && !is_unmoved) return;
        if (ray.flags & Ray::GATED && !(is_empty(ray.gates[0]) && is_empty(ray.gates[1]))) return;
        int left = ray.length, at = ray.first;
        if (ray.flags & Ray::HOPS) {
            for (bool is_over = false; left > 0 && !is_over; left--, at += ray.stride)
                is_over = !is_empty(at);
            if (ray.flags & Ray::STOPS) left = min(left, 1);
        }
        for (; left > 0; left--, at += ray.stride) {
            int found = piece_at[at];
            visit(at, found);
            if (found != NO_PIECE) break;
        }
    }

    // Calls `visit(man, ray, square, piece there)` along those rays of one side that have some of `flags`.
    template <class Visit>
    INLINE void walk_all(int side, int flags, Visit visit) const {
        each(state.tasks[side], [&](int number) {
            int task = (*global(tasks_))[side][number];
            Man man = men[task >> STEP_BITS];
            Ray its = ray(task % (1 << STEP_BITS), man.square);
            if (its.piece == man.piece && its.flags & flags)
                walk(its, man.is_unmoved, [&](int at, int found) { visit(man, its, at, found); });
        });
    }

    INLINE bool attacks(int piece, int from, bool is_unmoved, int target) const {
        int offset = target + (target & 0xf0) - from - (from & 0xf0) + 15 * 32 + 15;
        bool is_hit = false;
        for (u32 steps = global(reach_)[piece * 1024 + offset]; steps; steps ^= 1u << highest_bit(steps))
            walk(ray(rules(piece).first_step + highest_bit(steps), from), is_unmoved,
                 [&](int at, int) { is_hit |= at == target; });
        return is_hit;
    }

    // Says whether the move was legal. It must be taken back in either case.
    INLINE bool make(int move, Undo& undo) {
        int from = from_of(move), to = to_of(move), side = state.side;
        int slot = slot_at[from], piece = piece_at[from], target = piece_at[to];
        int flags = rules(piece).flags;
        bool takes_passer = is_en_passant(piece, to);
        pass(undo);
        lift(slot, undo);
        if (target != NO_PIECE && (target & 1) == side) {
            auto castling = game().castling[side][to < from];
            int rook = slot_at[to];
            lift(rook, undo);
            land(slot, piece, castling.king_to);
            land(rook, target, castling.rook_to);
        } else {
            bool changes_material = target != NO_PIECE || takes_passer;
            if (changes_material)
                lift(slot_at[takes_passer ? to + (side ? 16 : -16) : to], undo);
            else if (flags & PieceRules::DOUBLE_STEPS && abs(to - from) == 32)
                state.passed = (from + to) / 2;
            state.key ^= state.passed;
            changes_material |= arrive(slot, piece, to, side);
            if (rules(piece).push_range) changes_material |= push(from, to, side, undo);
            if (changes_material) count_material();
            if (changes_material || flags & PieceRules::PAWN) state.clock = 0;
        }
        int checked = sides_in_check();
        state.is_in_check = checked >> (side ^ 1) & 1;
        return !(checked >> side & 1);
    }

    INLINE void pass(Undo& undo) {
        undo.state = state;
        undo.count = 0;
        state.key ^= 0xa3c59ac3u ^ state.passed;
        state.side ^= 1;
        state.clock++;
        state.passed = 0;
    }

    INLINE void unmake(const Undo& undo) {
        each(undo.count, [&](int number) { piece_at[men[undo.slots[number]].square] = NO_PIECE; });
        each(undo.count, [&](int number) { put(undo.slots[number], undo.lifted[number]); });
        state = undo.state;
    }

  private:
    INLINE static u32 key_of(Man man) { return mix(man.piece | man.square << 8 | man.is_unmoved << 16); }

    INLINE void put(int slot, Man man) {
        men[slot] = man;
        piece_at[man.square] = man.piece;
        slot_at[man.square] = slot;
        if (rules(man.piece).flags & PieceRules::ROYAL) kings[man.piece & 1] = man.square;
    }

    INLINE void land(int slot, int piece, int square, bool is_unmoved = false) {
        Place where = place(piece, square);
        Man man{where.view, where.place, u8(piece), u8(square), is_unmoved};
        put(slot, man);
        state.key ^= key_of(man);
    }

    INLINE void lift(int slot, Undo& undo) {
        Man man = men[slot];
        int number = undo.count++;
        undo.lifted[number] = man;
        undo.slots[number] = slot;
        men[slot].piece = piece_at[man.square] = NO_PIECE;
        state.key ^= key_of(man);
    }

    // Lands a piece that `side` has moved, and says whether it promoted.
    INLINE bool arrive(int slot, int piece, int to, int side) {
        bool is_promoted = promotes(piece, to);
        land(slot, is_promoted ? game().promotions[piece & 1][(piece & 1) != side] : piece, to);
        if (is_promoted) add_tasks(slot);
        return is_promoted;
    }

    // The push that follows a move along a line. Says whether it promoted a pawn.
    INLINE bool push(int from, int to, int side, Undo& undo) {
        int files = clamp(to % 16 - from % 16, -1, 1), ranks = clamp(to / 16 - from / 16, -1, 1);
        auto next = [&](int at) {
            u32 file = at % 16 + files, rank = at / 16 + ranks;
            return (file | rank) < 16 && game().zones[16 * rank + file] & Game::ON_BOARD
                       ? int(16 * rank + file)
                       : -1;
        };
        int at = next(to), distance = 1;
        for (; at >= 0 && is_empty(at); distance++) at = next(at);
        if (at < 0) return false;
        int piece = piece_at[at], flags = rules(piece).flags;
        const PieceRules& pusher = rules(piece_at[to]);
        bool is_spared = flags & PieceRules::ROYAL && !(pusher.flags & PieceRules::PUSHES_KING);
        bool is_pawn = flags & PieceRules::PAWN;
        if ((piece & 1) == side ? !is_pawn || distance > 1 : is_spared || distance > pusher.push_range)
            return false;
        int barred_rank = !is_pawn || ranks == 0 ? -1 : piece & 1 ? game().ranks - 1 : 0;
        int end = at;
        for (int on = next(at); on >= 0 && is_empty(on) && on / 16 != barred_rank; on = next(on)) end = on;
        if (end == at) return false;
        int slot = slot_at[at];
        lift(slot, undo);
        return arrive(slot, piece, end, side);
    }

    INLINE void add_tasks(int slot) {
        int piece = men[slot].piece, first = state.tasks[piece & 1];
        const PieceRules& its = rules(piece);
        each(its.steps, [&](int step) {
            (*global(tasks_))[piece & 1][first + step] = slot << STEP_BITS | (its.first_step + step);
        });
        state.tasks[piece & 1] = first + its.steps;
    }

    INLINE void count_material() {
        int middle = 0, end = 0, phase = 0, forces = 0, counts = 0;
        each(count, [&](int slot) {
            int piece = men[slot].piece;
            if (piece == NO_PIECE) return;
            PieceRules its = rules(piece);
            middle += its.lead[0], end += its.lead[1], phase += its.phase;
            // In quarters, so that each side's sum fits half a word.
            forces += (its.flags & PieceRules::FIGHTS ? its.value / 4 : 0) << 16 * (piece & 1);
            counts += (its.flags & PieceRules::PAWN ? 0x10001 : 1) << 8 * (piece & 1);
        });
        forces = total(forces), counts = total(counts);
        state.material = Material{{i16(total(middle)), i16(total(end))},
                                  i16(total(phase)),
                                  {u16(4 * u16(forces)), u16(4 * (forces >> 16))},
                                  {u8(counts), u8(counts >> 8)},
                                  {u8(counts >> 16), u8(counts >> 24)}};
    }

    // A bit for each colour.
    INLINE int sides_in_check() const {
        u32 sides = 0;
        each(count, [&](int slot) {
            Man man = men[slot];
            int enemy = ~man.piece & 1;
            if (man.piece != NO_PIECE && attacks(man.piece, man.square, man.is_unmoved, kings[enemy]))
                sides |= 1 << enemy;
        });
        return united(sides);
    }
};
