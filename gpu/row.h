// The network's arithmetic, as in src/eval/network/lanes.rs. On a GPU four lanes share a row.
#pragma once

#include "warp.h"

constexpr int WIDTH = 32;
constexpr int ONE = 1024;
constexpr int PARTS = LANES > 1 ? 4 : 1;

// One lane's part of a row, two neurons to a word.
struct alignas(16) Part {
    static constexpr int WORDS = WIDTH / PARTS / 2;
    u32 words[WORDS];
};

#ifdef __CUDACC__

INLINE u32 add_halves(u32 a, u32 b) { return __vadd2(a, b); }
INLINE u32 subtract_halves(u32 a, u32 b) { return __vsub2(a, b); }
INLINE u32 clip_halves(u32 a) { return __vimin_s16x2_relu(a, ONE << 16 | ONE); }

// The sum over all lanes that hold the same part.
INLINE Part total(Part share) {
    for (int distance = PARTS; distance < LANES; distance *= 2)
        for (u32& word : share.words) word = add_halves(word, __shfl_xor_sync(~0u, word, distance));
    return share;
}

#else

INLINE u32 halves(int low, int high) { return u16(low) | u32(u16(high)) << 16; }
INLINE u32 add_halves(u32 a, u32 b) { return halves(a + b, (a >> 16) + (b >> 16)); }
INLINE u32 subtract_halves(u32 a, u32 b) { return halves(a - b, (a >> 16) - (b >> 16)); }
INLINE u32 clip_halves(u32 a) { return halves(clamp(i16(a), 0, ONE), clamp(i16(a >> 16), 0, ONE)); }
INLINE Part total(const Part& share) { return share; }

#endif

INLINE Part operator+(Part a, Part b) {
    for (int at = 0; at < Part::WORDS; at++) a.words[at] = add_halves(a.words[at], b.words[at]);
    return a;
}

INLINE Part operator-(Part a, Part b) {
    for (int at = 0; at < Part::WORDS; at++) a.words[at] = subtract_halves(a.words[at], b.words[at]);
    return a;
}

INLINE int weigh_squares(Part inputs, Part weights) {
    auto term = [](int input, int weight) { return input * ((input * weight + (1 << 14)) >> 15); };
    int sum = 0;
    for (int at = 0; at < Part::WORDS; at++) {
        u32 input = clip_halves(inputs.words[at]), weight = weights.words[at];
        sum += term(input & 0xffff, i16(weight)) + term(input >> 16, int(weight) >> 16);
    }
    return sum;
}
