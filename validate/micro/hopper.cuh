// Hopper's asynchronous instructions, as CUDA C++ lacks them.
#include <cstdint>

// An asm statement numbers its operands, so those of every WGMMA come first, and its accumulators after them.
#define D4 "%8,%9,%10,%11"
#define D8 "%8,%9,%10,%11,%12,%13,%14,%15"
#define D16 "%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,%22,%23"
#define D32 "%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34," \
    "%35,%36,%37,%38,%39"
#define D64 "%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34," \
    "%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61," \
    "%62,%63,%64,%65,%66,%67,%68,%69,%70,%71"
#define D128 "%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34," \
    "%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61," \
    "%62,%63,%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,%80,%81,%82,%83,%84,%85,%86,%87,%88," \
    "%89,%90,%91,%92,%93,%94,%95,%96,%97,%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111," \
    "%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127,%128,%129,%130,%131,%132," \
    "%133,%134,%135"
#define R4(i) "+r"(d[i]), "+r"(d[i + 1]), "+r"(d[i + 2]), "+r"(d[i + 3])
#define R8(i) R4(i), R4(i + 4)
#define R16(i) R8(i), R8(i + 8)
#define R32(i) R16(i), R16(i + 16)
#define R64(i) R32(i), R32(i + 32)
#define R128(i) R64(i), R64(i + 64)
#define SHARED_A "%0, %1"
#define REGISTER_A "{%3, %4, %5, %6}, %1"

struct Factors {
    uint64_t a, b; // descriptors
    uint32_t metadata, fragment[4], keeps;
};

// `p` in `rest` says whether the accumulators are added to.
#define WGMMA(name, count, shape, factors, rest)                                                                    \
    struct name {                                                                                                   \
        static constexpr int REGISTERS = count;                                                                     \
        __device__ static void run(uint32_t (&d)[count], Factors f) {                                               \
            asm volatile("{.reg .pred p; setp.ne.b32 p, %7, 0; wgmma.mma_async" shape " {" D##count "}, " factors   \
                         ", " rest ";}"                                                                             \
                         : "+l"(f.a), "+l"(f.b), "+r"(f.metadata), "+r"(f.fragment[0]), "+r"(f.fragment[1]),        \
                           "+r"(f.fragment[2]), "+r"(f.fragment[3]), "+r"(f.keeps), R##count(0));                   \
        }                                                                                                           \
    }

#define PTX(...) asm volatile(__VA_ARGS__ : "memory")

__device__ inline void wgmma_fence() { PTX("wgmma.fence.sync.aligned;" ::); }
__device__ inline void wgmma_commit() { PTX("wgmma.commit_group.sync.aligned;" ::); }
template <int LEFT> __device__ void wgmma_wait() { PTX("wgmma.wait_group.sync.aligned %0;" ::"n"(LEFT)); }

// Keeps the compiler from moving any use of these across this place.
template <int COUNT> __device__ void pin(uint32_t (&d)[COUNT]) {
#pragma unroll
    for (int i = 0; i < COUNT; i++) PTX("" : "+r"(d[i]) :);
}

// Swizzles are numbered as descriptors have them: none, and then 128, 64 and 32 bytes.
__host__ __device__ inline uint64_t describe(unsigned address, unsigned leading, unsigned stride, unsigned swizzle) {
    return address / 16 % 0x4000 | leading / 16 << 16 | uint64_t(stride / 16) << 32 | uint64_t(swizzle) << 62;
}

__device__ inline unsigned near(const void *shared) { return unsigned(__cvta_generic_to_shared(shared)); }

// The same place in another block of the cluster.
__device__ inline unsigned far(const void *shared, unsigned rank) {
    unsigned address;
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(address) : "r"(near(shared)), "r"(rank));
    return address;
}

__device__ inline void fence_async() { PTX("fence.proxy.async.shared::cta;" ::); }
__device__ inline void cluster_sync() { PTX("barrier.cluster.arrive; barrier.cluster.wait;" ::); }
__device__ inline void bulk_commit() { PTX("cp.async.bulk.commit_group;" ::); }
template <int LEFT> __device__ void bulk_wait() { PTX("cp.async.bulk.wait_group %0;" ::"n"(LEFT)); }
template <int LEFT> __device__ void bulk_wait_read() { PTX("cp.async.bulk.wait_group.read %0;" ::"n"(LEFT)); }

struct Mbarrier {
    uint64_t state;

    __device__ void start(unsigned count) { PTX("mbarrier.init.shared.b64 [%0], %1;" ::"r"(near(this)), "r"(count)); }
    __device__ void arrive() { PTX("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(near(this))); }
    __device__ void expect(unsigned bytes) {
        PTX("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(near(this)), "r"(bytes));
    }
    __device__ bool try_wait(unsigned phase) {
        unsigned is_over;
        PTX("{.reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p;}"
            : "=r"(is_over) : "r"(near(this)), "r"(phase % 2));
        return is_over;
    }
    __device__ void wait(unsigned phase) {
        PTX("{.reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%0], %1; @!p bra again;}" ::"r"(near(this)),
            "r"(phase % 2));
    }
};

#define COMPLETES ".mbarrier::complete_tx::bytes"
