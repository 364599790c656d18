// L2's shape, where a line lies in it, and what is done to it from outside a launch.
#include "mem/chip/l2/parts.h"

static void create_slices(L2 *l2, Arena *arena, uint64_t seed) {
    const MemoryParams *params = l2->params;
    int ways = params->l2.ways, lines_bytes = (int)round_up(ways * (int)sizeof(L2Line), sizeof(WayMask));
    int writes_bytes = (int)(sizeof(SetWrites) + (size_t)params->l2.partial_lines * sizeof(PartialLine));
    for (Slice *slice = l2->slices; slice < l2->slices + params->l2.slices; slice++) {
        slice->tags = tags_create(arena, (int)l2->sets.value, ways,
                                  lines_bytes + writes_bytes + ways * (int)sizeof(WayTimes),
                                  params->policies.l2, seed++);
        Division place = divide((uint32_t)(slice - l2->slices), l2->partitions);
        uint32_t crew =
            place.quotient / (uint32_t)params->dram.refresh_slices * l2->partitions.value + place.remainder;
        slice->channels = NEW(arena, DramChannel, params->dram.channels_per_slice);
        for (int channel = 0; channel < params->dram.channels_per_slice; channel++)
            channel_create(&slice->channels[channel], arena, &l2->dram, crew, seed++);
    }
    l2->writes_at = l2->slices->tags.notes_at + lines_bytes;
}

void l2_create(L2 *l2, Arena *arena, const MemoryParams *params, gsl_rng *random) {
    int slices = params->l2.slices, groups = slices / params->l2.partitions;
    *l2 = (L2){.params = params,
               .slices = NEW(arena, Slice, slices),
               .slice_groups = NEW(arena, SliceGroup, groups),
               .flit = ticks_of(params->l2.flit_interval),
               .request = ticks_of(params->l2.request_interval),
               .read_sector = ticks_of(SECTOR_BYTES / params->l2.slice_bandwidth),
               .write_sector = ticks_of(params->l2.write_interval),
               .fill_sector = ticks_of(params->l2.fill_interval),
               .write_mask = ticks_of(params->l2.mask_interval),
               .link_sector = ticks_of(SECTOR_BYTES / params->l2.link_bandwidth),
               .atomic = ticks_of(params->l2.atomic_interval),
               .same_address = ticks_of(params->l2.same_address_interval),
               .same_float = ticks_of(params->l2.same_float_interval),
               .crowded = ticks_of(params->l2.crowded_interval),
               .merge = ticks_of(params->l2.merge_interval),
               .page_lines = divisor_of(params->l2.partition_interleave / LINE_BYTES),
               .chunk_lines = divisor_of(params->l2.interleave / LINE_BYTES),
               .partitions = divisor_of(params->l2.partitions),
               .groups = divisor_of(groups),
               .sets = divisor_of(MAX(params->l2.size / LINE_BYTES / params->l2.ways / slices, 1)),
               .dirty_ways = MAX((int)(params->l2.dirty_share * params->l2.ways), 1),
               .salt = (uint32_t)gsl_rng_get(random)};
    for (int group = 0; group < groups; group++)
        l2->slice_groups[group].arena.slab = arena->slab;
    dram_create(&l2->dram, params, (uint32_t)gsl_rng_get(random));
    create_slices(l2, arena, (uint64_t)l2->salt << 32);
    l2_set_aside(l2, (uint64_t)params->l2.persisting);
}

void l2_destroy(L2 *l2) {
    for (uint32_t group = 0; group < l2->groups.value; group++)
        arena_free(&l2->slice_groups[group].arena);
}

L2Counts l2_take_counts(L2 *l2) {
    L2Counts counts = {0};
    for (Slice *slice = l2->slices; slice < l2->slices + l2->params->l2.slices; slice++) {
        counts.sectors += slice->sectors;
        counts.sector_hits += slice->sector_hits;
        counts.atomics += slice->atomics;
        counts.repeated_atomics += slice->repeated_atomics;
        counts.crossbar_sectors += slice->crossbar_sectors;
        counts.crossbar_requests += slice->crossbar_requests;
        slice->crossbar_requests = slice->crossbar_sectors = 0;
        slice->sectors = slice->sector_hits = slice->atomics = slice->repeated_atomics = 0;
        for (int i = 0; i < l2->params->dram.channels_per_slice; i++) {
            DramChannel *channel = &slice->channels[i];
            counts.dram_read += channel->sectors_read;
            counts.dram_written += channel->sectors_written;
            counts.dram_rows += channel->rows_opened;
            channel->sectors_read = channel->sectors_written = channel->rows_opened = 0;
        }
    }
    return counts;
}

