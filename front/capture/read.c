// Reading a capture's header and index, and making sure that its files are whole.
#include "base/system/fingerprint.h"
#include "base/system/input.h"
#include "base/system/path.h"
#include "base/text/json.h"
#include "front/capture/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <nettle/base16.h>
#include <search.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

// The windows of shared and local memory lie beyond this.
#define ADDRESS_LIMIT ((uint64_t)MIN(SHARED_WINDOW, LOCAL_WINDOW) << 32)

const char *const VERDICT_NAMES[VERDICT_COUNT] = {"exact", "close", "different", "failed", "skipped"};

typedef struct {
    Arena *arena;
    Capture *capture;
    void *allocations; // a tree of the latest CapturedAllocation at each address
    Origin origin;
    Error *error;
} Reader;

static const char *folder_of(Arena *arena, const char *path) {
    size_t length = strlen(path);
    if (strcmp(basename(path), CAPTURE_HEADER) == 0)
        length -= strlen(CAPTURE_HEADER);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return length ? arena_copy(arena, path, length) : ".";
}

// One that has lost its header is still known by its other files.
bool is_capture(const char *path) {
    Arena arena = {0};
    const char *folder = folder_of(&arena, path);
    bool is_one = access(arena_printf(&arena, "%s/" CAPTURE_HEADER, folder), F_OK) == 0 ||
                  access(arena_printf(&arena, "%s/" CAPTURE_INDEX, folder), F_OK) == 0;
    arena_free(&arena);
    return is_one;
}

// Maps the bytes that the header counts. What lies beyond them was being written when the capture stopped.
static bool map_file(Reader *r, const char *name, uint64_t bytes, const uint8_t **mapped) {
    r->origin = (Origin){arena_printf(r->arena, "%s/%s", r->capture->folder, name), 0};
    input_note(r->origin.file);
    struct stat status;
    int file = open(r->origin.file, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return BAD_INPUT(r->error, r->origin, "cannot open: %s", strerror(errno));
    bool is_whole = fstat(file, &status) == 0 && (uint64_t)status.st_size >= bytes;
    void *start = is_whole && bytes ? mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, file, 0) : NULL;
    close(file);
    if (!is_whole)
        return BAD_INPUT(r->error, r->origin, "this has been cut: it has %jd of its %" PRIu64 " bytes",
                         (intmax_t)status.st_size, bytes);
    if (start == MAP_FAILED)
        return BAD_INPUT(r->error, r->origin, "cannot read: %s", strerror(errno));
    *mapped = start;
    return true;
}

static bool refuse(const Reader *r, const char *what) {
    return BAD_INPUT(r->error, r->origin, "this capture is damaged: %s", what);
}

static bool is_hex(const char *text, size_t length) {
    return strlen(text) == length && strspn(text, "0123456789abcdef") == length;
}

static uint64_t hex_value(const char *digits, int count) {
    char own[2 * sizeof(uint64_t) + 1] = {0};
    return strtoull(memcpy(own, digits, (size_t)count), NULL, 16);
}

static bool read_kernel(Reader *r, json_t *line) {
    const char *name;
    json_t *variables, *address;
    if (json_unpack(line, "{s:s, s:o}", "name", &name, "variables", &variables) != 0)
        return refuse(r, "this is neither a kernel nor a launch");
    CapturedKernel *kernel = NEW(r->arena, CapturedKernel, 1);
    *kernel =
        (CapturedKernel){.name = arena_printf(r->arena, "%s", name), .number = r->capture->kernels.count};
    json_object_foreach(variables, name, address)
        *APPEND(r->arena, kernel->variables) =
            (CapturedVariable){arena_printf(r->arena, "%s", name), (uint64_t)json_integer_value(address)};
    *APPEND(r->arena, r->capture->kernels) = kernel;
    return true;
}

// Lists of pages are shared until one changes. `*pages` is NULL for an allocation that is new.
static bool apply_changes(const Reader *r, const json_t *changes, uint64_t count, const StoredPage **pages) {
    if (!*pages && json_array_size(changes) != count)
        return refuse(r, "a new allocation lacks some of its pages");
    if (!json_array_size(changes))
        return true;
    StoredPage *changed = NEW(r->arena, StoredPage, count);
    if (*pages)
        memcpy(changed, *pages, count * sizeof *changed);
    *pages = changed;
    size_t place;
    json_t *change;
    json_array_foreach(changes, place, change) {
        json_int_t number, offset;
        const char *digest;
        if (json_unpack(change, "[I, I, s]", &number, &offset, &digest) != 0 || (uint64_t)number >= count ||
            (uint64_t)offset >= r->capture->page_bytes || !is_hex(digest, 2 * sizeof(PageDigest)))
            return refuse(r, "a page is not in its allocation, or not in " CAPTURE_PAGES);
        changed[number] = (StoredPage){(uint64_t)offset, {hex_value(digest + 16, 16), hex_value(digest, 16)}};
    }
    return true;
}

