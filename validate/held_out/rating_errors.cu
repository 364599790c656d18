// The errors of ratings predicted from the factors of users and items.
extern "C" __global__ void rating_errors(const int *users, const int *items, const float *ratings, const float4 *p, const float4 *q, float *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int pair = i / 8, part = i % 8;
    float4 a = p[users[pair] * 8 + part], b = q[items[pair] * 8 + part];
    float dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    for (int d = 4; d; d /= 2) dot += __shfl_down_sync(~0u, dot, d, 8);
    if (part == 0) out[pair] = ratings[pair] - dot;
}
