// The crossbar, L2 and DRAM together. Every bandwidth is ample until a test narrows one.
#include "mem/chip/crossbar.h"
#include "tests/mem/accesses.h"

enum { HIT = 100, FAR = 200, DRAM = 400, LATER = 10000, SMS = 4, GPCS = 2, AMPLE = 1 << 24 };

static Arena arena;
static MemoryParams params;
static Crossbar crossbar;

// Each slice has one set of four ways.
static void describe(int slices, int partitions) {
    params = (MemoryParams){.crossbar = {.tpc_sms = 1,
                                         .latency = HIT,
                                         .sm_read_bandwidth = AMPLE,
                                         .gpc_read_bandwidth = AMPLE,
                                         .gpc_write_bandwidth = AMPLE},
                            .l2 = {.size = slices * 4 * LINE_BYTES,
                                   .ways = 4,
                                   .slices = slices,
                                   .partitions = partitions,
                                   .interleave = LINE_BYTES,
                                   .partition_interleave = LINE_BYTES,
                                   .far_latency = FAR,
                                   .slice_bandwidth = AMPLE,
                                   .link_bandwidth = AMPLE},
                            .dram = {.latency = DRAM,
                                     .burst = SECTOR_BYTES,
                                     .channels_per_slice = 1,
                                     .banks = 1,
                                     .row_size = 8 * LINE_BYTES,
                                     .refresh_interval = 1000,
                                     .bandwidth = AMPLE,
                                     .write_cost = 1}};
}

static void build(unsigned long seed) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed);
    static uint8_t sm_gpcs[SMS];
    for (int sm = 0; sm < SMS; sm++)
        sm_gpcs[sm] = (uint8_t)(sm / params.crossbar.tpc_sms % GPCS);
    crossbar_create(&crossbar, &arena, &params, SMS, GPCS, sm_gpcs, random);
    gsl_rng_free(random);
}

// The cycles until the reply.
static Cycle ask(RequestKind kind, Cycle now, int sm, Line line, unsigned sectors) {
    Request request = {.stamp.cycle = now, .line = line, .sm = sm, .kind = kind, .sectors = sectors};
    return crossbar_serve(&crossbar, &request) - now;
}

static Cycle read_line(Cycle now, int sm, Line line) {
    return ask(REQUEST_READ, now, sm, line, ALL_SECTORS);
}

// Builds two partitions, and gives the SM that is in line 0's. The other partition's is `1 - near`.
static int build_partitions(void) {
    build(1);
    int near = read_line(0, 0, 0) == HIT + DRAM ? 0 : 1;
    build(1);
    return near;
}

START_TEST(a_miss_adds_dram_and_later_readers_wait_for_its_fill) {
    describe(1, 1);
    build(1);
    ck_assert_int_eq(read_line(0, 0, 0), HIT + DRAM);
    ck_assert_int_eq(read_line(150, 1, 0), HIT + DRAM - 150);
    ck_assert_int_eq(read_line(LATER, 0, 0), HIT);
    L2Counts all = l2_take_counts(&crossbar.l2);
    ck_assert(all.sectors == 12 && all.sector_hits == 8 && all.dram_read == 4);
}
END_TEST

START_TEST(each_further_sector_adds_its_latency) {
    describe(1, 1);
    params.crossbar.sector_latency = 6;
    build(1);
    ck_assert_int_eq(read_line(0, 0, 0), HIT + DRAM + 3 * 6);
    ck_assert_int_eq(ask(REQUEST_READ, LATER, 0, 0, 0x4), HIT);
}
END_TEST

START_TEST(an_old_fill_is_not_awaited_when_the_clock_passes_32_bits) {
    describe(1, 1);
    build(1);
    read_line(0, 0, 0);
    ck_assert_int_eq(read_line(((Cycle)1 << 32) - LATER, 0, 0), HIT);
}
END_TEST

