// What a config's keys must meet beyond their own ranges.
#include "front/config/config.h"
#include "mem/line.h"

#include <string.h>

typedef struct {
    const Config *config;
    Error *error;
} Checker;

// Whichever of the two keys the user set; the shipped values agree with one another.
static Origin blamed(const Checker *k, const void *first, const void *second) {
    Origin origin = config_setting(k->config, first)->origin;
    return origin.line && strstr(origin.file, "sm90.ini") ? config_setting(k->config, second)->origin
                                                          : origin;
}

static bool require(const Checker *k, bool holds, const void *first, const char *relation,
                    const void *second) {
    const Setting *a = config_setting(k->config, first), *b = config_setting(k->config, second);
    return holds || BAD_INPUT(k->error, blamed(k, first, second), "%s.%s must be %s %s.%s", a->key->section,
                              a->key->name, relation, b->key->section, b->key->name);
}

static bool require_lines(const Checker *k, const int *bytes) {
    const Setting *setting = config_setting(k->config, bytes);
    return *bytes % LINE_BYTES == 0 || BAD_INPUT(k->error, setting->origin, "'%s' must be a multiple of %d",
                                                 setting->key->name, LINE_BYTES);
}

static bool require_power_of_two(const Checker *k, const int *value) {
    const Setting *setting = config_setting(k->config, value);
    return count_bits((uint64_t)*value) == 1 ||
           BAD_INPUT(k->error, setting->origin, "'%s' must be a power of two", setting->key->name);
}

static bool check_pages(const Checker *k) {
    const HostParams *h = &k->config->host;
    return require_power_of_two(k, &h->uvm.page) && require_power_of_two(k, &h->uvm.big_page) &&
           require_power_of_two(k, &h->uvm.va_block) &&
           require(k, h->uvm.big_page >= h->uvm.page, &h->uvm.big_page, "at least", &h->uvm.page) &&
           require(k, h->uvm.va_block >= h->uvm.big_page, &h->uvm.va_block, "at least", &h->uvm.big_page);
}

static bool check_memory(const Checker *k) {
    const Config *c = k->config;
    const MemoryParams *m = &c->memory;
    if (m->dram.burst & (m->dram.burst - 1))
        return BAD_INPUT(k->error, config_setting(c, &m->dram.burst)->origin,
                         "'burst' must be 32, 64 or 128");
    return require_lines(k, &m->l2.interleave) && require_lines(k, &m->dram.row_size) &&
           require(k, m->l2.slices % m->l2.partitions == 0, &m->l2.slices, "a multiple of",
                   &m->l2.partitions) &&
           require(k, m->dram.refresh_time < m->dram.refresh_interval, &m->dram.refresh_time, "less than",
                   &m->dram.refresh_interval);
}

static bool check_slots(const Checker *k) {
    const Config *c = k->config;
    Origin origin = blamed(k, &c->sm.warp_slots, &c->sm.subcores);
    if (c->sm.subcores * c->sm.warp_slots > SLOT_CAPACITY)
        return BAD_INPUT(k->error, origin,
                         "an SM holds at most %d warps, and %d sub-cores of %d slots make more",
                         SLOT_CAPACITY, c->sm.subcores, c->sm.warp_slots);
    return c->sm.warp_slots <= SLOT_LIMIT || !c->chosen[FOR_WARPS]->path || c->policy->takes_any_slots ||
           BAD_INPUT(k->error, origin,
                     "each scheduler now has %d slots, and policy '%s' is written for %d; add --set "
                     "sm.warp_slots=%d, or have it use SLOT_CAPACITY and slot_bit, and set .takes_any_slots",
                     c->sm.warp_slots, c->policy->name, SLOT_LIMIT, SLOT_LIMIT);
}

bool config_check(const Config *config, Error *error) {
    Checker k = {config, error};
    return check_memory(&k) && check_slots(&k) && check_pages(&k);
}
