// Plays a job's games, one after another, beside all the other warps.
#pragma once

#include "search.h"

// What the warps share.
struct Progress {
    u32 started;
    // The `Ply`s and `Finished`s in the answer.
    u32 written;
    u32 kilonodes;
};

struct Player {
    Search search;

    // The answer must have room for every game at its longest, or for `room` entries and one such game a
    // warp.
    INLINE void work(const Job& job, Scratch& scratch, Progress& progress, Ply* answer, u32 room) {
        u64 deadline = nanoseconds() + job.seconds * 1'000'000'000ull;
        for (u32 number;
             claim(progress.written, 0) < room && (number = claim(progress.started, 1)) < job.count;) {
            search.set_up(job, table_at<Start>(&job, job.starts)[number], scratch);
            int result = play(job.nodes, deadline, progress);
            if (result == OUT_OF_TIME) return;
            Ply* record = answer + claim(progress.written, 1 + search.played);
            *reinterpret_cast<Finished*>(record) = Finished{number, u16(search.played), u16(result)};
            each(search.played, [&](int ply) { record[1 + ply] = scratch.plies[ply]; });
        }
    }

  private:
    static constexpr int OUT_OF_TIME = -1;
    // A game is adjudicated after so many plies in a row with such scores.
    static constexpr int WON_PLIES = 6, WON_SCORE = 900, LEVEL_PLIES = 16, LEVEL_SCORE = 10, LEVEL_AFTER = 60;

    INLINE int play(u32 nodes, u64 deadline, Progress& progress) {
        const State& state = search.board.state;
        for (int level = 0, won = 0, lost = 0; search.played < MAX_PLIES;) {
            if (nanoseconds() > deadline) return OUT_OF_TIME;
            if (state.clock >= search.board.game().clock_limit || search.repetitions(0) >= 2) break;
            if (!is_for_network(state.material)) return Finished::ENDING;
            Ply ply = search.think(nodes);
            claim(progress.kilonodes, (search.nodes + 512) / 1024);
            int whites = state.side ? -ply.score : ply.score;
            if (!ply.legal_moves) return Finished::DRAW + clamp(whites, -1, 1);
            search.scratch().plies[search.played++] = ply;
            search.board.make(ply.move, search.frames[0].undo);
            won = whites >= WON_SCORE ? won + 1 : 0;
            lost = whites <= -WON_SCORE ? lost + 1 : 0;
            level = abs(whites) <= LEVEL_SCORE && state.clock > 0 ? level + 1 : 0;
            if (max(won, lost) >= WON_PLIES) return won ? Finished::WHITE_WINS : Finished::BLACK_WINS;
            if (level >= LEVEL_PLIES && search.played >= LEVEL_AFTER) break;
        }
        return Finished::DRAW;
    }
};
