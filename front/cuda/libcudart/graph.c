// Graphs.
#include "front/cuda/libcudart/runtime.h"

static cudaError_t describe_kernel(const struct cudaKernelNodeParams *k, CUDA_KERNEL_NODE_PARAMS *kernel) {
    REQUIRE(k);
    *kernel = (CUDA_KERNEL_NODE_PARAMS){
        NULL,          k->gridDim.x,      k->gridDim.y,    k->gridDim.z, k->blockDim.x, k->blockDim.y,
        k->blockDim.z, k->sharedMemBytes, k->kernelParams, k->extra,     NULL,          NULL};
    return find_function(k->func, &kernel->func);
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *needs,
                                   size_t count, const struct cudaKernelNodeParams *given) {
    CUDA_KERNEL_NODE_PARAMS kernel;
    TRY(describe_kernel(given, &kernel));
    return PASS(cuGraphAddKernelNode(node, graph, needs, count, &kernel));
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const struct cudaKernelNodeParams *given) {
    CUDA_KERNEL_NODE_PARAMS kernel;
    TRY(describe_kernel(given, &kernel));
    return PASS(cuGraphKernelNodeSetParams(node, &kernel));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *given) {
    CUDA_KERNEL_NODE_PARAMS kernel;
    TRY(describe_kernel(given, &kernel));
    return PASS(cuGraphExecKernelNodeSetParams(runnable, node, &kernel));
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *needs,
                                   size_t count, const struct cudaMemcpy3DParms *given) {
    CUDA_MEMCPY3D copy;
    TRY(describe_copy(given, &copy));
    return PASS(cuGraphAddMemcpyNode(node, graph, needs, count, &copy, NULL));
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const struct cudaMemcpy3DParms *given) {
    CUDA_MEMCPY3D copy;
    TRY(describe_copy(given, &copy));
    return PASS(cuGraphMemcpyNodeSetParams(node, &copy));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                             const struct cudaMemcpy3DParms *given) {
    CUDA_MEMCPY3D copy;
    TRY(describe_copy(given, &copy));
    return PASS(cuGraphExecMemcpyNodeSetParams(runnable, node, &copy, NULL));
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *needs,
                                     size_t count, void *to, const void *from, size_t bytes,
                                     enum cudaMemcpyKind kind) {
    struct cudaMemcpy3DParms given = row_copy_of(to, from, bytes, kind);
    return cudaGraphAddMemcpyNode(node, graph, needs, count, &given);
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *to, const void *from, size_t bytes,
                                           enum cudaMemcpyKind kind) {
    struct cudaMemcpy3DParms given = row_copy_of(to, from, bytes, kind);
    return cudaGraphMemcpyNodeSetParams(node, &given);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t runnable, cudaGraphNode_t node, void *to,
                                               const void *from, size_t bytes, enum cudaMemcpyKind kind) {
    struct cudaMemcpy3DParms given = row_copy_of(to, from, bytes, kind);
    return cudaGraphExecMemcpyNodeSetParams(runnable, node, &given);
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *needs,
                                     size_t count, struct cudaMemAllocNodeParams *given) {
    REQUIRE(given);
    CUDA_MEM_ALLOC_NODE_PARAMS memory = {.bytesize = given->bytesize};
    TRY(PASS(cuGraphAddMemAllocNode(node, graph, needs, count, &memory)));
    given->dptr = pointer_to(memory.dptr);
    return cudaSuccess;
}

#if CUDART_VERSION < 13000
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count) {
    return cudaGraphAddDependencies_v2(graph, from, to, NULL, count);
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to, size_t *count) {
    return cudaGraphGetEdges_v2(graph, from, to, NULL, count);
}
#endif

