// Clusters: their registers, their limits, and what their blocks do to each other's shared memory. And launches
// that overlap.
#include "../../../validate/micro/hopper.cuh"
#include "show.h"
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void tell_places(unsigned *out) {
    cg::cluster_group cluster = cg::this_cluster();
    __shared__ unsigned word;
    unsigned *other = cluster.map_shared_rank(&word, cluster.num_blocks() - 1), is_explicit;
    asm("{.reg .pred p; mov.pred p, %%is_explicit_cluster; selp.u32 %0, 1, 0, p;}" : "=r"(is_explicit));
    unsigned facts[] = {cluster.block_rank(), cluster.num_blocks(), cluster.block_index().y, __clusterIdx().x, __clusterIdx().z,
                        __clusterGridDimInClusters().y, near(&word), __isShared(other), __isClusterShared(other), is_explicit};
    for (int i = 0; i < 10; i++) out[cg::this_grid().block_rank() * 10 + i] = facts[i];
}

struct Exchanged {
    unsigned loaded[64], stored[64], sums[4], sent[4][64], tally[64], copied[64], least[64], broadcast[256];
    float real;
    unsigned long long wide;
};

__global__ void __cluster_dims__(2, 2, 1) exchange(const unsigned *in, Exchanged *out) {
    __shared__ __align__(128) Exchanged own;
    __shared__ __align__(16) unsigned source[64];
    __shared__ Mbarrier arrived, greeted;
    cg::cluster_group cluster = cg::this_cluster();
    unsigned t = threadIdx.x, rank = cluster.block_rank(), next = (rank + 1) % 4, value = in[64 * rank + t];
    for (unsigned i = t; i < sizeof own / 4; i += 64) ((unsigned *)&own)[i] = 0;
    source[t] = value;
    if (t == 0) {
        arrived.start(1);
        greeted.start(4);
    }
    fence_async();
    cluster.sync();
    // Each lane names another block.
    own.loaded[t] = *cluster.map_shared_rank(&source[63 - t], t % 4);
    *cluster.map_shared_rank(&own.stored[t], next) = value;
    atomicAdd(cluster.map_shared_rank(&own.sums[t / 16], t % 4), value);
    atomicAdd(cluster.map_shared_rank(&own.real, 0), float(value % 8));
    atomicAdd(cluster.map_shared_rank(&own.wide, 3), (unsigned long long)value << 8);
    unsigned barrier = far(&arrived, next);
    PTX("st.async.weak.shared::cluster" COMPLETES ".v4.b32 [%0], {%1, %2, %1, %2}, [%3];" ::"r"(far(&own.sent[0][0] + 4 * t, next)),
        "r"(value), "r"(t), "r"(barrier));
    PTX("red.async.relaxed.cluster.shared::cluster" COMPLETES ".max.u32 [%0], %1, [%2];" ::"r"(far(&own.tally[t / 2], next)),
        "r"(value), "r"(barrier));
    if (t < 4) PTX("mbarrier.arrive.release.cluster.shared::cluster.b64 _, [%0];" ::"r"(far(&greeted, t)));
    if (t == 0) {
        arrived.expect(sizeof own.sent + 3 * sizeof source + sizeof own.broadcast);
        PTX("cp.async.bulk.shared::cluster.shared::cta" COMPLETES " [%0], [%1], 256, [%2];" ::"r"(far(own.copied, next)),
            "r"(near(source)), "r"(barrier));
        PTX("cp.reduce.async.bulk.shared::cluster.shared::cta" COMPLETES ".min.s32 [%0], [%1], 256, [%2];" ::"r"(far(own.least, next)),
            "r"(near(source)), "r"(barrier));
        PTX("cp.async.bulk.shared::cluster.global" COMPLETES ".multicast::cluster [%0], [%1], 256, [%2], %3;" ::"r"(
                near(&own.broadcast[64 * rank])), "l"(in + 64 * next), "r"(near(&arrived)), "h"(uint16_t(15)));
    }
    greeted.wait(0);
    arrived.wait(0);
    cluster.sync();
    for (unsigned i = t; i < sizeof own / 4; i += 64) ((unsigned *)&out[cg::this_grid().block_rank()])[i] = ((unsigned *)&own)[i];
}

