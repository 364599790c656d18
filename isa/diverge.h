// Which lanes of a warp run. The active lanes keep the warp until they park, yield or exit; lanes that
// stand at the same instruction then go on together. The rules follow Nsight Compute's counts for
// tests/isa/recorded/sources/paths.cu, which show that lanes execute some instructions twice.
#ifndef ISA_DIVERGE_H
#define ISA_DIVERGE_H

#include "isa/executor.h"

// Sends `lanes`, all or some of the active ones, to instruction `target`.
Effect diverge_jump(Executor *x, LaneMask lanes, uint32_t target);
// Each lane goes to an instruction of its own.
Effect diverge_scatter(Executor *x, LaneMask lanes, const Row *targets);
Effect diverge_exit(Executor *x, LaneMask lanes);
// Lets other lanes run, and until these run again no BSYNC waits for them: they may be spinning.
Effect diverge_yield(Executor *x);
// A yield that puts the warp to sleep, unless other lanes are ready to use it.
Effect diverge_sleep(Executor *x);

// These park the executing lanes until the others have come.
Effect diverge_bsync(Executor *x, int barrier);
Effect diverge_warpsync(Executor *x, const Row *masks);
Effect diverge_block_barrier(Executor *x, Arrival arrival);
// Lanes with different masks then go on apart.
Effect diverge_exclusive(Executor *x, const Row *masks);
// The lanes of a mask run one of their stretches together, as each holds the same instructions. At its end
// every lane goes to its own `after`.
Effect diverge_collective(Executor *x, const Row *masks, uint32_t after);
Effect diverge_end_collective(Executor *x);

// Takes `lanes` out of a convergence barrier, which may complete it.
void diverge_break(WarpState *warp, int barrier, LaneMask lanes);

// Whether lanes that are not active could run.
bool diverge_others_are_ready(const WarpState *warp);

#endif