// The structures that are passed on as they are have one layout in both headers.
cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
    return PASS(cuGraphCreate(graph, flags));
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return PASS(cuGraphDestroy(graph));
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
    return PASS(cuGraphClone(clone, graph));
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *node, cudaGraphNode_t original, cudaGraph_t clone) {
    return PASS(cuGraphNodeFindInClone(node, original, clone));
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return PASS(cuGraphGetNodes(graph, nodes, count));
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return PASS(cuGraphGetRootNodes(graph, nodes, count));
}

cudaError_t LATEST(cudaGraphGetEdges)(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                      cudaGraphEdgeData *data, size_t *count) {
    return PASS(cuGraphGetEdges_v2(graph, from, to, (CUgraphEdgeData *)data, count));
}

cudaError_t LATEST(cudaGraphAddDependencies)(cudaGraph_t graph, const cudaGraphNode_t *from,
                                             const cudaGraphNode_t *to, const cudaGraphEdgeData *data,
                                             size_t count) {
    return PASS(cuGraphAddDependencies_v2(graph, from, to, (const CUgraphEdgeData *)data, count));
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type) {
    return PASS(cuGraphNodeGetType(node, (CUgraphNodeType *)type));
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *needs,
                                   size_t count, const struct cudaMemsetParams *fill) {
    return PASS(cuGraphAddMemsetNode(node, graph, needs, count, (const CUDA_MEMSET_NODE_PARAMS *)fill, NULL));
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const struct cudaMemsetParams *fill) {
    return PASS(cuGraphMemsetNodeSetParams(node, (const CUDA_MEMSET_NODE_PARAMS *)fill));
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                             const struct cudaMemsetParams *fill) {
    return PASS(cuGraphExecMemsetNodeSetParams(runnable, node, (const CUDA_MEMSET_NODE_PARAMS *)fill, NULL));
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *needs,
                                 size_t count, const struct cudaHostNodeParams *host) {
    return PASS(cuGraphAddHostNode(node, graph, needs, count, (const CUDA_HOST_NODE_PARAMS *)host));
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const struct cudaHostNodeParams *host) {
    return PASS(cuGraphHostNodeSetParams(node, (const CUDA_HOST_NODE_PARAMS *)host));
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                           const struct cudaHostNodeParams *host) {
    return PASS(cuGraphExecHostNodeSetParams(runnable, node, (const CUDA_HOST_NODE_PARAMS *)host));
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *needs,
                                       size_t count, cudaGraph_t child) {
    return PASS(cuGraphAddChildGraphNode(node, graph, needs, count, child));
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *needs,
                                  size_t count) {
    return PASS(cuGraphAddEmptyNode(node, graph, needs, count));
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                        const cudaGraphNode_t *needs, size_t count, cudaEvent_t event) {
    return PASS(cuGraphAddEventRecordNode(node, graph, needs, count, event));
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *needs,
                                      size_t count, cudaEvent_t event) {
    return PASS(cuGraphAddEventWaitNode(node, graph, needs, count, event));
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *needs,
                                    size_t count, void *pointer) {
    return PASS(cuGraphAddMemFreeNode(node, graph, needs, count, address_of(pointer)));
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *runnable, cudaGraph_t graph, unsigned long long flags) {
    return PASS(cuGraphInstantiateWithFlags(runnable, graph, flags));
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *runnable, cudaGraph_t graph,
                                          unsigned long long flags) {
    return PASS(cuGraphInstantiateWithFlags(runnable, graph, flags));
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t runnable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *info) {
    return PASS(cuGraphExecUpdate(runnable, graph, (CUgraphExecUpdateResultInfo *)info));
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t runnable, cudaGraphNode_t node, unsigned is_enabled) {
    return PASS(cuGraphNodeSetEnabled(runnable, node, is_enabled));
}

cudaError_t cudaGraphUpload(cudaGraphExec_t runnable, cudaStream_t stream) {
    return PASS(cuGraphUpload(runnable, stream));
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream) {
    return PASS(cuGraphLaunch(runnable, stream));
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable) {
    return PASS(cuGraphExecDestroy(runnable));
}