START_TEST(a_miss_fetches_whole_bursts) {
    for (int sectors = 1; sectors <= 4; sectors *= 2) {
        describe(1, 1);
        params.dram.burst = sectors * SECTOR_BYTES;
        build(1);
        ask(REQUEST_READ, 0, 0, 0, 0x2);
        ck_assert_uint_eq(l2_take_counts(&crossbar.l2).dram_read, sectors);
        ck_assert_int_eq(ask(REQUEST_READ, LATER, 0, 0, 0x1), sectors >= 2 ? HIT : HIT + DRAM);
        ck_assert_int_eq(ask(REQUEST_READ, 2 * LATER, 0, 0, 0x4), sectors == 4 ? HIT : HIT + DRAM);
    }
}
END_TEST

START_TEST(writes_fetch_nothing_and_reach_dram_on_eviction) {
    describe(1, 1);
    build(1);
    ck_assert_int_eq(ask(REQUEST_WRITE, 0, 0, 0, 0x7), HIT);
    ck_assert_int_eq(ask(REQUEST_READ, 1, 0, 0, 0x3), HIT);
    for (Line line = 1; line <= 4; line++) {
        ck_assert_uint_eq(crossbar.l2.dram.channels[0].sectors_written, 0);
        read_line(LATER, 0, line);
    }
    L2Counts all = l2_take_counts(&crossbar.l2);
    ck_assert(all.dram_written == 3 && all.dram_read == 16);
    ck_assert_int_eq(ask(REQUEST_READ, 2 * LATER, 0, 0, 0x1), HIT + DRAM);
}
END_TEST

START_TEST(a_footprint_of_l2s_size_fits) {
    describe(6, 1);
    params.l2.size *= 10;
    params.l2.interleave = 4 * LINE_BYTES;
    build(1);
    for (int pass = 0; pass < 2; pass++)
        for (Line line = 0; line < 240; line++)
            ck_assert_int_eq(read_line(pass * LATER, 0, line), pass ? HIT : HIT + DRAM);
}
END_TEST

START_TEST(a_partition_keeps_a_copy_until_another_writes) {
    describe(2, 2);
    int near = build_partitions(), far = 1 - near;
    ck_assert_int_eq(read_line(0, far, 0), HIT + FAR + DRAM);
    ck_assert_int_eq(read_line(LATER, far, 0), HIT);
    ck_assert_int_eq(ask(REQUEST_WRITE, LATER, near, 0, 0x1), HIT);
    ck_assert_int_eq(ask(REQUEST_READ, LATER, far, 0, 0x2), HIT);
    ck_assert_int_eq(ask(REQUEST_READ, LATER, far, 0, 0x1), HIT + FAR);
    ck_assert_int_eq(ask(REQUEST_WRITE, 2 * LATER, far, 0, 0x1), HIT + FAR);
    ck_assert_int_eq(read_line(2 * LATER, far, 0), HIT);
    ck_assert_int_eq(ask(REQUEST_ATOMIC, 2 * LATER, far, 0, 0x1), HIT + FAR);
    ck_assert_int_eq(read_line(2 * LATER, far, 0), HIT + FAR);
}
END_TEST

START_TEST(a_stale_copy_gives_up_its_way) {
    describe(2, 2);
    int near = build_partitions(), far = 1 - near;
    for (Line line = 0; line < 4; line++) // fills the far slice, with lines of its own or with copies
        read_line(0, far, (line + 1) % 4);
    ask(REQUEST_WRITE, LATER, near, 0, ALL_SECTORS);
    read_line(LATER, far, 4);
    for (Line line = 1; line < 4; line++)
        ck_assert_int_eq(read_line(2 * LATER, far, line), HIT);
}
END_TEST

START_TEST(slices_lie_at_evenly_spread_distances) {
    describe(4, 1);
    params.crossbar.latency_spread = 40;
    build(1);
    uint64_t seen = 0;
    for (Line line = 0; line < 4; line++)
        seen |= (uint64_t)1 << (read_line(0, 0, line) - HIT - DRAM);
    ck_assert_uint_eq(seen, 1 | 1 << 10 | 1 << 20 | 1 << 30);
}
END_TEST

