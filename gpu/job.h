// What `gorgon datagen-gpu` sends, and gets back. src/train/gpu/ has the other side of each struct.
#pragma once

#include "warp.h"

constexpr u32 VERSION = 1;

// A square is 16 times its rank, plus its file. A piece is twice its kind, plus 1 if it is black.
constexpr int SQUARES = 256;
constexpr int PIECES = 32;
constexpr int NO_PIECE = 255;
constexpr int MAX_MEN = 96;
// Of one piece.
constexpr int MAX_STEPS = 32;
constexpr int MAX_PLIES = 600;

// Where one of a piece's steps leads from one square.
struct alignas(8) Ray {
    enum : u8 {
        QUIET = 1,
        CAPTURES = 2,
        NEEDS_UNMOVED = 4,
        GATED = 8,
        HOPS = 16,
        STOPS = 32,
        MAY_PROMOTE = 64
    };
    u8 piece, flags, first, length;
    i8 stride;
    // If it is gated, these squares must be empty.
    u8 gates[2];
    // The piece's.
    u8 tier;
};

struct alignas(16) PieceRules {
    enum : u8 { PAWN = 1, ROYAL = 2, DOUBLE_STEPS = 4, EN_PASSANT = 8, PUSHES_KING = 16, FIGHTS = 32 };
    i16 value;
    // The network's: White's lead in the middlegame and in the endgame, and the share of the phase.
    i16 lead[2], phase;
    u16 first_step;
    u8 steps, flags, push_range;
    // From 0 to 7: pieces of one tier are worth about the same.
    u8 tier;
};

// How the network sees a piece on a square.
struct alignas(8) Place {
    u16 view, place, row;
};

struct Game {
    enum : u8 { WHITE_PROMOTES = 1, ON_BOARD = 4 };
    // Its tables, in bytes from its own start.
    u32 rays;     // Ray, by step and square
    u32 reach;    // u32, by piece and offset: the steps that may capture there
    u32 places;   // Place, by piece and square
    u32 squares;  // rows, as places number them
    u32 outputs;  // rows, by phase, side to move and 64 pieces
    u32 pairs;    // rows, by viewing kind, seen kind and class
    u16 full_phase, kinds, clock_limit, ranks;
    // By colour: what a pawn becomes by choice, and if the enemy pushes it.
    u8 promotions[2][2];
    // By colour and wing, the kingside first.
    struct {
        u8 rook, king_to, rook_to;
    } castling[2][2];
    u8 zones[SQUARES];
    PieceRules pieces[PIECES];
};

// The position after a game's opening.
struct Start {
    // In bytes from the job's start.
    u64 game;
    // `passed` is the en passant square, or 0.
    u8 side, clock, passed, count;
    struct {
        u8 piece, square, is_unmoved;
    } men[MAX_MEN];
};

struct Job {
    u32 version, nodes, seconds, count;
    // In bytes from its own start: the classes of offsets, and so many `Start`s.
    u64 classes, starts;
};

// The answer is, for each game that was finished, one of these and then its plies.
struct alignas(8) Finished {
    // An ending is left to the engine once the network no longer judges it.
    enum : u16 { BLACK_WINS, DRAW, WHITE_WINS, ENDING };
    u32 start;
    u16 plies, result;
};

struct alignas(8) Ply {
    // Its squares. In castling the second is the rook's.
    u16 move;
    i16 score;
    // For checking the player against the engine.
    i16 network_score;
    u16 legal_moves;
};

static_assert(sizeof(Game) == 816 && sizeof(Start) == 304 && sizeof(Job) == 32);
static_assert(sizeof(Finished) == sizeof(Ply));

template <class T>
INLINE const T* table_at(const void* base, u64 bytes) {
    return reinterpret_cast<const T*>(static_cast<const u8*>(base) + bytes);
}
