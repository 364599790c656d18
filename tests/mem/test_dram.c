// DRAM's channels and their schedulers. A row has eight lines.
#include "tests/mem/chip.h"

START_TEST(channels_share_the_bandwidth_of_dram) {
    describe(4, 1);
    params.dram.row_size = LINE_BYTES;
    params.dram.bandwidth = 64; // a line holds its channel for 8 cycles
    build(1);
    Cycle last = 0;
    for (Line line = 0; line < 96; line++) {
        Cycle taken = read_line(0, 0, line);
        last = MAX(last, taken);
    }
    ck_assert_int_eq(last, HIT + DRAM + (96 / 4 - 1) * 8);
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

static void use_frfcfs(double write_share) {
    static double share;
    share = write_share;
    params.policies.scheduler = &DRAM_SCHEDULER_frfcfs;
    params.policies.scheduler_params = &share;
}

// Of three reads, the second is for another row of the one bank.
static void check_three_reads(Cycle second, Cycle third) {
    build(1);
    send_read(0, 0);
    int other_row = send_read(0, 8), same_row = send_read(0, 1);
    ck_assert_int_eq(arrival_of(other_row), HIT + DRAM + second);
    ck_assert_int_eq(arrival_of(same_row), HIT + DRAM + third);
}

START_TEST(frfcfs_serves_the_open_row_first_and_fcfs_does_not) {
    describe(1, 1);
    params.dram.bandwidth = 32;
    params.dram.row_cycle = 70;
    check_three_reads(70, 140);
    use_frfcfs(1);
    check_three_reads(70, 4);
    params.dram.queue = 1;
    check_three_reads(70, 140);
    params.dram.queue = 4;
    params.dram.patience = 4;
    check_three_reads(70, 140);
}
END_TEST

START_TEST(a_reader_waits_for_a_fill_that_is_still_in_the_queue) {
    describe(2, 2);
    params.dram.bandwidth = 2; // a line holds its channel for 128 cycles
    params.l2.partition_interleave = 8 * LINE_BYTES;
    params.l2.replay_latency = 30;
    int near = build_partitions();
    Request read = {.sm = 1 - near, .sectors = ALL_SECTORS};
    send_request(read);
    read.line = 1;
    int first = send_request(read);
    read.stamp.cycle = 5;
    int at_copy = send_request(read);
    read.sm = near;
    int at_home = send_request(read);
    ck_assert_int_eq(arrival_of(first), HIT + FAR + DRAM + 128);
    ck_assert_int_eq(arrival_of(at_copy), HIT + FAR + DRAM + 128 + 30);
    ck_assert_int_eq(arrival_of(at_home), HIT + DRAM + 128 + 30);
    ck_assert_int_eq(read_line(200, near, 1), HIT + DRAM + 128 + 30 - 200);
}
END_TEST

// Without L2, each request goes to the channel. Returns when the last of eight that take turns has the bus.
static Cycle last_of_reads_between_writes(void) {
    params.l2.size = 0;
    params.dram.bandwidth = 32;
    params.dram.turn_time = 20;
    params.dram.queue = 8;
    build(1);
    int last = 0;
    for (Line line = 0; line < 8; line++)
        last = send_request((Request){.stamp.cycle = LATER,
                                      .line = line,
                                      .kind = line % 2 ? REQUEST_READ : REQUEST_WRITE,
                                      .sectors = ALL_SECTORS});
    return arrival_of(last) - LATER - HIT - DRAM;
}

START_TEST(turning_the_bus_round_takes_time_so_frfcfs_batches_writes) {
    describe(1, 1);
    ck_assert_int_eq(last_of_reads_between_writes(), 7 * (4 + 20));
    use_frfcfs(0.5);
    ck_assert_int_eq(last_of_reads_between_writes(), 7 * 4 + 20);
    use_frfcfs(1);
    ck_assert_int_eq(last_of_reads_between_writes(), 3 * 4);
}
END_TEST

// Four lines fit L2, and four more the queue.
START_TEST(writes_cannot_outrun_dram) {
    describe(1, 1);
    params.dram.bandwidth = 32;
    params.dram.write_cost = 1.5;
    build(1);
    for (Line line = 0; line < 20; line++)
        send_request((Request){.line = line, .kind = REQUEST_WRITE, .sectors = ALL_SECTORS});
    for (int line = 0; line < 20; line++)
        ck_assert_int_eq(arrival_of(line), HIT + MAX(line - 8, 0) * 6);
}
END_TEST

START_TEST(a_refresh_holds_only_its_bank) {
    describe(1, 1);
    params.dram.banks = 2;
    params.dram.refresh_time = 100;
    use_frfcfs(1);
    build(1);
    Cycle during = crossbar.l2.slices->channels->banks->refresh_at + LATER + 25;
    int first = send_read(during, 0), second = send_read(during, 8);
    Cycle waits[] = {arrival_of(first) - during - HIT - DRAM, arrival_of(second) - during - HIT - DRAM};
    ck_assert(MIN(waits[0], waits[1]) == 0 && MAX(waits[0], waits[1]) == 75);
}
END_TEST

TEST_GROUP(dram, channels_share_the_bandwidth_of_dram, the_rows_of_a_slice_alternate_between_its_channels,
           a_channel_opens_one_row_in_each_interval, a_bank_holds_one_row_open,
           frfcfs_serves_the_open_row_first_and_fcfs_does_not,
           a_reader_waits_for_a_fill_that_is_still_in_the_queue,
           turning_the_bus_round_takes_time_so_frfcfs_batches_writes, writes_cannot_outrun_dram,
           a_refresh_holds_only_its_bank)
