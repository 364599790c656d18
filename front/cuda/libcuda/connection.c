// The line to wsim.
#include "front/cuda/libcuda/stand_in.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/un.h>
#include <unistd.h>

enum { NO_SOCKET = -1, PATIENCE_MICROSECONDS = 500000, LACKING_LIMIT = 64, POSTED_LIMIT = 16 << 10 };

WireGpu gpu;
int context_number;
uint64_t doubt_count = 1;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static int line = NO_SOCKET;
static bool is_forked; // after its parent had connected, which CUDA does not allow
static bool is_in_host_function;
static uint8_t *all_memory;
static uint64_t call_count;
static int host_functions_left;
static uint8_t posted[POSTED_LIMIT];
static size_t posted_size;

void *allocated(size_t size) {
    void *bytes = calloc(1, MAX(size, 1));
    if (!bytes)
        abort();
    return bytes;
}

// The room doubles whenever the count is a power of two.
void *grown(void *items, int count, size_t size) {
    if (items && count & (count - 1))
        return items;
    void *moved = realloc(items, (size_t)MAX(2 * count, 1) * size);
    if (!moved)
        abort();
    return moved;
}

CUresult lacks(const char *what) {
    static const char *told[LACKING_LIMIT];
    pthread_mutex_lock(&lock);
    int place = 0;
    while (place < LACKING_LIMIT && told[place] && told[place] != what)
        place++;
    if (place < LACKING_LIMIT && !told[place])
        fprintf(stderr, "wsim: the program uses %s, which wsim lacks\n", told[place] = what);
    pthread_mutex_unlock(&lock);
    return CUDA_ERROR_NOT_SUPPORTED;
}

static _Noreturn void lose_line(void) {
    fputs("wsim: the simulator has gone, so the program ends too\n", stderr);
    _exit(1);
}

// At the GPU's own addresses, the program may touch only what is on the host or managed.
static bool map_memory(int file) {
    void *wanted = pointer_to(LIVE_BASE);
    int flags = MAP_SHARED | MAP_NORESERVE;
    all_memory = mmap(NULL, BUFFER_SPACE, PROT_READ | PROT_WRITE, flags, file, 0);
    bool is_mapped = all_memory != MAP_FAILED &&
                     mmap(wanted, BUFFER_SPACE, PROT_NONE, flags | MAP_FIXED_NOREPLACE, file, 0) == wanted;
    if (is_mapped) { // a crash would otherwise write all of it to a core file
        madvise(all_memory, BUFFER_SPACE, MADV_DONTDUMP);
        madvise(wanted, BUFFER_SPACE, MADV_DONTDUMP);
    }
    return is_mapped;
}

static bool take_greeting(int socket) {
    WireFile carried = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){&gpu, sizeof gpu},
                             .msg_iovlen = 1,
                             .msg_control = &carried,
                             .msg_controllen = sizeof carried};
    if (TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_WAITALL | MSG_CMSG_CLOEXEC)) != sizeof gpu ||
        gpu.version != WIRE_VERSION)
        return false;
    int file;
    memcpy(&file, CMSG_DATA(&carried.header), sizeof file);
    bool is_mapped = map_memory(file);
    close(file);
    return is_mapped;
}

// A GPU would have run what the program has not waited for.
static void finish_at_exit(void) {
    if (stand_in_enter() == CUDA_SUCCESS && managed_tell_touches() == CUDA_SUCCESS)
        TELL(WIRE_FINISH, 0);
    pthread_mutex_unlock(&lock);
}

static void drop_line_in_child(void) {
    lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    close(line);
    is_forked = true;
}

static CUresult connect_to_wsim(void) {
    const char *path = getenv(WIRE_VARIABLE);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path ? path : "");
    int opened = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (!path || connect(opened, (struct sockaddr *)&address, sizeof address) != 0 ||
        !take_greeting(opened)) {
        fprintf(
            stderr,
            "wsim: this stand-in for CUDA cannot reach its simulator (%s); run the program under wsim exec\n",
            path ? strerror(errno) : WIRE_VARIABLE " is not set");
        close(opened);
        return CUDA_ERROR_NO_DEVICE;
    }
    line = opened;
    pthread_atfork(NULL, NULL, drop_line_in_child);
    atexit(finish_at_exit);
    return CUDA_SUCCESS;
}

