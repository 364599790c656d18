// Particles of six floats each, of which three are updated.
struct Particle {
    float x, y, z, vx, vy, vz;
};

extern "C" __global__ void particle_fields(Particle *p, float dt) {
    Particle &own = p[blockIdx.x * blockDim.x + threadIdx.x];
    own.x += own.vx * dt;
    own.y += own.vy * dt;
    own.z += own.vz * dt;
}