static int by_address(const void *a, const void *b) {
    uint64_t first = ((const CapturedAllocation *)a)->stretch.address,
             second = ((const CapturedAllocation *)b)->stretch.address;
    return (first > second) - (first < second);
}

static bool read_unchanged(Reader *r, uint64_t address, CapturedAllocation *allocation) {
    CapturedAllocation **found =
        tfind(&(CapturedAllocation){.stretch.address = address}, &r->allocations, by_address);
    if (!found)
        return refuse(r, "an allocation that is new has only its address");
    *allocation = (CapturedAllocation){(*found)->stretch, (*found)->after, (*found)->after};
    return true;
}

static bool read_allocation(Reader *r, json_t *entry, CapturedAllocation *allocation) {
    if (json_is_integer(entry))
        return read_unchanged(r, (uint64_t)json_integer_value(entry), allocation);
    json_int_t address, bytes;
    json_t *changed, *written;
    if (json_unpack(entry, "{s:I, s:I, s:o, s:o}", "address", &address, "bytes", &bytes, "changed", &changed,
                    "written", &written) != 0 ||
        bytes <= 0 || (uint64_t)bytes > BUFFER_SPACE || (uint64_t)address > ADDRESS_LIMIT - (uint64_t)bytes)
        return refuse(r, "an allocation has no address or size that a GPU could have");
    *allocation = (CapturedAllocation){.stretch = {(uint64_t)address, (uint64_t)bytes}};
    CapturedAllocation **found = tfind(allocation, &r->allocations, by_address);
    CapturedAllocation *latest = found ? *found : NEW(r->arena, CapturedAllocation, 1);
    allocation->before = latest->stretch.bytes == allocation->stretch.bytes ? latest->after : NULL;
    if (!apply_changes(r, changed, pages_in(allocation->stretch), &allocation->before))
        return false;
    allocation->after = allocation->before;
    if (!apply_changes(r, written, pages_in(allocation->stretch), &allocation->after))
        return false;
    *latest = *allocation;
    tsearch(latest, &r->allocations, by_address);
    return true;
}

static bool read_launch(Reader *r, json_t *line) {
    Capture *capture = r->capture;
    CapturedLaunch launch = {.number = capture->launches.count, .origin = r->origin};
    uint32_t *grid = launch.shape.grid, *block = launch.shape.block, *cluster = launch.shape.cluster;
    json_int_t invocation, kernel, stack;
    int is_cooperative;
    const char *range, *digits;
    json_t *memory, *entry;
    json_error_t failure;
    if (json_unpack_ex(
            line, &failure, 0, "{s:I, s:I, s:s, s:[iii], s:[iii], s:[iii], s:i, s:b, s:i, s:I, s:s, s:o}",
            "invocation", &invocation, "kernel", &kernel, "range", &range, "grid", grid, grid + 1, grid + 2,
            "block", block, block + 1, block + 2, "cluster", cluster, cluster + 1, cluster + 2, "shared",
            &launch.shape.shared_bytes, "cooperative", &is_cooperative, "carve_out",
            &launch.carve_out_percent, "stack", &stack, "parameters", &digits, "memory", &memory) != 0)
        return refuse(r, failure.text);
    if (kernel < 0 || kernel >= capture->kernels.count || !is_hex(digits, strlen(digits) / 2 * 2))
        return refuse(r, "a launch has no kernel, or no parameters");
    launch.invocation = invocation;
    launch.kernel = capture->kernels.items[kernel];
    launch.range = arena_printf(r->arena, "%s", range);
    launch.shape.is_cooperative = is_cooperative;
    launch.stack_bytes = (uint64_t)stack;
    launch.parameters.items = NEW(r->arena, uint8_t, launch.parameters.count = (int)strlen(digits) / 2);
    struct base16_decode_ctx decoder;
    base16_decode_init(&decoder);
    base16_decode_update(&decoder, &(size_t){0}, launch.parameters.items, strlen(digits), digits);
    size_t place;
    json_array_foreach(memory, place, entry)
        if (!read_allocation(r, entry, APPEND(r->arena, launch.memory)))
            return false;
    *APPEND(r->arena, capture->launches) = launch;
    return true;
}

