// Counts the common neighbours of pairs of vertices by merging lists kept as gaps.
extern "C" __global__ void common_friends(const int2 *pairs, const int *degrees, const unsigned char *gaps, int *out, int stride) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int2 e = pairs[i];
    const unsigned char *a = gaps + e.x * stride, *b = gaps + e.y * stride;
    int left = degrees[e.x], right = degrees[e.y], u = *a, v = *b, common = 0;
    while (left > 0 && right > 0) {
        int order = u - v;
        common += order == 0;
        if (order <= 0) u += *++a + 1, left--;
        if (order >= 0) v += *++b + 1, right--;
    }
    out[i] = common;
}
