// Streams and events.
#include "front/cuda/libcuda/stand_in.h"

typedef struct {
    CUstreamCallback function;
    CUstream stream;
    void *data;
} Callback;

static struct CUstream_st default_stream;

CUstream stream_of(CUstream handle) {
    static _Thread_local CUstream own;
    if (handle != CU_STREAM_PER_THREAD)
        return handle && handle != CU_STREAM_LEGACY ? handle : &default_stream;
    if ((!own || own->context_number != context_number) && cuStreamCreate(&own, 0) != CUDA_SUCCESS)
        return &default_stream; // whose calls will fail in the same way
    return own;
}

CUresult perform(CUstream stream, const Operation *operation) {
    switch (operation->type) {
    case CU_GRAPH_NODE_TYPE_KERNEL: return launch_perform(stream, operation);
    case CU_GRAPH_NODE_TYPE_MEMCPY:
    case CU_GRAPH_NODE_TYPE_MEMSET: return copy_perform(stream, operation->copy);
    case CU_GRAPH_NODE_TYPE_GRAPH: return graph_perform(stream, operation->child);
    case CU_GRAPH_NODE_TYPE_EVENT_RECORD: return TELL(WIRE_RECORD, stream->handle, operation->event->handle);
    case CU_GRAPH_NODE_TYPE_WAIT_EVENT:
        return TELL(WIRE_AWAIT_EVENT, stream->handle, operation->event->handle);
    case CU_GRAPH_NODE_TYPE_HOST:
        TRY(TELL(WIRE_CALL_HOST, stream->handle, (uintptr_t)operation->host.fn,
                 (uintptr_t)operation->host.userData));
        expect_host_function();
        return CUDA_SUCCESS;
    default: return CUDA_SUCCESS;
    }
}

CUresult submit(CUstream handle, const Operation *operation) {
    ENTER;
    CUstream stream = stream_of(handle);
    Operation own = *operation;
    if (own.type == CU_GRAPH_NODE_TYPE_KERNEL && !own.kernel.shape.window.bytes)
        TRY(window_of(&stream->window, &own.kernel.shape.window));
    return stream->capture ? capture_add(stream, &own) : perform(stream, &own);
}

// CUDA's lower numbers go first.
CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) {
    ENTER;
    int least, greatest;
    REQUIRE(stream && flags <= CU_STREAM_NON_BLOCKING);
    cuCtxGetStreamPriorityRange(&least, &greatest);
    priority = MIN(MAX(priority, greatest), least);
    Exchange x = {.words = {flags != CU_STREAM_NON_BLOCKING, (uint64_t)-priority}};
    TRY(ask(WIRE_CREATE_QUEUE, &x));
    *stream = allocated(sizeof **stream);
    **stream = (struct CUstream_st){
        .handle = x.words[0], .flags = flags, .priority = priority, .context_number = context_number};
    return CUDA_SUCCESS;
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
    return cuStreamCreateWithPriority(stream, flags, 0);
}

// It stays, so that a later use of it is an error and no crash.
CUresult cuStreamDestroy(CUstream stream) {
    ENTER;
    if (stream_of(stream) != stream || stream->handle == UINT64_MAX)
        return CUDA_ERROR_INVALID_HANDLE;
    stream->handle = UINT64_MAX;
    return CUDA_SUCCESS;
}

CUresult cuStreamSetAttribute(CUstream stream, CUstreamAttrID attribute, const CUstreamAttrValue *value) {
    ENTER;
    REQUIRE(value);
    if (attribute != CU_STREAM_ATTRIBUTE_ACCESS_POLICY_WINDOW)
        return lacks("that attribute of a stream");
    TRY(window_of(&value->accessPolicyWindow, &(AccessWindow){0}));
    stream_of(stream)->window = value->accessPolicyWindow;
    return CUDA_SUCCESS;
}

CUresult cuStreamGetAttribute(CUstream stream, CUstreamAttrID attribute, CUstreamAttrValue *value) {
    ENTER;
    REQUIRE(value);
    if (attribute != CU_STREAM_ATTRIBUTE_ACCESS_POLICY_WINDOW)
        return lacks("that attribute of a stream");
    value->accessPolicyWindow = stream_of(stream)->window;
    return CUDA_SUCCESS;
}

CUresult cuStreamGetPriority(CUstream stream, int *priority) {
    ENTER;
    REQUIRE(priority);
    *priority = stream_of(stream)->priority;
    return CUDA_SUCCESS;
}

CUresult cuStreamGetFlags(CUstream stream, unsigned *flags) {
    ENTER;
    REQUIRE(flags);
    *flags = stream_of(stream)->flags;
    return CUDA_SUCCESS;
}

