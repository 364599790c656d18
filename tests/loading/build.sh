#!/bin/sh
# Packs the listings that let these tests run without NVIDIA's tools into listings.tar.xz.
# usage: build.sh      needs nvcc, cuobjdump and nvdisasm
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/listings"
cp sources/*.cu ../../validate/driver/registers.cu "$scratch"

# usage: list SOURCE NAME FLAG...
list() (
    cd "$scratch"
    source=$1 name=$2
    shift 2
    nvcc -w -cubin "$@" "$source.cu" -o code.cubin
    cuobjdump -elf -sass code.cubin | tr -s ' ' | sed "s|$scratch|.|g" >"listings/$name.elf.sass"
    nvdisasm -hex code.cubin | tr -s ' ' >"listings/$name.nvdisasm.sass"
)

list features features_80 -arch=sm_80
list features features_90 -arch=sm_90
list debug debug_80 -arch=sm_80 -G
list debug debug_90 -arch=sm_90 -G
list attributes attributes -arch=sm_90
list child child -arch=sm_90 -rdc=true
list registers registers -arch=sm_90
tar -C "$scratch/listings" --sort=name --mtime=@0 --owner=0 --group=0 -cJf listings.tar.xz .
