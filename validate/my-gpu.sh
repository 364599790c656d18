#!/bin/sh
# Records this machine's GPU, fits a config to it, and tells how far wsim is then off on kernels that had no part in the fit.
# usage: validate/my-gpu.sh FOLDER [PATTERN]      PATTERN picks some cases alone, as in 'l2_*'
# It needs the CUDA toolkit on PATH, and Nsight Compute for the kernels' cycles. Run again, it keeps the records that it has.
set -eu
[ $# -ge 1 ] || { sed -n '2,4s/^# //p' "$0" >&2; exit 2; }
root=$(cd "$(dirname "$0")/.." && pwd)
pattern=${2:-*}
mkdir -p "$1"
cd "$1"
[ -f gpu.txt ] || [ -z "$(ls -A)" ] || { echo "$1 holds other files; name a new folder" >&2; exit 2; }
touch gpu.txt

make -s -C "$root" -j"$(nproc)" wsim recorder
nvcc -cudart shared "$root/validate/recorder/describe.cu" -o describe
./describe >gpu.new
[ ! -s gpu.txt ] || cmp -s gpu.txt gpu.new || { echo "$1 holds the records of another GPU; name a new folder" >&2; exit 2; }
mv gpu.new gpu.txt
chip=$(sed -n 's/^gpu.architecture=//p' gpu.txt)

# The newest shipped config that is no newer than the chip.
parent=sm80.ini
for known in 86 89 90 100 120; do
    [ $known -gt "$chip" ] || parent=sm$known.ini
done
set --
while read -r setting; do
    set -- "$@" --set "$setting"
done <gpu.txt
# The driver does not tell of L2's slices. They are taken to be of the parent's size, each with its share of the link.
for setting in $("$root/wsim" keys --config $parent | awk -v size="$(sed -n 's/^l2.size=//p' gpu.txt)" '
    /^\[/ { in_l2 = $1 == "[l2]" }
    in_l2 { parent[$1] = $3 }
    END {
        slices = parent["partitions"] * int(parent["slices"] * size / parent["size"] / parent["partitions"] + 0.5)
        printf "l2.slices=%d l2.far_bandwidth=%d", slices, parent["far_bandwidth"] * slices / parent["slices"]
    }'); do
    set -- "$@" --set "$setting"
done
# For the H100's own code, its records tell which errors are the model's and not this GPU's.
[ "$chip" != 90 ] || set -- "$@" --baseline "$root/validate/micro"

# A source is compiled with the chip's own features if it has any. One that this chip cannot run is left out.
compile() {
    nvcc -w -cubin -gencode "arch=compute_${chip}a,code=sm_${chip}a" "$1" -o "$2" 2>/dev/null ||
        nvcc -w -cubin -arch="sm_$chip" "$1" -o "$2" 2>/dev/null
}

# A listing gets its name only when it is whole, as the script may be stopped at any point.
make_listing() {
    [ ! -f "$1.sass" ] && [ ! -f "$1.left-out" ] || return 0
    if compile "$root/validate/$1.cu" "$1.cubin"; then
        cuobjdump -elf -sass -res-usage "$1.cubin" >"$1.part" && mv "$1.part" "$1.sass"
    else
        echo "The cases of $1.cu are left out, as it cannot be compiled for sm_$chip." | tee "$1.left-out"
    fi
}

code_of() {
    sed -n 's/^code = \(.*\)\.sass$/\1/p' "$@" 2>/dev/null | sort -u
}

for group in micro kernels energy; do
    mkdir -p $group
    started=0
    for code in $(code_of "$root"/validate/$group/$pattern.wl); do
        make_listing "$group/$code" &
        started=$((started + 1))
        [ $((started % $(nproc))) -ne 0 ] || wait
    done
    wait
    for workload in "$root"/validate/$group/$pattern.wl; do
        [ ! -f "$group/$(code_of "$workload").sass" ] || cp "$workload" $group
    done
    # Under a config with fewer SMs or less memory, some cases do not load. The rest are still recorded.
    "$root/wsim-record" --config $parent $([ $group != energy ] || echo --power) $group || echo "Some cases of $group have no record."
done

"$root/wsim" calibrate micro --config $parent "$@" --output gpu.ini --replace | tee fit.txt
"$root/wsim" validate kernels --config gpu.ini --no-plots | tee errors.txt
set -- gpu.txt gpu.ini fit.txt errors.txt micro/*.hw.json kernels/*.hw.json

# Not every board lets NVML read its energy.
if "$root/wsim" calibrate energy --config gpu.ini --output energy.ini --replace >energy-fit.txt; then
    "$root/wsim-record" --config $parent --power --into power kernels || echo "Some kernels have no record of power."
    "$root/wsim" validate power --config energy.ini --no-plots | tee energy-errors.txt
    set -- "$@" energy.ini energy-fit.txt energy-errors.txt energy/*.hw.json power
    echo "$PWD/energy.ini adds the costs of energy to the config."
fi
tar -czf results.tar.gz --ignore-failed-read "$@"
echo "The config is $PWD/gpu.ini. $PWD/results.tar.gz holds it with its records and errors, to send in."