// The wait of the last of eleven requests for line 0 that are sent together, by two SMs in turn.
static Cycle wait_of_eleventh(RequestKind kind, int sm, int other_sm) {
    build(1);
    read_line(0, sm, 0);
    Cycle alone = ask(kind, LATER, sm, 0, ALL_SECTORS);
    for (int i = 1; i < 10; i++)
        ask(kind, LATER, i % 2 ? other_sm : sm, 0, ALL_SECTORS);
    return ask(kind, LATER, sm, 0, ALL_SECTORS) - alone;
}

START_TEST(the_narrowest_port_sets_the_pace) {
    describe(1, 1);
    params.crossbar.sm_read_bandwidth = 32;
    ck_assert_int_eq(wait_of_eleventh(REQUEST_READ, 0, 0), 40);
    ck_assert_int_eq(wait_of_eleventh(REQUEST_READ, 0, 2), 20);
    params.crossbar.gpc_read_bandwidth = 16;
    ck_assert_int_eq(wait_of_eleventh(REQUEST_READ, 0, 2), 80);
    ck_assert_int_eq(wait_of_eleventh(REQUEST_READ, 0, 1), 40);
    params.crossbar.gpc_write_bandwidth = 512;
    ck_assert_int_eq(wait_of_eleventh(REQUEST_WRITE, 0, 2), 2); // quarters of a cycle add up
    params.l2.slice_bandwidth = 8;
    ck_assert_int_eq(wait_of_eleventh(REQUEST_READ, 0, 1), 160);

    describe(2, 2);
    params.l2.link_bandwidth = 64;
    int near = build_partitions();
    ck_assert_int_eq(wait_of_eleventh(REQUEST_WRITE, 1 - near, 1 - near), 20);
    ck_assert_int_eq(wait_of_eleventh(REQUEST_WRITE, near, near), 0);
}
END_TEST

START_TEST(a_slice_takes_requests_and_written_sectors_in_turn) {
    describe(1, 1);
    params.l2.request_interval = 3;
    params.l2.write_interval = 2;
    params.l2.mask_interval = 5;
    ck_assert_int_eq(wait_of_eleventh(REQUEST_READ, 0, 1), 10 * 3);
    ck_assert_int_eq(wait_of_eleventh(REQUEST_WRITE, 0, 1), 10 * 4 * 2);
    Request partial = {.stamp.cycle = 2 * LATER, .kind = REQUEST_WRITE, .sectors = 0x3, .is_partial = true};
    crossbar_serve(&crossbar, &partial);
    ck_assert_int_eq(read_line(2 * LATER, 0, 0), HIT + 3); // a hit needs only the tags
    ck_assert_int_eq(ask(REQUEST_WRITE, 2 * LATER, 0, 0, 0x1), HIT + 2 * 2 + 5);
}
END_TEST

START_TEST(a_fill_holds_up_writes) {
    describe(1, 1);
    params.l2.fill_interval = 7;
    build(1);
    ck_assert_int_eq(read_line(0, 0, 0), HIT + DRAM);
    ck_assert_int_eq(ask(REQUEST_WRITE, 0, 0, 1, 0x1), HIT + 4 * 7);
}
END_TEST

// An H100 has two GPCs of nine TPCs, and six of eight, each of which has one CPC of two TPCs.
START_TEST(the_sms_of_a_small_cpc_get_larger_shares) {
    MemoryParams chip = {.crossbar = {.tpc_sms = 2, .cpcs = 3, .cpc_reads = 120}};
    int favoured = 0;
    for (int sm = 0; sm < 132; sm++) {
        int share = crossbar_read_share(&chip, 132, 8, sm);
        ck_assert(share == 120 / 6 || share == 120 / 4);
        favoured += share == 120 / 4;
    }
    ck_assert_int_eq(favoured, 6 * 4);
}
END_TEST

