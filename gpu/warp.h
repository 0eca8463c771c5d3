// One warp plays one game. Its lanes all take the same path with the same values, except inside
// `each`, where they share out the work. Without CUDA a warp is one lane, and plays the same games.
#pragma once

#include <cstdint>

using i8 = int8_t;
using u8 = uint8_t;
using i16 = int16_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;

#ifdef __CUDACC__

#define INLINE __device__ __forceinline__
constexpr int LANES = 32;

INLINE int lane() { return threadIdx.x; }
INLINE void meet() { __syncwarp(); }

// These combine a value of each lane's own.
INLINE int total(int share) { return __reduce_add_sync(~0u, share); }
INLINE u32 greatest(u32 share) { return __reduce_max_sync(~0u, share); }
INLINE u32 united(u32 share) { return __reduce_or_sync(~0u, share); }

// These are for one lane among others.
INLINE u32 fetch_add(u32& counter, u32 amount) { return atomicAdd(&counter, amount); }
INLINE void set_bits(u32& word, u32 bits) { atomicOr(&word, bits); }

INLINE int highest_bit(u32 bits) { return 31 - __clz(bits); }

INLINE u64 nanoseconds() {
    u64 now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return __shfl_sync(~0u, now, 0);
}

// Tells the compiler that a pointer is not to shared memory, which makes its loads cheaper.
template <class T>
INLINE T* global(T* pointer) {
    u64 address;
    asm("mov.u64 %0, %1;" : "=l"(address) : "l"(pointer));
    return static_cast<T*>(__cvta_global_to_generic(address));
}

#else

#include <algorithm>
#include <chrono>
#include <cstdlib>

#define INLINE inline
constexpr int LANES = 1;
using std::abs, std::max, std::min;

INLINE int lane() { return 0; }
INLINE void meet() {}
INLINE int total(int share) { return share; }
INLINE u32 greatest(u32 share) { return share; }
INLINE u32 united(u32 share) { return share; }
INLINE u32 fetch_add(u32& counter, u32 amount) { return (counter += amount) - amount; }
INLINE void set_bits(u32& word, u32 bits) { word |= bits; }
INLINE int highest_bit(u32 bits) { return 31 - __builtin_clz(bits); }

INLINE u64 nanoseconds() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

template <class T>
INLINE T* global(T* pointer) {
    return pointer;
}

#endif

template <class Visit>
INLINE void each(int count, Visit visit) {
    meet();
#ifdef __CUDACC__
#pragma unroll 1
#endif
    for (int item = lane(); item < count; item += LANES) visit(item);
    meet();
}

// Adds to a counter that all warps share, and gives its old value.
INLINE u32 claim(u32& counter, u32 amount) {
    u32 old = 0;
    each(1, [&](int) { old = fetch_add(counter, amount); });
    return greatest(old);
}

INLINE int clamp(int value, int least, int most) { return min(max(value, least), most); }
