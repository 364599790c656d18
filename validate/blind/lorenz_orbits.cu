// Runge-Kutta steps in doubles.
extern "C" __global__ void lorenz_orbits(const double *start, double *end, int steps) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    auto slope = [](double3 p) { return double3{10 * (p.y - p.x), p.x * (28 - p.z) - p.y, p.x * p.y - 2.7 * p.z}; };
    auto moved = [](double3 p, double3 d, double h) { return double3{p.x + h * d.x, p.y + h * d.y, p.z + h * d.z}; };
    double3 p = {start[i], 1, 1};
    for (int step = 0; step < steps; step++) p = moved(p, slope(moved(p, slope(p), 0.002)), 0.004);
    end[i] = p.z;
}