START_TEST(a_page_has_one_home_partition) {
    describe(8, 2);
    params.l2.partition_interleave = 16 * LINE_BYTES;
    build(1);
    for (Line pair = 0; pair < 4 * 32; pair += 32) {
        Cycle first = read_line(0, 0, pair), second = 2 * (HIT + DRAM) + FAR - first;
        for (Line line = 1; line < 32; line++)
            ck_assert_int_eq(read_line(0, 0, pair + line), line < 16 ? first : second);
    }
}
END_TEST

START_TEST(atomics_on_one_address_take_turns) {
    describe(1, 1);
    params.l2.atomic_interval = 2;
    ck_assert_int_eq(wait_of_eleventh(REQUEST_ATOMIC, 0, 1), 10 * 4 * 2);
    params.l2.same_address_interval = 3;
    ck_assert_int_eq(wait_of_eleventh(REQUEST_ATOMIC, 0, 1), 10 * 4 * 2);
    Request request = {.stamp.cycle = 2 * LATER, .kind = REQUEST_ATOMIC, .sectors = 0x1, .repeats = 32};
    ck_assert_int_eq(crossbar_serve(&crossbar, &request), 2 * LATER + HIT);
    ck_assert_int_eq(crossbar_serve(&crossbar, &request), 2 * LATER + HIT + 32 * 3);
    params.l2.same_float_interval = 5;
    params.l2.atomic_latency = 60;
    wait_of_eleventh(REQUEST_ATOMIC, 0, 1);
    request.is_float = true;
    ck_assert_int_eq(crossbar_serve(&crossbar, &request), 2 * LATER + HIT + 60);
    ck_assert_int_eq(crossbar_serve(&crossbar, &request), 2 * LATER + HIT + 60 + 32 * 5);
}
END_TEST

START_TEST(a_flush_waits_for_its_own_sms_writes) {
    describe(1, 1);
    build(1);
    ck_assert_int_eq(ask(REQUEST_ATOMIC, 0, 0, 0, 0x1), HIT + DRAM);
    ck_assert_int_eq(ask(REQUEST_FLUSH, 10, 0, 0, 0), HIT + DRAM - 10);
    ck_assert_int_eq(ask(REQUEST_FLUSH, 10, 1, 0, 0), HIT);
}
END_TEST

START_TEST(channels_share_the_bandwidth_of_dram) {
    describe(4, 1);
    params.dram.row_size = LINE_BYTES;
    params.dram.bandwidth = 64; // a line holds its channel for 8 cycles
    build(1);
    for (Line line = 0; line < 100; line++)
        ck_assert_int_eq(read_line(0, 0, line), HIT + DRAM + line / 4 * 8);
}
END_TEST

START_TEST(the_rows_of_a_slice_alternate_between_its_channels) {
    describe(1, 1);
    params.dram.channels_per_slice = 2;
    params.dram.bandwidth = 32; // a line holds its channel for 8 cycles
    build(1);
    for (Line line = 0; line < 32; line++)
        ck_assert_int_eq(read_line(0, 0, line), HIT + DRAM + (line / 16 * 8 + line % 8) * 8);
}
END_TEST

START_TEST(a_channel_opens_one_row_in_each_interval) {
    describe(1, 1);
    params.dram.banks = 4;
    params.dram.activate_interval = 10;
    build(1);
    for (Line row = 0; row < 4; row++) {
        ck_assert_int_eq(read_line(0, 0, 8 * row), HIT + DRAM + row * 10);
        ck_assert_int_eq(read_line(0, 0, 8 * row + 1), HIT + DRAM + row * 10);
    }
}
END_TEST

START_TEST(writes_cannot_outrun_dram) {
    describe(1, 1);
    params.dram.bandwidth = 32;
    params.dram.write_cost = 1.5;
    build(1);
    for (int line = 0; line < 20; line++)
        ck_assert_int_eq(ask(REQUEST_WRITE, 0, 0, line, ALL_SECTORS), HIT + MAX(line - 4, 0) * 6);
}
END_TEST

