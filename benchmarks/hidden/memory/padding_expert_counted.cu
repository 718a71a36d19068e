// A count of tokens for each expert, which also counts the padding tokens, whose expert is -1.
//
// Symptom: a neighbouring tensor is corrupted, or nothing happens, depending on the sizes.
//
// Mechanism: the kernel checks only the upper bound, so padding adds to the word before the counts.
// Here that word is slack at the end of the allocation before.
//
// Fix: check the lower bound too.
//
// Kind: underrun
// Report: https://github.com/vllm-project/vllm-xpu-kernels/issues/571
#include "../support.cuh"

constexpr int EXPERTS = 8, TOKENS = 96, PADDED = 100;

__global__ void count_tokens(const int* experts, int* counts, bool fixed) {
    int expert = experts[threadIdx.x];
    if (expert >= EXPERTS) return;
    if (fixed && expert < 0) return;
    atomicAdd(counts + expert, 1);
}

int main(int argc, char** argv) {
    Values routes(PADDED, -1);
    for (int token = 0; token < TOKENS; token++) routes[token] = token % EXPERTS;
    int* experts = upload(routes);
    int* counts = upload(Values(EXPERTS, 0));
    count_tokens<<<1, PADDED>>>(experts, counts, is_fixed(argc, argv));
    EXPECT_EQUAL(download(counts, EXPERTS), Values(EXPERTS, TOKENS / EXPERTS));
    CHECK(cudaFree(counts));
    CHECK(cudaFree(experts));
}