CUresult stand_in_enter(void) {
    static CUresult refusal;
    pthread_mutex_lock(&lock);
    if (line == NO_SOCKET && refusal == CUDA_SUCCESS)
        refusal = connect_to_wsim();
    return is_forked ? CUDA_ERROR_NOT_INITIALIZED : is_in_host_function ? CUDA_ERROR_NOT_PERMITTED : refusal;
}

void stand_in_leave(const CUresult *entered) {
    (void)entered;
    pthread_mutex_unlock(&lock);
}

uint8_t *global_bytes(uint64_t address) {
    return all_memory + offset_of(address);
}

static void run_host_function(const WireMessage *message) {
    registered_receive();
    is_in_host_function = true;
    ((CUhostFn)pointer_to(message->words[0]))(pointer_to(message->words[1]));
    is_in_host_function = false;
    host_functions_left--;
    registered_send();
    if (!wire_send(line, &(WireMessage){0}, NULL))
        lose_line();
}

static WireMessage message_of(WireCall call, const Exchange *exchange) {
    WireMessage message = {.kind = call, .size = exchange->size};
    memcpy(message.words, exchange->words, sizeof message.words);
    call_count++;
    return message;
}

// wsim could take a posted call for the news that a host function has returned.
CUresult post(WireCall call, Exchange *exchange) {
    if (host_functions_left || posted_size + sizeof(WireMessage) + exchange->size > sizeof posted)
        return ask(call, exchange);
    WireMessage message = message_of(call, exchange);
    message.is_posted = true;
    memcpy(mempcpy(posted + posted_size, &message, sizeof message), exchange->bytes, exchange->size);
    posted_size += sizeof message + exchange->size;
    return CUDA_SUCCESS;
}

CUresult ask(WireCall call, Exchange *exchange) {
    static void *answer_bytes;
    WireMessage message = message_of(call, exchange);
    registered_send();
    if (!wire_write(line, posted, posted_size) || !wire_send(line, &message, exchange->bytes))
        lose_line();
    posted_size = 0;
    do {
        free(answer_bytes);
        if (!wire_read(line, &message, sizeof message) ||
            !wire_read(line, answer_bytes = allocated(message.size), message.size))
            lose_line();
        if (message.kind == ANSWER_CALL_HOST)
            run_host_function(&message);
        else if (message.kind != ANSWER_DONE)
            fwrite(answer_bytes, 1, message.size, message.kind == ANSWER_OUTPUT ? stdout : stderr);
    } while (message.kind != ANSWER_DONE);
    registered_receive();
    doubt_count += message.status != CUDA_SUCCESS || call == WIRE_RESET || call == WIRE_CONFIGURE ||
                   call == WIRE_SET_LIMIT;
    *exchange = (Exchange){.bytes = answer_bytes, .size = message.size};
    memcpy(exchange->words, message.words, sizeof message.words);
    return (CUresult)message.status;
}

// The GPU runs only while the program waits in a call. One that has made none for a while may be waiting in
// some other way: for its host function, or for a kernel to write to pinned or managed memory.
static void *watch_for_idleness(void *unused) {
    for (uint64_t seen = 0;;) {
        usleep(PATIENCE_MICROSECONDS);
        pthread_mutex_lock(&lock);
        if (seen == call_count)
            TELL(host_functions_left || managed_seems_awaited() ? WIRE_FINISH : WIRE_IDLE, 0);
        seen = call_count;
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

void expect_silent_wait(void) {
    static bool is_watching;
    pthread_t watcher;
    if (!is_watching && pthread_create(&watcher, NULL, watch_for_idleness, NULL) == 0)
        is_watching = pthread_detach(watcher) == 0;
}

void expect_host_function(void) {
    host_functions_left++;
    expect_silent_wait();
}