typedef struct {
    uint32_t partition, group, index;
} Home;

// A page lies in one partition. Of four chunks in a row, the first and third share a slice, as do the others.
static inline Home home_of(const L2 *l2, Line line) {
    Division page = divide(line, l2->page_lines), turn = spread(page.quotient, l2->partitions, ~l2->salt);
    Division chunk = divide(turn.quotient * l2->page_lines.value + page.remainder, l2->chunk_lines);
    Division group = spread(chunk.quotient / 4 * 2 + chunk.quotient % 2, l2->groups, l2->salt);
    uint32_t chunk_in_slice = group.quotient * 2 + chunk.quotient / 2 % 2;
    return (Home){turn.remainder, group.remainder, chunk_in_slice * l2->chunk_lines.value + chunk.remainder};
}

uint32_t l2_index_of(const L2 *l2, Line line) {
    return home_of(l2, line).index;
}

void l2_route(const L2 *l2, const Request *request, int gpc, Transaction *transaction) {
    Home home = home_of(l2, request->line);
    Division seat = divide((uint32_t)gpc, l2->partitions);
    uint32_t first_slice = home.group * l2->partitions.value;
    *transaction = (Transaction){.sent_at = request->stamp.cycle +
                                            (l2->lag.slow ? lag_at(&l2->lag, request->stamp.cycle) : 0),
                                 .request = request,
                                 .index = home.index,
                                 .set = spread(home.index, l2->sets, l2->salt).remainder,
                                 .waiter = NO_WAITER,
                                 .group = (uint16_t)home.group,
                                 .home = (uint16_t)(first_slice + home.partition),
                                 .near = (uint16_t)(first_slice + seat.remainder),
                                 .gpc = (uint8_t)seat.quotient};
}

void drop_copies(const L2 *l2, const Transaction *transaction, int kept) {
    int partitions = (int)l2->partitions.value, first = transaction->group * partitions;
    for (int slice = first; slice < first + partitions; slice++) {
        if (slice == transaction->home || slice == kept)
            continue;
        Set set = set_of(l2, slice, transaction->set);
        int way = tags_find(&set.slice->tags, set.keys, transaction->request->line);
        if (way == NO_WAY)
            continue;
        lines_of(set)[way].valid &= ~transaction->request->sectors & ALL_SECTORS;
        if (!lines_of(set)[way].valid)
            tags_drop(&set.slice->tags, set.keys, way);
    }
}

void l2_empty(L2 *l2) {
    for (Slice *slice = l2->slices; slice < l2->slices + l2->params->l2.slices; slice++)
        memset(slice->tags.sets, 0, (size_t)l2->sets.value * (size_t)slice->tags.set_bytes);
}

void l2_copy_lines(L2 *l2, const L2 *other) {
    for (int slice = 0; slice < l2->params->l2.slices; slice++) {
        Tags *tags = &l2->slices[slice].tags;
        tags->last_ways = other->slices[slice].tags.last_ways;
        memcpy(tags->sets, other->slices[slice].tags.sets, (size_t)l2->sets.value * (size_t)tags->set_bytes);
        // Their times are on the other's clock.
        for (uint32_t number = 0; number < l2->sets.value; number++)
            for (L2Line *line = lines_of(set_of(l2, slice, number)), *end = line + tags->ways; line < end;
                 line++)
                line->was_filled = line->was_read = false;
    }
}

void l2_set_aside(L2 *l2, uint64_t bytes) {
    uint64_t ways = (uint64_t)l2->params->l2.ways, size = (uint64_t)MAX(l2->params->l2.size, 1);
    for (Slice *slice = l2->slices; slice < l2->slices + l2->params->l2.slices; slice++)
        slice->tags.last_ways = (int)MIN((MIN(bytes, size) * ways + size - 1) / size, ways - 1);
}

void l2_forget_priorities(L2 *l2) {
    for (Slice *slice = l2->slices; slice < l2->slices + l2->params->l2.slices; slice++)
        for (uint32_t set = 0; set < l2->sets.value; set++)
            memset(tags_priorities(&slice->tags, tags_set(&slice->tags, set)), 0, (size_t)slice->tags.ways);
}
