// Turns a camera's mosaic of bytes into colour pixels.
extern "C" __global__ void demosaic(const unsigned char *raw, uchar4 *out, int w) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int pitch = w + 2;
    const unsigned char *p = raw + (y + 1) * pitch + x + 1;
    int across = (p[-1] + p[1]) / 2, along = (p[-pitch] + p[pitch]) / 2, own = p[0];
    uchar4 c;
    if ((x ^ y) & 1) {
        c = y & 1 ? make_uchar4(along, own, across, 255) : make_uchar4(across, own, along, 255);
    } else {
        int corners = (p[-pitch - 1] + p[-pitch + 1] + p[pitch - 1] + p[pitch + 1]) / 4, green = (across + along) / 2;
        c = y & 1 ? make_uchar4(corners, green, own, 255) : make_uchar4(own, green, corners, 255);
    }
    out[y * w + x] = c;
}
