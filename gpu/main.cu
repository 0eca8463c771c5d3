// The player of `gorgon datagen-gpu`: a job on the standard input, and its games on the output.
// docs/networks.md says how to build it. As plain C++ it plays the same games on one core.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

#include "self_play.h"

[[noreturn]] static void fail(const char* cause) {
    std::fprintf(stderr, "error: %s\n", cause);
    std::exit(1);
}

// Beyond so many entries in the answer, which take 2 GB, no game is begun.
constexpr u32 ROOM = 1 << 28;

static size_t answer_entries(const Job& job, size_t warps) {
    return std::min(size_t{job.count} * (MAX_PLIES + 1), ROOM + warps * (MAX_PLIES + 1));
}

#ifdef __CUDACC__

// For each multiprocessor. More would leave each too few registers.
constexpr int WARPS = 32;

__global__ __launch_bounds__(LANES, WARPS) void work(const Job* job, Scratch* scratch, Progress* progress,
                                                     Ply* answer) {
    __shared__ Player player;
    player.work(*job, scratch[blockIdx.x], *progress, answer, ROOM);
}

static void check(cudaError_t status) {
    if (status != cudaSuccess) fail(cudaGetErrorString(status));
}

template <class T>
static T* allocate(size_t bytes) {
    void* memory;
    check(cudaMalloc(&memory, bytes));
    return static_cast<T*>(memory);
}

static std::vector<Ply> play(const Job& job, size_t bytes, Progress& progress) {
    int processors, each_holds;
    check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each_holds, work, LANES, 0));
    int warps = processors * std::min(each_holds, WARPS);
    auto its_job = allocate<Job>(bytes);
    auto its_progress = allocate<Progress>(sizeof progress);
    auto its_answer = allocate<Ply>(answer_entries(job, warps) * sizeof(Ply));
    check(cudaMemcpy(its_job, &job, bytes, cudaMemcpyDefault));
    check(cudaMemcpy(its_progress, &progress, sizeof progress, cudaMemcpyDefault));
    work<<<warps, LANES>>>(its_job, allocate<Scratch>(warps * sizeof(Scratch)), its_progress, its_answer);
    check(cudaGetLastError());
    check(cudaMemcpy(&progress, its_progress, sizeof progress, cudaMemcpyDefault));
    std::vector<Ply> answer(progress.written);
    check(cudaMemcpy(answer.data(), its_answer, answer.size() * sizeof(Ply), cudaMemcpyDefault));
    return answer;
}

#else

static std::vector<Ply> play(const Job& job, size_t, Progress& progress) {
    std::vector<Ply> answer(answer_entries(job, 1));
    std::make_unique<Player>()->work(job, *std::make_unique<Scratch>(), progress, answer.data(), ROOM);
    answer.resize(progress.written);
    return answer;
}

#endif

int main() {
    const char* foreign = "the input is not a whole job from this version of `gorgon datagen-gpu`";
    Job head{};
    if (std::fread(&head, sizeof head, 1, stdin) != 1 || head.version != VERSION) fail(foreign);
    // The starts come last.
    size_t bytes = head.starts + size_t{head.count} * sizeof(Start);
    auto job = static_cast<Job*>(std::malloc(bytes));
    if (!job) fail("the job does not fit in memory");
    *job = head;
    if (std::fread(job + 1, 1, bytes - sizeof head, stdin) != bytes - sizeof head) fail(foreign);
    Progress progress{};
    std::vector<Ply> answer = play(*job, bytes, progress);
    std::free(job);
    std::fprintf(stderr, "The player searched about %.1f million nodes.\n", progress.kilonodes * 1024e-6);
    if (std::fwrite(answer.data(), sizeof(Ply), answer.size(), stdout) != answer.size())
        fail("cannot write the games");
}