CUresult cuStreamGetId(CUstream stream, unsigned long long *number) {
    ENTER;
    REQUIRE(number);
    *number = stream_of(stream)->handle;
    return CUDA_SUCCESS;
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) {
    (void)stream;
    return cuCtxGetCurrent(context);
}

static CUresult finish_stream(CUstream handle, bool waits) {
    ENTER;
    CUstream stream = stream_of(handle);
    TRY(capture_forbid(stream));
    return TELL(WIRE_FINISH_QUEUE, stream->handle, waits);
}

CUresult cuStreamSynchronize(CUstream stream) {
    return finish_stream(stream, true);
}

CUresult cuStreamQuery(CUstream stream) {
    return finish_stream(stream, false);
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
    REQUIRE(function);
    return submit(stream, &(Operation){.type = CU_GRAPH_NODE_TYPE_HOST, .host = {function, data}});
}

static void call_back(void *data) {
    Callback callback = *(Callback *)data;
    free(data);
    callback.function(callback.stream, CUDA_SUCCESS, callback.data);
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback function, void *data, unsigned flags) {
    ENTER;
    REQUIRE(function && !flags);
    TRY(capture_forbid(stream_of(stream)));
    Callback *callback = allocated(sizeof *callback);
    *callback = (Callback){function, stream, data};
    return cuLaunchHostFunc(stream, call_back, callback);
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
    ENTER;
    Exchange x = {0};
    REQUIRE(event);
    if (flags & CU_EVENT_INTERPROCESS)
        return lacks("an event for another process");
    TRY(ask(WIRE_CREATE_EVENT, &x));
    *event = allocated(sizeof **event);
    **event = (struct CUevent_st){.handle = x.words[0], .flags = flags};
    return CUDA_SUCCESS;
}

// It stays, as a stream does.
CUresult cuEventDestroy(CUevent event) {
    ENTER;
    if (!event || event->handle == UINT64_MAX)
        return CUDA_ERROR_INVALID_HANDLE;
    event->handle = UINT64_MAX;
    return CUDA_SUCCESS;
}

// In a capture, an event that is not external only carries dependencies.
CUresult cuEventRecordWithFlags(CUevent event, CUstream handle, unsigned flags) {
    ENTER;
    CUstream stream = stream_of(handle);
    if (!event)
        return CUDA_ERROR_INVALID_HANDLE;
    event->capture = flags == CU_EVENT_RECORD_EXTERNAL ? NULL : stream->capture;
    if (!event->capture)
        return submit(stream, &(Operation){.type = CU_GRAPH_NODE_TYPE_EVENT_RECORD, .event = event});
    ADD(event->capture->events, event);
    event->frontier.count = 0;
    nodes_add_all(&event->frontier, stream->frontier.items, (size_t)stream->frontier.count);
    return CUDA_SUCCESS;
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
    return cuEventRecordWithFlags(event, stream, CU_EVENT_RECORD_DEFAULT);
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
    ENTER;
    if (!event)
        return CUDA_ERROR_INVALID_HANDLE;
    if (event->capture && flags != CU_EVENT_WAIT_EXTERNAL)
        return capture_join(stream_of(stream), event);
    return submit(stream, &(Operation){.type = CU_GRAPH_NODE_TYPE_WAIT_EVENT, .event = event});
}

static CUresult finish_event(CUevent event, bool waits) {
    ENTER;
    return event ? TELL(WIRE_FINISH_EVENT, event->handle, waits) : CUDA_ERROR_INVALID_HANDLE;
}

CUresult cuEventSynchronize(CUevent event) {
    return finish_event(event, true);
}

CUresult cuEventQuery(CUevent event) {
    return finish_event(event, false);
}

// On a GPU, a program gets away with not waiting for an event that has long passed. Here nothing has run by
// then.
static CUresult time_of(CUevent event, double *milliseconds) {
    if (!event || event->flags & CU_EVENT_DISABLE_TIMING)
        return CUDA_ERROR_INVALID_HANDLE;
    TRY(cuEventSynchronize(event));
    Exchange x = {.words = {event->handle}};
    TRY(ask(WIRE_EVENT_TIME, &x));
    *milliseconds = (double)x.words[0] / gpu.clock / 1000;
    return CUDA_SUCCESS;
}

CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    ENTER;
    double from, to;
    REQUIRE(milliseconds);
    TRY(time_of(start, &from));
    TRY(time_of(end, &to));
    *milliseconds = (float)(to - from);
    return CUDA_SUCCESS;
}
