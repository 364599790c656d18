// Composes pairs of poses, each a quaternion and a position.
struct Pose { float w, x, y, z, px, py, pz; };
extern "C" __global__ void compose_poses(const Pose *parents, const Pose *locals, Pose *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    Pose a = parents[i], b = locals[i], c;
    c.w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, c.x = a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y;
    c.y = a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, c.z = a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w;
    float tx = 2 * (a.y * b.pz - a.z * b.py), ty = 2 * (a.z * b.px - a.x * b.pz), tz = 2 * (a.x * b.py - a.y * b.px);
    c.px = a.px + b.px + a.w * tx + a.y * tz - a.z * ty;
    c.py = a.py + b.py + a.w * ty + a.z * tx - a.x * tz;
    c.pz = a.pz + b.pz + a.w * tz + a.x * ty - a.y * tx;
    out[i] = c;
}
