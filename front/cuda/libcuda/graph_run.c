// Launching graphs. An executable graph is a clone, whose chains of nodes run in streams of the stand-in's
// own.
#include "front/cuda/libcuda/stand_in.h"

// Beyond so many, chains share a stream.
enum { SIDE_STREAM_LIMIT = 16, UNORDERED = -1 };

// The order of a launch, and the streams that it has used; the first is the program's.
typedef struct {
    Nodes order;
    int *stream_of; // by each node's place; UNORDERED until it is in the order
    CUstream streams[SIDE_STREAM_LIMIT + 1];
    CUgraphNode last[SIDE_STREAM_LIMIT + 1];
    int stream_count;
} Plan;

static bool is_ready(const Plan *plan, CUgraphNode node) {
    for (int i = 0; i < node->needs.count; i++)
        if (plan->stream_of[node->needs.items[i]->place] == UNORDERED)
            return false;
    return true;
}

// It goes on in a stream whose last node it needs anyway.
static int choose_stream(Plan *plan, CUgraphNode node) {
    for (int stream = 0; stream < plan->stream_count; stream++)
        if (nodes_have(&node->needs, plan->last[stream]))
            return stream;
    return plan->stream_count <= SIDE_STREAM_LIMIT ? plan->stream_count++ : node->place % plan->stream_count;
}

// False if the graph has a cycle. The caller frees the plan either way.
static bool make_plan(CUgraph graph, Plan *plan) {
    const Nodes *nodes = &graph->nodes;
    *plan = (Plan){.stream_of = allocated((size_t)nodes->count * sizeof(int))};
    memset(plan->stream_of, UNORDERED, (size_t)nodes->count * sizeof(int));
    for (int before = -1; before < plan->order.count && plan->order.count < nodes->count;) {
        before = plan->order.count;
        for (int i = 0; i < nodes->count; i++)
            if (plan->stream_of[i] == UNORDERED && is_ready(plan, nodes->items[i])) {
                plan->stream_of[i] = choose_stream(plan, nodes->items[i]);
                plan->last[plan->stream_of[i]] = nodes->items[i];
                ADD(plan->order, nodes->items[i]);
            }
    }
    return plan->order.count == nodes->count;
}

static void free_plan(Plan *plan) {
    free(plan->order.items);
    free(plan->stream_of);
}

static CUresult fork_streams(CUgraph graph, CUstream stream, Plan *plan) {
    plan->streams[0] = stream;
    for (int i = 1; i < plan->stream_count; i++) {
        if (graph->streams.count < i) {
            CUstream side;
            TRY(cuStreamCreateWithPriority(&side, CU_STREAM_NON_BLOCKING, stream->priority));
            ADD(graph->streams, side);
        }
        plan->streams[i] = graph->streams.items[i - 1];
        TRY(TELL(WIRE_AWAIT_QUEUE, plan->streams[i]->handle, stream->handle));
    }
    return CUDA_SUCCESS;
}

static CUresult perform_node(const Plan *plan, CUgraphNode node) {
    CUstream stream = plan->streams[plan->stream_of[node->place]];
    for (int i = 0; i < node->needs.count; i++) {
        CUstream other = plan->streams[plan->stream_of[node->needs.items[i]->place]];
        if (other != stream)
            TRY(TELL(WIRE_AWAIT_QUEUE, stream->handle, other->handle));
    }
    // The program's own memory is read at once, and an earlier node may yet write it.
    const Operation *operation = &node->operation;
    if (operation->type == CU_GRAPH_NODE_TYPE_MEMCPY && !is_global(operation->copy.from.address))
        TRY(TELL(WIRE_FINISH_QUEUE, stream->handle, true));
    return node->is_disabled ? CUDA_SUCCESS : perform(stream, operation);
}

static CUresult perform_plan(CUgraph graph, CUstream stream, Plan *plan) {
    TRY(fork_streams(graph, stream, plan));
    for (int i = 0; i < plan->order.count; i++)
        TRY(perform_node(plan, plan->order.items[i]));
    for (int i = 1; i < plan->stream_count; i++)
        TRY(TELL(WIRE_AWAIT_QUEUE, stream->handle, plan->streams[i]->handle));
    return CUDA_SUCCESS;
}

