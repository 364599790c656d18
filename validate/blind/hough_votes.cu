// Points vote for the lines through them.
extern "C" __global__ void hough_votes(const short2 *points, unsigned *votes) {
    if (threadIdx.x >= 180) return;
    short2 p = points[blockIdx.x];
    int t = threadIdx.x, c = 90 - t, s = 90 - abs(c);
    atomicAdd(&votes[t * 1536 + 512 + (p.x * c + p.y * s) / 90], 1);
}
