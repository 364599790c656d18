// How buffers get from the host to the device: copies, managed memory, its hints and its prefetches.
#include "front/workload/reader.h"

#include <errno.h>

enum { VA_BLOCK_LIMIT = 1 << 20 };

// Hints stay with a buffer that the mode makes managed, and lapse with one that it makes plain.
static void apply_mode(BufferMode mode, Buffer *buffer) {
    Transport *transport = &buffer->transport;
    if (mode == BUFFERS_COPIED) {
        *transport = (Transport){.copied_in = true, .copied_out = buffer->output};
    } else if (mode != BUFFERS_AS_WRITTEN) {
        transport->managed = true;
        transport->prefetched = mode == BUFFERS_PREFETCHED;
        transport->copied_in = transport->copied_out = false;
    }
}

bool read_transport(Reader *r, const IniSection *section, Buffer *buffer) {
    static const char *const COPIES[] = {"none", "in", "out", "both", NULL};
    static const char *const PLACES[] = {"none", "gpu", "host", NULL};
    static const char *const READERS[] = {"none", "gpu", NULL};
    Transport *transport = &buffer->transport;
    int copy = 0, preferred = PREFERS_NONE, accessed_by = 0;
    if (!read_flag(r, section, "managed", &transport->managed) ||
        !read_flag(r, section, "read_mostly", &transport->read_mostly) ||
        !read_choice(r, section, "preferred", PLACES, &preferred) ||
        !read_choice(r, section, "accessed_by", READERS, &accessed_by) ||
        !read_choice(r, section, "copy", COPIES, &copy))
        return false;
    if (copy && transport->managed)
        return BAD_INPUT(r->error, ini_entry(section, "copy")->origin,
                         "'copy' is for a plain buffer; a kernel's 'prefetch = %s' moves a managed one",
                         section->name);
    transport->preferred = (Preference)preferred;
    transport->accessed_by = accessed_by;
    transport->copied_in = copy & 1;
    transport->copied_out = copy & 2;
    BufferMode mode = (BufferMode)r->config->host.host.buffers;
    apply_mode(mode, buffer);
    // A mode that makes buffers plain lets one workload serve both ways.
    if (mode == BUFFERS_AS_WRITTEN && !transport->managed) {
        static const char *const HINTS[] = {"read_mostly", "preferred", "accessed_by"};
        for (int i = 0; i < COUNT_OF(HINTS); i++)
            mark_idle(section, HINTS[i], "it is a hint for a buffer with 'managed = yes'");
    }
    return true;
}

bool read_prefetches(Reader *r, const IniSection *section, Launch *launch) {
    const IniEntry *entry = ini_entry(section, "prefetch");
    if (!entry)
        return true;
    const Store *store = &r->workload->store;
    TextList names = text_split(r->arena, entry->value, ",");
    EACH(name, names) {
        const Buffer *buffer = store_spelt(store, *name, entry->origin, r->error);
        if (!buffer)
            return false;
        if (buffer->transport.managed)
            *APPEND(r->arena, launch->prefetches) = (int)(buffer - store->buffers.items);
        else if (r->config->host.host.buffers == BUFFERS_AS_WRITTEN)
            warn(&r->loader, entry->origin, "prefetching '%s' has no effect without 'managed = yes'", *name);
    }
    return true;
}

// Plain buffers take their part of the device's memory first, and never leave.
bool fit_managed_buffers(Reader *r) {
    const HostParams *params = &r->config->host;
    int64_t footprint = 0, plain = 0, largest_block = 0;
    EACH(buffer, r->workload->store.buffers) {
        int64_t bytes = round_up((int64_t)buffer->bytes, params->uvm.page);
        footprint += bytes;
        if (buffer->transport.managed)
            largest_block = MAX(largest_block, MIN(bytes, params->uvm.va_block));
        else
            plain += bytes;
    }
    double ratio = params->uvm.oversubscription;
    Origin origin = ratio ? config_setting(r->config, &params->uvm.oversubscription)->origin
                          : config_setting(r->config, &params->uvm.device_memory)->origin;
    if (!largest_block)
        return true;
    if (r->workload->store.span / (uint64_t)params->uvm.va_block > VA_BLOCK_LIMIT)
        return BAD_INPUT(r->error, config_setting(r->config, &params->uvm.va_block)->origin,
                         "the buffers span more than %d VA blocks; raise uvm.va_block", VA_BLOCK_LIMIT);
    // Below 1, all fits anyway.
    int64_t memory =
        ratio ? (int64_t)((double)footprint / MAX(ratio, 1)) : (int64_t)params->uvm.device_memory << 20;
    r->workload->managed_room = memory - plain;
    return memory - plain >= largest_block ||
           BAD_INPUT(
               r->error, origin,
               "this leaves the device %lld KiB, of which plain buffers take %lld KiB; managed ones need "
               "room for a VA block of %lld KiB. Give it more, or lower uvm.va_block",
               (long long)memory >> 10, (long long)plain >> 10, (long long)largest_block >> 10);
}