static bool read_lines(Reader *r, const char *text, const char *end) {
    for (const char *next; text < end; text = next + 1) {
        next = memchr(text, '\n', (size_t)(end - text));
        next = next ? next : end;
        r->origin.line++;
        json_error_t failure;
        json_t *line = json_loadb(text, (size_t)(next - text), 0, &failure);
        bool is_read = !line                             ? refuse(r, failure.text)
                       : json_object_get(line, "kernel") ? read_launch(r, line)
                                                         : read_kernel(r, line);
        json_decref(line);
        if (!is_read)
            return false;
    }
    return true;
}

static void keep_node(void *node) {
    (void)node; // it lies in the arena
}

static bool read_index(Reader *r, uint64_t bytes) {
    const uint8_t *index;
    if (!map_file(r, CAPTURE_INDEX, bytes, &index))
        return false;
    bool is_read = strcmp(fingerprint_bytes(index, bytes).text, r->capture->fingerprint) == 0
                       ? read_lines(r, (const char *)index, (const char *)index + bytes)
                       : refuse(r, "this file does not have the checksum that " CAPTURE_HEADER " gives");
    munmap((void *)index, bytes);
    tdestroy(r->allocations, keep_node);
    return is_read;
}

static void warn_of_gaps(const Reader *r, const json_t *header, TextList *warnings) {
    const char *stopped = json_text_at(header, "stopped"), *missed = json_text_at(header, "missed");
    if (stopped)
        *APPEND(r->arena, *warnings) =
            arena_printf(r->arena, "%s: warning: this capture stopped before its program did: %s",
                         r->capture->folder, stopped);
    if (missed)
        *APPEND(r->arena, *warnings) = arena_printf(
            r->arena, "%s: warning: this capture lacks a launch, because %s", r->capture->folder, missed);
}

static bool read_files(Reader *r, json_t *header) {
    Capture *capture = r->capture;
    json_int_t format, launches, index_bytes, page_bytes;
    const char *gpu, *fingerprint;
    json_error_t failure;
    if (json_unpack_ex(header, &failure, 0, "{s:I}", "format", &format) != 0)
        return refuse(r, failure.text);
    if (format != CAPTURE_FORMAT)
        return BAD_INPUT(r->error, r->origin, "this capture has format %lld, and this wsim reads format %d",
                         format, CAPTURE_FORMAT);
    if (json_number_at(header, "launches") == 0)
        return BAD_INPUT(r->error, r->origin, "this capture holds no launch");
    if (json_unpack_ex(header, &failure, 0, "{s:s, s:i, s:I, s:I, s:s, s:I}", "gpu", &gpu, "architecture",
                       &capture->architecture, "launches", &launches, "index_bytes", &index_bytes,
                       "index_sha256", &fingerprint, "page_bytes", &page_bytes) != 0)
        return refuse(r, failure.text);
    if (index_bytes <= 0)
        return refuse(r, "its index has no size");
    Origin origin = r->origin;
    capture->gpu = arena_printf(r->arena, "%s", gpu);
    capture->fingerprint = arena_printf(r->arena, "%s", fingerprint);
    capture->page_bytes = (uint64_t)page_bytes;
    if (!map_file(r, CAPTURE_PAGES, capture->page_bytes, &capture->pages) ||
        !read_index(r, (uint64_t)index_bytes))
        return false;
    r->origin = origin;
    return launches == capture->launches.count || refuse(r, "its index has another number of launches");
}

bool capture_read(Arena *arena, const char *path, Capture *capture, TextList *warnings, Error *error) {
    *capture = (Capture){.folder = folder_of(arena, path)};
    Reader r = {.arena = arena,
                .capture = capture,
                .origin = {arena_printf(arena, "%s/" CAPTURE_HEADER, capture->folder), 0},
                .error = error};
    json_t *header;
    bool is_read = json_read(r.origin.file, "a capture's", &header, error);
    if (is_read)
        warn_of_gaps(&r, header, warnings);
    is_read = is_read && read_files(&r, header);
    json_decref(header);
    return is_read;
}

void capture_close(Capture *capture) {
    if (!capture)
        return;
    if (capture->pages)
        munmap((void *)capture->pages, capture->page_bytes);
    EACH(arena, capture->arenas)
        arena_free(arena);
}

bool capture_unpack_page(const Capture *capture, StoredPage page, uint64_t size, uint8_t *bytes,
                         Error *error) {
    const uint8_t *frame = capture->pages + page.offset;
    size_t length = ZSTD_findFrameCompressedSize(frame, capture->page_bytes - page.offset);
    if (!ZSTD_isError(length) && ZSTD_decompress(bytes, size, frame, length) == size &&
        digests_agree(digest_page(bytes, size), page.digest))
        return true;
    return BAD_INPUT(error, (Origin){capture->folder, 0},
                     "this capture is damaged: the page at byte %" PRIu64 " of " CAPTURE_PAGES " has changed",
                     page.offset);
}