// With a limit of time, and with a count of arrivals.
__global__ void wait_otherwise(unsigned *out) {
    __shared__ Mbarrier barrier;
    if (threadIdx.x == 0) barrier.start(100);
    __syncthreads();
    uint64_t token;
    PTX("mbarrier.arrive.noComplete.shared.b64 %0, [%1], 2;" : "=l"(token) : "r"(near(&barrier)));
    PTX("mbarrier.pending_count.b64 %0, %1;" : "=r"(out[threadIdx.x]) : "l"(token));
    PTX("{.reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], 0, 500; selp.u32 %0, 1, 0, p;}"
        : "=r"(out[32 + threadIdx.x]) : "r"(near(&barrier)));
    // What TMA fills in for a float counts as zero here.
    PTX("fma.rn.oob.f16x2 %0, %1, %2, %3;" : "=r"(out[64 + threadIdx.x])
        : "r"(threadIdx.x % 2 ? 0x7ff73c00 : 0x3c007fff), "r"(threadIdx.x & 2 ? 0x40004000 : 0x4000fff7),
          "r"(threadIdx.x & 4 ? 0x3c003c00 : 0x7ff77ff7));
}

__global__ void produce(unsigned *value, bool releases) {
    if (releases) cudaTriggerProgrammaticLaunchCompletion();
    for (int i = 0; i < 500; i++) __nanosleep(1000);
    *value += 5;
}

__global__ void consume(volatile unsigned *value) {
    value[1] = *value;
    cudaGridDependencySynchronize();
    value[2] = *value;
}

void overlap(bool releases, bool may_begin_early) {
    unsigned *values = zeros<unsigned>(3);
    cudaLaunchAttribute early = {cudaLaunchAttributeProgrammaticStreamSerialization};
    early.val.programmaticStreamSerializationAllowed = may_begin_early;
    cudaLaunchConfig_t config = {1, 1, 0, 0, &early, 1};
    produce<<<1, 1>>>(values, releases);
    MUST(cudaLaunchKernelEx(&config, consume, values));
    if (releases) printf("before its wait %u, ", first_of(values + 1));
    printf("after it %u\n", first_of(values + 2));
}

struct Config : cudaLaunchConfig_t {
    cudaLaunchAttribute shape = {cudaLaunchAttributeClusterDimension};
    Config(dim3 grid, unsigned threads, dim3 cluster, size_t shared = 0) : cudaLaunchConfig_t{grid, threads, shared, 0, &shape, 1} {
        shape.val.clusterDim = {cluster.x, cluster.y, cluster.z};
    }
};

int main() {
    unsigned *out = zeros<unsigned>(10000);
    for (dim3 cluster : {dim3(1), dim3(2), dim3(3, 2), dim3(1, 2, 4), dim3(5), dim3(6, 2)}) {
        Config config({6, 4, 4}, 1, cluster);
        printf("%u by %u by %u: ", cluster.x, cluster.y, cluster.z);
        printf("%s", cudaGetErrorName(cudaLaunchKernelEx(&config, tell_places, out)));
        printf(", %08x\n", checksum(out, 96 * 40));
    }
    SHOW(cudaFuncSetAttribute(tell_places, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
    Config large({6, 4, 4}, 1, {3, 4});
    SHOW(cudaLaunchKernelEx(&large, tell_places, out));
    VALUE(checksum(out, 96 * 40));
    int largest;
    SHOW(cudaOccupancyMaxPotentialClusterSize(&largest, tell_places, &large));
    VALUE(largest);
    cudaGetLastError();

    std::vector<unsigned> values(256);
    for (unsigned i = 0; i < 256; i++) values[i] = (i + 1) * 2654435761u;
    Exchanged *exchanged = zeros<Exchanged>(8);
    exchange<<<dim3(4, 2), 64>>>(on_gpu(values), exchanged);
    VALUE(checksum(exchanged, 8 * sizeof *exchanged));
    exchange<<<3, 64>>>(nullptr, nullptr);
    SHOW(cudaGetLastError());
    Config other({4, 2}, 64, 4);
    SHOW(cudaLaunchKernelEx(&other, exchange, nullptr, nullptr));
    cudaFuncAttributes attributes;
    MUST(cudaFuncGetAttributes(&attributes, exchange));
    VALUE(attributes.requiredClusterHeight);
    VALUE(attributes.clusterDimMustBeSet);

    wait_otherwise<<<1, 32>>>(out);
    for (int i : {0, 1, 31, 32, 64, 65, 66, 67, 68, 69, 70, 71}) printf("%x ", first_of(out + i));
    puts("");

    overlap(false, true);
    overlap(true, true);
    overlap(true, false);
}
