// Eight steps along random lists.
extern "C" __global__ void jump_pointers(const int *next, int *end) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int at = i;
    for (int step = 0; step < 8; step++) at = next[at];
    end[i] = at;
}
