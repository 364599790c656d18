// Arrays of structures: a warp's stores each leave gaps, which its next stores fill in whole or in part.
#define PLACE (blockIdx.x * blockDim.x + threadIdx.x)

template <typename T, int FIELDS, int WRITTEN> __device__ void write_fields(T *out, T value) {
    for (int field = 0; field < WRITTEN; field++) out[PLACE * FIELDS + field] = value + field;
}

// The value comes from the structure's last field.
template <int FIELDS, int WRITTEN> __device__ void update_fields(unsigned *out) {
    write_fields<unsigned, FIELDS, WRITTEN>(out, out[PLACE * FIELDS + FIELDS - 1]);
}

#define KERNEL(name, T) extern "C" __global__ void name(T *out, unsigned n)
KERNEL(fields_bytes_3, unsigned char) { write_fields<unsigned char, 3, 3>(out, n + PLACE); }
KERNEL(fields_bytes_1, unsigned char) { write_fields<unsigned char, 1, 1>(out, n + PLACE); }
KERNEL(fields_halves_3, unsigned short) { write_fields<unsigned short, 3, 3>(out, n + PLACE); }
KERNEL(fields_words_3, unsigned) { write_fields<unsigned, 3, 3>(out, n + PLACE); }
KERNEL(fields_words_7, unsigned) { write_fields<unsigned, 7, 7>(out, n + PLACE); }
KERNEL(fields_some_words, unsigned) { write_fields<unsigned, 5, 2>(out, n + PLACE); }
KERNEL(fields_update_all, unsigned) { update_fields<5, 5>(out); }
KERNEL(fields_update_some, unsigned) { update_fields<5, 2>(out); }
