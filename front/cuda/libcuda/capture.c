// Capturing streams' commands into a graph.
#include "front/cuda/libcuda/stand_in.h"

CUresult capture_add(CUstream stream, const Operation *operation) {
    CUgraphNode node;
    if (stream->capture->is_spoilt)
        return CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
    TRY(graph_add(stream->capture, stream->frontier.items, (size_t)stream->frontier.count, operation, &node));
    stream->frontier.count = 0;
    ADD(stream->frontier, node);
    return CUDA_SUCCESS;
}

CUresult capture_forbid(CUstream stream) {
    if (!stream->capture)
        return CUDA_SUCCESS;
    stream->capture->is_spoilt = true;
    return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
}

static void take_part(CUstream stream, CUgraph graph) {
    stream->capture = graph;
    stream->frontier.count = 0;
    ADD(graph->streams, stream);
}

CUresult capture_join(CUstream stream, CUevent event) {
    if (!stream->handle)
        return CUDA_ERROR_STREAM_CAPTURE_IMPLICIT;
    if (stream->capture && stream->capture != event->capture)
        return CUDA_ERROR_STREAM_CAPTURE_MERGE;
    if (!stream->capture)
        take_part(stream, event->capture);
    nodes_add_all(&stream->frontier, event->frontier.items, (size_t)event->frontier.count);
    return CUDA_SUCCESS;
}

// The mode only says which unsafe calls CUDA is to refuse meanwhile.
CUresult cuStreamBeginCapture(CUstream handle, CUstreamCaptureMode mode) {
    static cuuint64_t captures;
    (void)mode;
    ENTER;
    CUstream stream = stream_of(handle);
    CUgraph graph;
    if (!stream->handle || stream->capture)
        return stream->capture ? CUDA_ERROR_ILLEGAL_STATE : CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
    TRY(cuGraphCreate(&graph, 0));
    graph->origin = stream;
    graph->capture_number = ++captures;
    take_part(stream, graph);
    return CUDA_SUCCESS;
}

// Every node must lead to the stream that began the capture. Each needs only earlier ones.
static bool is_joined(CUgraph graph) {
    bool *leads = allocated((size_t)graph->nodes.count), all_lead = true;
    for (int i = 0; i < graph->origin->frontier.count; i++)
        leads[graph->origin->frontier.items[i]->place] = true;
    for (int i = graph->nodes.count - 1; i >= 0; i--) {
        all_lead &= leads[i];
        for (int j = 0; j < graph->nodes.items[i]->needs.count; j++)
            leads[graph->nodes.items[i]->needs.items[j]->place] = true;
    }
    free(leads);
    return all_lead;
}

CUresult cuStreamEndCapture(CUstream handle, CUgraph *captured) {
    ENTER;
    CUstream stream = stream_of(handle);
    CUgraph graph = stream->capture;
    REQUIRE(captured);
    *captured = NULL;
    if (!graph || graph->origin != stream)
        return graph ? CUDA_ERROR_STREAM_CAPTURE_UNMATCHED : CUDA_ERROR_ILLEGAL_STATE;
    CUresult status = graph->is_spoilt   ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED
                      : is_joined(graph) ? CUDA_SUCCESS
                                         : CUDA_ERROR_STREAM_CAPTURE_UNJOINED;
    while (graph->streams.count)
        graph->streams.items[--graph->streams.count]->capture = NULL;
    while (graph->events.count) {
        CUevent event = graph->events.items[--graph->events.count];
        event->capture = event->capture == graph ? NULL : event->capture;
    }
    if (status == CUDA_SUCCESS)
        *captured = graph;
    else
        cuGraphDestroy(graph);
    return status;
}

CUresult cuStreamIsCapturing(CUstream handle, CUstreamCaptureStatus *status) {
    ENTER;
    CUgraph graph = stream_of(handle)->capture;
    REQUIRE(status);
    *status = !graph             ? CU_STREAM_CAPTURE_STATUS_NONE
              : graph->is_spoilt ? CU_STREAM_CAPTURE_STATUS_INVALIDATED
                                 : CU_STREAM_CAPTURE_STATUS_ACTIVE;
    return CUDA_SUCCESS;
}

CUresult cuStreamGetCaptureInfo_v3(CUstream handle, CUstreamCaptureStatus *status, cuuint64_t *number,
                                   CUgraph *graph, const CUgraphNode **needs, const CUgraphEdgeData **data,
                                   size_t *count) {
    ENTER;
    CUstream stream = stream_of(handle);
    TRY(cuStreamIsCapturing(stream, status));
    if (!stream->capture)
        return CUDA_SUCCESS;
    if (data)
        return lacks("the data of a graph's edges");
    if (number)
        *number = stream->capture->capture_number;
    if (graph)
        *graph = stream->capture;
    if (needs)
        *needs = stream->frontier.items;
    if (count)
        *count = (size_t)stream->frontier.count;
    return CUDA_SUCCESS;
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode) {
    static _Thread_local CUstreamCaptureMode own;
    REQUIRE(mode);
    CUstreamCaptureMode before = own;
    own = *mode;
    *mode = before;
    return CUDA_SUCCESS;
}
