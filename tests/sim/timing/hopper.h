// Pieces of hand-written code for Hopper's asynchronous units.
#ifndef TESTS_SIM_TIMING_HOPPER_H
#define TESTS_SIM_TIMING_HOPPER_H

#include "tests/sim/timing/stopwatch.h"

#define WARPGROUP "kernel.k.block=128 "
// A and B lie at shared address 0, without a swizzle.
#define DESCRIBE "UMOV UR4, 0x80000\nUMOV UR5, 0x10\nUMOV UR6, 0x80000\nUMOV UR7, 0x10\n"
#define PRODUCT(columns) S(01) "HGMMA.64x" #columns "x16.F32 R72, gdesc[UR4], R72\n"
#define LAST_PRODUCT(columns) S(01) "HGMMA.64x" #columns "x16.F32 R72, gdesc[UR4], R72, gsb0\n"
#define AWAIT_GROUPS(left) S(01) "WARPGROUP.DEPBAR.LE gsb0, " #left "\n"

// Starts the mbarrier at 0x1000 for one arrival. UR8 and UR9 then name a tile at 0 and that mbarrier, UR10
// the buffer 'data', and UR12 the tile's size of 512 bytes.
#define PREPARE_COPY                                                                                        \
    "UMOV UR8, 0x0\nUMOV UR9, 0x1000\nULDC.64 UR10, c[0x0][0x210]\nUMOV UR12, 0x20\nMOV R9, 0x200\n"        \
    "UMOV UR14, 0x1ffffe\nUMOV UR15, 0x7ffff800\nSYNCS.EXCH.64 URZ, [UR9], UR14\nISETP.EQ.AND P1, PT, R0, " \
    "RZ, PT\n"
#define EXPECT_TILE S(01) "@P1 SYNCS.ARRIVE.TRANS64 RZ, [UR9], R9\n"
#define LOAD_TILE S(01) "UBLKCP.S.G [UR8], [UR10], UR12\n"
#define AWAIT_TILE SET(5) "SYNCS.PHASECHK.TRANS64.TRYWAIT P0, [UR9], RZ\n" WAIT(5)

#endif
