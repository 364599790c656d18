// The ports of the crossbar and of L2, and what L2 holds.
#include "tests/mem/chip.h"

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
        ck_assert_uint_eq(crossbar.l2.slices->channels[0].sectors_written, 0);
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
    params.l2.interleave = 2 * LINE_BYTES;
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
    ck_assert_int_eq(ask(REQUEST_WRITE, 2 * LATER, far, 0, 0x1), HIT);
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
    for (Line line = 0; line < 8; line++)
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
    send_request(partial);
    ck_assert_int_eq(read_line(2 * LATER, 0, 0), HIT + 3); // a hit needs only the tags
    ck_assert_int_eq(ask(REQUEST_WRITE, 2 * LATER, 0, 0, 0x1), HIT + 2 * 2 + 5);
}
END_TEST

START_TEST(a_fill_holds_up_later_fills_but_no_write) {
    describe(1, 1);
    params.l2.fill_interval = 7;
    build(1);
    ck_assert_int_eq(read_line(0, 0, 0), HIT + DRAM);
    ck_assert_int_eq(ask(REQUEST_WRITE, 0, 0, 1, 0x1), HIT);
    ck_assert_int_eq(read_line(0, 0, 2), HIT + DRAM + 4 * 7);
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

static uint64_t digest_of_traffic(unsigned long seed) {
    describe(8, 2);
    params.crossbar.latency_spread = 40;
    params.dram.bandwidth = 100;
    params.dram.refresh_time = 50;
    build(seed);
    uint64_t state = 4, digest = 0;
    Cycle least = NEVER;
    for (Cycle now = 0; now < 5000; now++) {
        RequestKind kind = random_below(&state, REQUEST_PREFETCH + 1);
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

START_TEST(the_link_between_the_partitions_carries_requests_and_answers) {
    describe(2, 2);
    params.l2.far_bandwidth = 64; // half of it is the GPC's
    int far = 1 - build_partitions();
    ck_assert_int_eq(wait_of_eleventh(REQUEST_WRITE, far, far), 10 * 4);
    ck_assert_int_eq(wait_of_eleventh(REQUEST_ATOMIC, far, far), 10 * (1 + 4 + 4));
    ck_assert_int_eq(wait_of_eleventh(REQUEST_ATOMIC, 1 - far, 1 - far), 0);
}
END_TEST

START_TEST(a_far_read_takes_the_link_for_its_request_too) {
    describe(2, 2);
    params.l2.far_bandwidth = 64;
    params.l2.far_request = 64;
    params.l2.size = 0; // or the near partition would keep a copy
    int far = 1 - build_partitions();
    ck_assert_int_eq(wait_of_eleventh(REQUEST_PREFETCH, far, far), 10 * (4 + 2));
}
END_TEST

// The wait of a read behind one write of two sectors.
static Cycle wait_behind_write(bool is_partial) {
    build(1);
    read_line(0, 0, 0);
    Cycle alone = ask(REQUEST_READ, LATER, 0, 0, ALL_SECTORS);
    send_request(
        (Request){.stamp.cycle = 2 * LATER, .kind = REQUEST_WRITE, .sectors = 0x3, .is_partial = is_partial});
    return ask(REQUEST_READ, 2 * LATER, 0, 0, ALL_SECTORS) - alone;
}

START_TEST(a_write_takes_a_flit_for_each_sector_and_one_for_a_mask) {
    describe(1, 1);
    params.l2.flit_interval = 5;
    ck_assert_int_eq(wait_behind_write(false), 2 * 5);
    ck_assert_int_eq(wait_behind_write(true), 3 * 5);
}
END_TEST

// Five of ten misses are far, and use the link for four cycles each, but only once DRAM has their data. A
// write that is sent after them gets its answer at once, but the launch lasts until
// the link has done all.
START_TEST(a_link_that_is_busy_with_misses_ends_its_writes_later) {
    describe(2, 2);
    params.l2.far_bandwidth = 64;
    int far = 1 - build_partitions();
    for (Line line = 1; line <= 10; line++)
        send_request(
            (Request){.stamp.cycle = LATER, .line = line, .sm = (uint16_t)far, .sectors = ALL_SECTORS});
    int write = send_request(
        (Request){.stamp.cycle = LATER, .sm = (uint16_t)far, .kind = REQUEST_WRITE, .sectors = ALL_SECTORS});
    ck_assert_int_eq(crossbar.sms[far].writes_done, LATER + HIT + DRAM + FAR + 5 * 4);
    ck_assert_int_eq(arrival_of(write), LATER + HIT);
}
END_TEST

static Cycle second_atomic(unsigned sectors, bool is_float) {
    build(1);
    read_line(0, 0, 0);
    Request request = {
        .stamp.cycle = LATER, .kind = REQUEST_ATOMIC, .sectors = 0x1, .is_float = is_float, .returns = true};
    send_request(request);
    request.sectors = sectors;
    send_request(request);
    return arrival_of(send_request(request)) - LATER - HIT;
}

START_TEST(an_atomic_waits_for_the_last_one_on_its_sector) {
    describe(1, 1);
    params.l2.atomic_interval = 2;
    params.l2.same_address_interval = 3;
    params.l2.same_float_interval = 7;
    params.l2.atomic_latency = 60;
    ck_assert_int_eq(wait_of_eleventh(REQUEST_ATOMIC, 0, 1), 10 * 4 * 2);
    ck_assert_int_eq(second_atomic(0x1, false), 60 + 2 + 3);
    ck_assert_int_eq(second_atomic(0x1, true), 60 + 2 + 7);
    ck_assert_int_eq(second_atomic(0x2, true), 60 + 2 + 2);
}
END_TEST

START_TEST(a_miss_slows_the_updates_of_a_hot_line) {
    Cycle waits[2];
    for (int misses = 0; misses < 2; misses++) {
        describe(1, 1);
        params.l2.atomic_interval = params.l2.same_address_interval = 2;
        params.l2.crowded_interval = 5;
        build(1);
        read_line(0, 0, 0);
        if (!misses)
            read_line(0, 0, 1);
        Request request = {
            .stamp.cycle = LATER, .kind = REQUEST_ATOMIC, .sectors = 1, .passes = 1, .returns = true};
        send_request(request);
        send_request(request);
        request.line = 1;
        send_request(request);
        request.line = 0;
        for (int i = 0; i < 9; i++)
            send_request(request);
        waits[misses] = arrival_of(send_request(request));
    }
    ck_assert_int_eq(waits[1] - waits[0], 9 * (5 - 2)); // the tenth waits for nine
}
END_TEST

START_TEST(reads_of_one_gpc_share_a_reply) {
    describe(1, 1);
    params.l2.slice_bandwidth = 32;
    params.l2.coalescer_time = 50;
    params.l2.coalesced_reads = 2;
    build(1);
    read_line(0, 0, 0);
    read_line(LATER, 0, 0);
    read_line(LATER, 2, 0); // joins it
    ck_assert_int_eq(read_line(LATER, 1, 0), HIT + 4);
    read_line(LATER, 2, 0); // is one too many
    ck_assert_int_eq(read_line(LATER, 0, 0), HIT + 3 * 4);
    read_line(2 * LATER, 0, 0);
    read_line(2 * LATER + 50, 2, 0); // is too late
    ck_assert_int_eq(read_line(2 * LATER + 50, 1, 0), HIT + 4);
}
END_TEST

START_TEST(a_tlb_miss_adds_its_latency_and_takes_its_turn) {
    describe(1, 1);
    params.tlb.entries = 2;
    params.tlb.reach = LINE_BYTES;
    params.tlb.miss_latency = 9;
    params.tlb.miss_interval = 5;
    build(1);
    for (Line line = 0; line < 3; line++)
        ck_assert_int_eq(read_line(0, 0, line), HIT + DRAM + 9 + 5 * line);
    ck_assert_int_eq(read_line(LATER, 0, 1), HIT);
    ck_assert_int_eq(read_line(LATER, 0, 0), HIT + 9);
}
END_TEST

TEST_GROUP(crossbar, a_link_that_is_busy_with_misses_ends_its_writes_later,
           a_miss_adds_dram_and_later_readers_wait_for_its_fill, each_further_sector_adds_its_latency,
           an_old_fill_is_not_awaited_when_the_clock_passes_32_bits, a_miss_fetches_whole_bursts,
           writes_fetch_nothing_and_reach_dram_on_eviction, a_footprint_of_l2s_size_fits,
           a_partition_keeps_a_copy_until_another_writes, a_stale_copy_gives_up_its_way,
           slices_lie_at_evenly_spread_distances, the_narrowest_port_sets_the_pace,
           a_slice_takes_requests_and_written_sectors_in_turn, a_fill_holds_up_later_fills_but_no_write,
           the_sms_of_a_small_cpc_get_larger_shares, a_far_read_takes_the_link_for_its_request_too,
           a_write_takes_a_flit_for_each_sector_and_one_for_a_mask, a_page_has_one_home_partition,
           timing_depends_on_the_seed_alone, the_link_between_the_partitions_carries_requests_and_answers,
           an_atomic_waits_for_the_last_one_on_its_sector, reads_of_one_gpc_share_a_reply,
           a_miss_slows_the_updates_of_a_hot_line, a_tlb_miss_adds_its_latency_and_takes_its_turn)
