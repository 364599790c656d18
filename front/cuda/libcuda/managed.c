// Managed memory: advice, prefetches, and finding the pages that the host has touched.
//
// Linux tells which of them it has mapped into the process. Unmapping those again loses nothing, as they are
// a file's, and unlike a protection it lets system calls read and write them.
#include "front/cuda/libcuda/stand_in.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ENTRIES_AT_ONCE = 4096, PRESENT_BIT = 63 };

typedef struct {
    uint64_t address, bytes;
} Stretch;

typedef struct {
    Stretch *items;
    int count;
} Stretches;

static Stretches watched;

void managed_watch(uint64_t address, uint64_t bytes) {
    managed_unwatch(address);
    ADD(watched, ((Stretch){address, bytes}));
    expect_silent_wait();
}

void managed_unwatch(uint64_t address) {
    for (int i = 0; i < watched.count; i++)
        if (watched.items[i].address == address)
            watched.items[i] = watched.items[--watched.count];
}

void managed_forget_all(void) {
    watched.count = 0;
}

static void add_page(Stretches *touched, uint64_t address, uint64_t page_bytes) {
    Stretch *last = touched->count ? &touched->items[touched->count - 1] : NULL;
    if (last && last->address + last->bytes == address)
        last->bytes += page_bytes;
    else
        ADD(*touched, ((Stretch){address, page_bytes}));
}

static bool find_touched(int page_map, Stretch buffer, Stretches *touched) {
    uint64_t page_bytes = (uint64_t)sysconf(_SC_PAGESIZE), entries[ENTRIES_AT_ONCE];
    uint64_t end = (buffer.address + buffer.bytes + page_bytes - 1) / page_bytes;
    for (uint64_t page = buffer.address / page_bytes; page < end; page += ENTRIES_AT_ONCE) {
        size_t count = MIN(end - page, ENTRIES_AT_ONCE);
        if (pread(page_map, entries, count * sizeof *entries, (off_t)(page * sizeof *entries)) !=
            (ssize_t)(count * sizeof *entries))
            return false;
        for (size_t i = 0; i < count; i++)
            if (entries[i] >> PRESENT_BIT)
                add_page(touched, (page + i) * page_bytes, page_bytes);
    }
    return true;
}

// The caller frees them.
static Stretches find_all_touched(void) {
    static int page_map = -1;
    Stretches touched = {0};
    if (watched.count && page_map < 0)
        page_map = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
    for (int i = 0; i < watched.count; i++)
        if (!find_touched(page_map, watched.items[i], &touched)) {
            lacks("managed memory on a system without /proc/self/pagemap; the host's touches go uncounted "
                  "there");
            break;
        }
    return touched;
}

bool managed_seems_awaited(void) {
    static uint64_t bytes_before;
    Stretches touched = find_all_touched();
    uint64_t bytes = 0;
    for (int i = 0; i < touched.count; i++)
        bytes += touched.items[i].bytes;
    free(touched.items);
    bool is_steady = bytes && bytes == bytes_before;
    bytes_before = bytes;
    return is_steady;
}

CUresult managed_tell_touches(void) {
    Stretches touched = find_all_touched();
    for (int i = 0; i < touched.count; i++)
        madvise(pointer_to(touched.items[i].address), touched.items[i].bytes, MADV_DONTNEED);
    Exchange x = {.bytes = touched.items, .size = (size_t)touched.count * sizeof(Stretch)};
    CUresult status = touched.count ? ask(WIRE_TOUCH, &x) : CUDA_SUCCESS;
    free(touched.items);
    return status;
}

static CUresult advise(CUdeviceptr address, size_t bytes, CUmem_advise advice, bool is_of_host) {
    ENTER;
    REQUIRE(advice >= CU_MEM_ADVISE_SET_READ_MOSTLY && advice <= CU_MEM_ADVISE_UNSET_ACCESSED_BY);
    bool holds = advice % 2; // each is followed by its undoing
    if (advice <= CU_MEM_ADVISE_UNSET_READ_MOSTLY)
        return TELL(WIRE_ADVISE, address, bytes, ADVICE_READ_MOSTLY, holds);
    if (advice <= CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION)
        return TELL(WIRE_ADVISE, address, bytes, is_of_host ? ADVICE_PREFER_HOST : ADVICE_PREFER_GPU, holds);
    // The host cannot map the GPU's pages.
    return is_of_host ? TELL(WIRE_FIND_MEMORY, address)
                      : TELL(WIRE_ADVISE, address, bytes, ADVICE_ACCESSED_BY, holds);
}

static CUresult prefetch(CUdeviceptr address, size_t bytes, bool to_host, CUstream handle) {
    ENTER;
    CUstream stream = stream_of(handle);
    TRY(capture_forbid(stream));
    TRY(managed_tell_touches());
    return TELL(WIRE_PREFETCH, stream->handle, address, bytes, to_host);
}

CUresult cuMemAdvise_v2(CUdeviceptr address, size_t bytes, CUmem_advise advice, CUmemLocation place) {
    return advise(address, bytes, advice, place.type != CU_MEM_LOCATION_TYPE_DEVICE);
}

CUresult cuMemPrefetchAsync_v2(CUdeviceptr address, size_t bytes, CUmemLocation place, unsigned flags,
                               CUstream stream) {
    REQUIRE(!flags);
    if (place.type == CU_MEM_LOCATION_TYPE_DEVICE)
        TRY(cuDeviceGet(&place.id, place.id));
    return prefetch(address, bytes, place.type != CU_MEM_LOCATION_TYPE_DEVICE, stream);
}

#if CUDA_VERSION < 13000
CUresult cuMemAdvise(CUdeviceptr address, size_t bytes, CUmem_advise advice, CUdevice device) {
    return advise(address, bytes, advice, device == CU_DEVICE_CPU);
}

CUresult cuMemPrefetchAsync(CUdeviceptr address, size_t bytes, CUdevice device, CUstream stream) {
    return prefetch(address, bytes, device == CU_DEVICE_CPU, stream);
}
#endif

// Where host and GPU may use managed memory at once, attaching it changes nothing.
CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t bytes, unsigned flags) {
    (void)stream;
    (void)bytes;
    ENTER;
    REQUIRE(flags == CU_MEM_ATTACH_GLOBAL || flags == CU_MEM_ATTACH_HOST || flags == CU_MEM_ATTACH_SINGLE);
    return TELL(WIRE_FIND_MEMORY, address);
}
