// Holding a replayed launch's outputs against the GPU's.
//
// Not all can agree in every bit: sums by atomics depend on their order, and special functions are
// approximate. A capture knows no types, so a stretch that differs is close if it is so as any one type of
// float.
#include "front/capture/capture.h"

#include <assert.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

// Allocators align their arrays to this, so such a stretch seldom holds two types.
enum { STRETCH_BYTES = 256 };

typedef struct {
    int bytes, mantissa_bits;
    double tolerance; // as a share of a value, or of the stretch's median if that is larger
} FloatType;

static const FloatType TYPES[] = {{2, 7, 0x1p-6}, {2, 10, 0x1p-8}, {4, 23, 0x1p-15}, {8, 52, 0x1p-36}};

static int exponent_bias(const FloatType *type) {
    return (int)low_bits(8 * type->bytes - 2 - type->mantissa_bits);
}

// NaN for an infinity too.
static double value_at(const FloatType *type, const uint8_t *bytes) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, (size_t)type->bytes);
    assert(type->bytes > 0);
    int sign = 8 * type->bytes - 1, bias = exponent_bias(type);
    int exponent = (int)((bits & low_bits(sign)) >> type->mantissa_bits);
    uint64_t mantissa = (bits & low_bits(type->mantissa_bits)) | (uint64_t)(exponent > 0)
                                                                     << type->mantissa_bits;
    double size =
        exponent > 2 * bias ? NAN : ldexp((double)mantissa, MAX(exponent, 1) - bias - type->mantissa_bits);
    return bits >> sign ? -size : size;
}

// Of those that are not zero. It is 0 unless most of them are normal numbers, which small integers are not.
static double median_size(const FloatType *type, const uint8_t *bytes, size_t size) {
    double sizes[STRETCH_BYTES / 2], least_normal = ldexp(1, 1 - exponent_bias(type));
    size_t count = 0, normal = 0;
    for (size_t at = 0; at < size; at += (size_t)type->bytes) {
        sizes[count] = fabs(value_at(type, bytes + at));
        normal += sizes[count] >= least_normal;
        count += sizes[count] > 0;
    }
    return 2 * normal > count ? gsl_stats_median(sizes, 1, count) : 0;
}

// As one float, a pair of 16-bit values hides a large error in its lower half. In a true float, that half's
// top bits are noise, and seldom near the upper half's exponent.
static bool holds_pairs(const uint8_t *bytes, size_t size) {
    enum { FEWEST = 8, NEAR = 8, SIZE_BITS = 0x7f };
    size_t words = size / sizeof(uint32_t), alike = 0;
    for (const uint8_t *word = bytes; word < bytes + words * sizeof(uint32_t); word += sizeof(uint32_t))
        alike += word[1] & SIZE_BITS && abs((word[1] & SIZE_BITS) - (word[3] & SIZE_BITS)) <= NEAR;
    return alike >= FEWEST && 4 * alike >= 3 * words;
}

static bool is_close_as(const FloatType *type, const uint8_t *simulated, const uint8_t *measured,
                        size_t size) {
    if (size % (size_t)type->bytes || (type->bytes > 2 && holds_pairs(measured, size)))
        return false;
    double median = median_size(type, measured, size);
    if (median == 0)
        return false;
    for (size_t at = 0; at < size; at += (size_t)type->bytes) {
        double own = value_at(type, simulated + at), true_value = value_at(type, measured + at);
        if (memcmp(simulated + at, measured + at, (size_t)type->bytes) != 0 &&
            !(fabs(own - true_value) <= type->tolerance * fmax(fabs(true_value), median)))
            return false;
    }
    return true;
}

// A short array of floats may share its stretch with older pairs, so that holds_pairs is misled.
static bool differs_in_last_bits(const uint8_t *simulated, const uint8_t *measured, size_t size) {
    enum { STEPS = 8 };
    for (size_t at = 0; at + sizeof(float) <= size; at += sizeof(float)) {
        FloatBits own, true_value;
        memcpy(&own, simulated + at, sizeof own);
        memcpy(&true_value, measured + at, sizeof true_value);
        bool is_near = MAX(own.u, true_value.u) - MIN(own.u, true_value.u) <= STEPS && isnormal(true_value.f);
        if (own.u != true_value.u && !is_near)
            return false;
    }
    return size % sizeof(float) == 0;
}

static Verdict compare_stretch(const uint8_t *simulated, const uint8_t *measured, size_t size) {
    if (memcmp(simulated, measured, size) == 0)
        return OUTPUTS_EXACT;
    for (const FloatType *type = TYPES; type < TYPES + COUNT_OF(TYPES); type++)
        if (is_close_as(type, simulated, measured, size))
            return OUTPUTS_CLOSE;
    return differs_in_last_bits(simulated, measured, size) ? OUTPUTS_CLOSE : OUTPUTS_DIFFERENT;
}

Verdict compare_outputs(const uint8_t *simulated, const uint8_t *measured, size_t size, size_t *at) {
    Verdict worst = OUTPUTS_EXACT;
    for (size_t start = 0; start < size && worst != OUTPUTS_DIFFERENT; start += STRETCH_BYTES) {
        Verdict verdict =
            compare_stretch(simulated + start, measured + start, MIN(size - start, STRETCH_BYTES));
        if (verdict <= worst)
            continue;
        worst = verdict;
        for (*at = start; simulated[*at] == measured[*at];)
            ++*at;
    }
    return worst;
}

bool capture_check(Arena *arena, const Capture *capture, const CapturedLaunch *launch, const Store *store,
                   OutputCheck *check, Error *error) {
    uint8_t measured[CAPTURE_PAGE_BYTES];
    check->verdict = OUTPUTS_EXACT;
    EACH(allocation, launch->memory) {
        uint64_t count = pages_in(allocation->stretch), agreeing = 0;
        for (uint64_t number = 0; number < count && check->verdict != OUTPUTS_DIFFERENT; number++) {
            GpuBytes page = page_of(allocation->stretch, number);
            const uint8_t *simulated = store->bytes + offset_of(page.address);
            if (digests_agree(digest_page(simulated, page.bytes), allocation->after[number].digest)) {
                agreeing++;
                continue;
            }
            if (!capture_unpack_page(capture, allocation->after[number], page.bytes, measured, error))
                return false;
            size_t at = 0;
            Verdict own = compare_outputs(simulated, measured, page.bytes, &at);
            check->address = own > check->verdict ? page.address + at : check->address;
            check->verdict = MAX(check->verdict, own);
        }
        if (agreeing == count)
            *APPEND(arena, check->intact) = allocation;
    }
    return true;
}
