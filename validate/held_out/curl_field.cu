// The curl of a velocity field on a periodic grid.
extern "C" __global__ void curl_field(const float *u, const float *v, const float *w, float *out, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z, cells = n * n * n;
    auto at = [n](int a, int b, int c) { return ((c & (n - 1)) * n + (b & (n - 1))) * n + (a & (n - 1)); };
    int i = at(x, y, z);
    out[i] = w[at(x, y + 1, z)] - w[at(x, y - 1, z)] - v[at(x, y, z + 1)] + v[at(x, y, z - 1)];
    out[cells + i] = u[at(x, y, z + 1)] - u[at(x, y, z - 1)] - w[at(x + 1, y, z)] + w[at(x - 1, y, z)];
    out[2 * cells + i] = v[at(x + 1, y, z)] - v[at(x - 1, y, z)] - u[at(x, y + 1, z)] + u[at(x, y - 1, z)];
}