CUresult graph_perform(CUstream stream, CUgraph graph) {
    Plan plan;
    CUresult status = make_plan(graph, &plan) ? perform_plan(graph, stream, &plan) : CUDA_ERROR_INVALID_VALUE;
    free_plan(&plan);
    return status;
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *runnable, CUgraph graph, unsigned long long flags) {
    Plan plan;
    REQUIRE(runnable && graph);
    if (flags & CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH)
        return lacks("launches of graphs from a kernel");
    bool has_order = make_plan(graph, &plan);
    free_plan(&plan);
    REQUIRE(has_order);
    return cuGraphClone((CUgraph *)runnable, graph);
}

CUresult cuGraphExecDestroy(CUgraphExec runnable) {
    return cuGraphDestroy((CUgraph)runnable);
}

// There is nothing to prepare.
CUresult cuGraphUpload(CUgraphExec runnable, CUstream stream) {
    (void)stream;
    REQUIRE(runnable);
    return CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec runnable, CUstream handle) {
    ENTER;
    REQUIRE(runnable);
    CUstream stream = stream_of(handle);
    Operation operation = {.type = CU_GRAPH_NODE_TYPE_GRAPH, .child = (CUgraph)runnable};
    if (stream->capture)
        return capture_add(stream, &operation);
    TRY(TELL(WIRE_BATCH, true));
    // Side streams wait for this one, which must first have taken its turn with the default stream.
    CUresult status = TELL(WIRE_AWAIT_QUEUE, stream->handle, stream->handle);
    status = status == CUDA_SUCCESS ? perform(stream, &operation) : status;
    TELL(WIRE_BATCH, false);
    return status;
}

static CUgraphExecUpdateResult compare_nodes(CUgraphNode old, CUgraphNode new) {
    bool has_same_needs = old->needs.count == new->needs.count;
    for (int i = 0; has_same_needs && i < old->needs.count; i++)
        has_same_needs = old->needs.items[i]->place == new->needs.items[i]->place;
    return !has_same_needs                              ? CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED
           : old->operation.type != new->operation.type ? CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED
                                                        : CU_GRAPH_EXEC_UPDATE_SUCCESS;
}

CUresult cuGraphExecUpdate(CUgraphExec runnable, CUgraph graph, CUgraphExecUpdateResultInfo *info) {
    REQUIRE(runnable && graph && info);
    const Nodes *old = &((CUgraph)runnable)->nodes, *new = &graph->nodes;
    *info = (CUgraphExecUpdateResultInfo){.result = old->count == new->count
                                                        ? CU_GRAPH_EXEC_UPDATE_SUCCESS
                                                        : CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED};
    for (int i = 0; info->result == CU_GRAPH_EXEC_UPDATE_SUCCESS && i < old->count; i++) {
        info->result = compare_nodes(old->items[i], new->items[i]);
        info->errorNode = info->result == CU_GRAPH_EXEC_UPDATE_SUCCESS ? NULL : new->items[i];
    }
    if (info->result != CU_GRAPH_EXEC_UPDATE_SUCCESS)
        return CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE;
    for (int i = 0; i < old->count; i++)
        node_set(old->items[i], &new->items[i]->operation);
    return CUDA_SUCCESS;
}

// NULL if the graph has no clone of that node.
static CUgraphNode clone_of(CUgraphExec runnable, CUgraphNode node) {
    CUgraphNode clone;
    return cuGraphNodeFindInClone(&clone, node, (CUgraph)runnable) == CUDA_SUCCESS ? clone : NULL;
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec runnable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS *kernel) {
    return cuGraphKernelNodeSetParams(clone_of(runnable, node), kernel);
}

CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec runnable, CUgraphNode node, const CUDA_MEMCPY3D *copy,
                                        CUcontext context) {
    (void)context;
    return cuGraphMemcpyNodeSetParams(clone_of(runnable, node), copy);
}

CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec runnable, CUgraphNode node,
                                        const CUDA_MEMSET_NODE_PARAMS *fill, CUcontext context) {
    (void)context;
    return cuGraphMemsetNodeSetParams(clone_of(runnable, node), fill);
}

CUresult cuGraphExecHostNodeSetParams(CUgraphExec runnable, CUgraphNode node,
                                      const CUDA_HOST_NODE_PARAMS *host) {
    return cuGraphHostNodeSetParams(clone_of(runnable, node), host);
}

CUresult cuGraphNodeSetEnabled(CUgraphExec runnable, CUgraphNode node, unsigned is_enabled) {
    CUgraphNode clone = clone_of(runnable, node);
    REQUIRE(clone);
    clone->is_disabled = !is_enabled;
    return CUDA_SUCCESS;
}
