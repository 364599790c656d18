#!/bin/sh
# Writes what each program prints on this machine's GPU into FOLDER. The others have no record.
# usage: record.sh FOLDER      needs nvcc and an sm_90 GPU
set -eu
folder=$(realpath "$1")
cd "$(dirname "$0")/programs"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for name in calls errors memory streams textures wgmma tma clusters; do
    nvcc -w -gencode arch=compute_90a,code=sm_90a -cudart shared "$name.cu" -lcuda -o "$scratch/$name"
    "$scratch/$name" >"$folder/$name.txt"
done
for failure in address misaligned trap; do
    "$scratch/errors" "$failure"
done >"$folder/failures.txt"
