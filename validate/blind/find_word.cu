// Each thread compares a pattern with the text at its place.
extern "C" __global__ void find_word(const unsigned char *text, const unsigned char *pattern, unsigned *count, int length) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int k = 0;
    while (k < length && text[i + k] == pattern[k]) k++;
    if (k == length) atomicAdd(count, 1);
}