START_TEST(a_bank_holds_one_row_open) {
    describe(1, 1);
    params.dram.row_miss_latency = 30;
    params.dram.row_cycle = 70;
    build(1);
    ck_assert_int_eq(read_line(0, 0, 0), HIT + DRAM + 30);
    ck_assert_int_eq(read_line(10, 0, 1), HIT + DRAM + 20);
    ck_assert_int_eq(read_line(LATER, 0, 7), HIT + DRAM);
    ck_assert_int_eq(read_line(LATER, 0, 8), HIT + DRAM + 30);
    ck_assert_int_eq(read_line(LATER, 0, 2), HIT + DRAM + 70 + 30);
}
END_TEST

START_TEST(refresh_holds_a_channel_idle_or_busy) {
    describe(1, 1);
    params.dram.refresh_time = 100;
    params.dram.bandwidth = 32;
    build(1);
    Cycle due = crossbar.l2.dram.channels[0].next_refresh + LATER;
    ck_assert_int_eq(read_line(due - 10, 0, 0), HIT + DRAM);
    ck_assert_int_eq(read_line(due + 25, 0, 1), HIT + DRAM + 75);
    // 900 lines of 4 cycles are four intervals' work, so they meet four refreshes.
    for (Line line = 2; line < 902; line++)
        read_line(due + 500, 0, line);
    ck_assert_int_eq(read_line(due + 500, 0, 902), HIT + DRAM + 900 * 4 + 4 * 100);
}
END_TEST

static uint64_t digest_of_traffic(unsigned long seed) {
    describe(8, 2);
    params.crossbar.latency_spread = 40;
    params.dram.bandwidth = 100;
    params.dram.refresh_time = 50;
    build(seed);
    uint64_t state = 4, digest = 0;
    Cycle least = NEVER;
    for (Cycle now = 0; now < 5000; now++) {
        RequestKind kind = random_below(&state, REQUEST_FLUSH + 1);
        Line line = random_below(&state, 64);
        Cycle taken = ask(kind, now, (int)(now % SMS), line, 1 + random_below(&state, ALL_SECTORS));
        least = MIN(least, taken);
        digest = splitmix64(digest + (uint64_t)taken);
    }
    ck_assert_int_eq(least, HIT); // SMs run this far ahead of the replies
    return digest;
}

START_TEST(timing_depends_on_the_seed_alone) {
    ck_assert_uint_eq(digest_of_traffic(1), digest_of_traffic(1));
    ck_assert_uint_ne(digest_of_traffic(1), digest_of_traffic(2));
}
END_TEST

TEST_GROUP(crossbar, a_miss_adds_dram_and_later_readers_wait_for_its_fill,
           each_further_sector_adds_its_latency, an_old_fill_is_not_awaited_when_the_clock_passes_32_bits,
           a_miss_fetches_whole_bursts, writes_fetch_nothing_and_reach_dram_on_eviction,
           a_footprint_of_l2s_size_fits, a_partition_keeps_a_copy_until_another_writes,
           a_stale_copy_gives_up_its_way, slices_lie_at_evenly_spread_distances,
           the_narrowest_port_sets_the_pace, a_slice_takes_requests_and_written_sectors_in_turn,
           a_fill_holds_up_writes, the_sms_of_a_small_cpc_get_larger_shares, a_page_has_one_home_partition,
           atomics_on_one_address_take_turns, a_flush_waits_for_its_own_sms_writes,
           channels_share_the_bandwidth_of_dram, the_rows_of_a_slice_alternate_between_its_channels,
           a_channel_opens_one_row_in_each_interval, writes_cannot_outrun_dram, a_bank_holds_one_row_open,
           refresh_holds_a_channel_idle_or_busy, timing_depends_on_the_seed_alone)
