// A launch that reaches its data through all that a program can leave on a GPU: pointers in memory and in
// variables, objects on the heap, a text and a texture. It prints their sum, which is 2 + 30 + 400 + 5000 + 60000.
#include "show.h"

struct Shape {
    __device__ virtual int area() const = 0;
};

struct Square : Shape {
    int side = 20;
    const char *name = "square";
    __device__ int area() const override { return side * side + name[0] - 's'; }
};

struct Node {
    Node *next;
    int value;
    cudaTextureObject_t picture;
};

__constant__ const int *far_value;
__device__ int near_value = 60000;

__global__ void make(Shape **shapes) {
    Square *first = new Square;
    shapes[0] = new Square;
    delete first;
}

__global__ void sum(const Node *node, Shape **shapes, const int *near) {
    Square *other = new Square;
    other->side = 0;
    int total = node->next->value + (int)tex2D<float>(node->next->picture, 1, 1) + shapes[0]->area();
    delete (Square *)shapes[0];
    printf("sum %d, border %g\n", total + *far_value + *near, tex2D<float>(node->next->picture, -5, 0));
}

int main() {
    std::vector<float> texels(128 + 64);
    texels[128 + 32 + 1] = 30;
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {on_gpu(texels) + 128, cudaCreateChannelDesc<float>(), 2, 2, 128};
    cudaTextureDesc how = {{cudaAddressModeBorder, cudaAddressModeClamp}};
    how.borderColor[0] = 0.5f;
    cudaTextureObject_t unused, picture;
    MUST(cudaCreateTextureObject(&unused, &resource, &how, nullptr));
    MUST(cudaCreateTextureObject(&picture, &resource, &how, nullptr));
    MUST(cudaDestroyTextureObject(unused));
    const int *far = on_gpu<int>({0, 5000}) + 1;
    int *near;
    MUST(cudaMemcpyToSymbol(far_value, &far, sizeof far));
    MUST(cudaGetSymbolAddress((void **)&near, near_value));
    Shape **shapes = zeros<Shape *>(1);
    make<<<1, 1>>>(shapes);
    sum<<<1, 1>>>(on_gpu<Node>({{on_gpu<Node>({{nullptr, 2, picture}})}}), shapes, near);
    return cudaDeviceSynchronize();
}
