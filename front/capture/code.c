// A captured kernel's code: its cubin, and the listing that spares a replay NVIDIA's disassembler.
#include "base/system/input.h"
#include "base/system/output.h"
#include "base/system/process.h"
#include "front/capture/capture.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

enum { UNPACKED_LIMIT = 1 << 30, COMPRESSION_LEVEL = 9 };

// Its bytes end with an extra zero.
typedef struct {
    const char *path;
    char *bytes;
    size_t size;
} Unpacked;

static bool unpack(Arena *arena, const Capture *capture, const char *name, Unpacked *unpacked, Error *error) {
    Origin origin = {unpacked->path = arena_printf(arena, "%s/%s", capture->folder, name), 0};
    struct stat status;
    FILE *file = input_open(origin.file);
    if (!file)
        return BAD_INPUT(error, origin, "cannot open: %s", strerror(errno));
    size_t length = fstat(fileno(file), &status) == 0 ? (size_t)MIN(status.st_size, UNPACKED_LIMIT) : 0;
    char *frame = resized(NULL, length);
    length = fread(frame, 1, length, file);
    fclose(file);
    unpacked->size = ZSTD_getFrameContentSize(frame, length);
    bool is_whole = unpacked->size <= UNPACKED_LIMIT;
    if (is_whole) {
        unpacked->bytes = NEW(arena, char, unpacked->size + 1);
        is_whole = ZSTD_decompress(unpacked->bytes, unpacked->size, frame, length) == unpacked->size;
    }
    free(frame);
    return is_whole || BAD_INPUT(error, origin, "this capture is damaged: this file has been cut or changed");
}

static bool has_function(const Module *module, const char *name) {
    EACH(function, module->functions)
        if (strcmp((*function)->program.name, name) == 0)
            return true;
    return false;
}

// The module's other kernels have been blanked. Their attributes go too, as every launch looks through those.
static void drop_other_kernels(Module *module, const CapturedKernel *kernel) {
    int kept = 0;
    EACH(function, module->functions)
        if (!(*function)->is_entry || strcmp((*function)->program.name, kernel->name) == 0)
            module->functions.items[kept++] = *function;
    module->functions.count = kept;
    kept = 0;
    EACH(attribute, module->attributes)
        if (!attribute->function || has_function(module, attribute->function))
            module->attributes.items[kept++] = *attribute;
    module->attributes.count = kept;
}

static void print_function(const Function *function, FILE *out) {
    const uint8_t *bytes = module_section(function->module, ".text.", function->program.name)->bytes.items;
    Origin source = {0};
    fprintf(out, "Function : %s\n", function->program.name);
    EACH(statement, function->source.statements) {
        uint64_t words[2];
        memcpy(words, bytes + statement->address, sizeof words);
        if (statement->source.file &&
            (statement->source.file != source.file || statement->source.line != source.line))
            fprintf(out, "//## File \"%s\", line %d\n", statement->source.file, statement->source.line);
        source = statement->source;
        fprintf(out, "/*%04" PRIx64 "*/ %s ; /* 0x%016" PRIx64 " */\n/* 0x%016" PRIx64 " */\n",
                statement->address, statement->text, words[0], words[1]);
    }
}

static bool write_listing(const Module *module, const char *path, Error *error) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return CANNOT_WRITE(path, error);
    EACH(function, module->functions)
        print_function(*function, out);
    fclose(out);
    ZSTD_CCtx *compressor = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_checksumFlag, 1);
    void *frame = resized(NULL, ZSTD_compressBound(size));
    size_t length = ZSTD_compress2(compressor, frame, ZSTD_compressBound(size), text, size);
    bool is_written =
        ZSTD_isError(length) ? CANNOT_WRITE(path, error) : output_bytes(path, frame, length, error);
    ZSTD_freeCCtx(compressor);
    free(frame);
    free(text);
    return is_written;
}

static bool disassemble(Arena *arena, const Capture *capture, const CapturedKernel *kernel,
                        const char *scratch, CodeInput *input, Error *error) {
    Unpacked cubin;
    if (!unpack(arena, capture, arena_printf(arena, CAPTURE_CUBIN, kernel->number), &cubin, error))
        return false;
    CodeFile file = {.path = arena_printf(arena, "%s/kernel.cubin", scratch),
                     .flags = "",
                     .architecture = capture->architecture,
                     .named_at = {cubin.path, 0},
                     .alias = cubin.path};
    Module *module;
    if (!output_bytes(file.path, cubin.bytes, cubin.size, error) ||
        !code_input_open(arena, &file, true, input, error) || !code_input_module(input, &module))
        return false;
    if (!module)
        return BAD_INPUT(error, file.named_at, "this has no code for an sm_%d", capture->architecture);
    drop_other_kernels(module, kernel);
    return code_input_disassemble(input, &module->functions) &&
           write_listing(module, arena_printf(arena, "%s/" CAPTURE_LISTING, capture->folder, kernel->number),
                         error);
}

bool capture_disassemble(const Capture *capture, const CapturedKernel *kernel, Error *error) {
    Arena arena = {0};
    CodeInput input = {0};
    const char *scratch = NULL;
    bool is_done = scratch_create(&arena, (Origin){capture->folder, 0}, &scratch, error) &&
                   disassemble(&arena, capture, kernel, scratch, &input, error);
    code_input_close(&input);
    if (scratch)
        scratch_remove(scratch);
    arena_free(&arena);
    return is_done;
}

static bool add_listing(Arena *arena, const Capture *capture, const char *name, Module *module,
                        Error *error) {
    Unpacked text;
    Listing listing;
    if (!unpack(arena, capture, name, &text, error) ||
        !listing_parse(arena, text.path, text.bytes, &listing, error))
        return false;
    EACH(function, module->functions) {
        Source *source = &(*function)->source;
        EACH(listed, listing.functions)
            if (strcmp(listed->program.name, (*function)->program.name) == 0)
                source->statements = listed->source.statements;
        if (source->statements.count != (*function)->length)
            return BAD_INPUT(error, (Origin){text.path, 0}, "this is not the listing of '%.300s'",
                             (*function)->program.name);
        EACH(statement, source->statements)
            statement->origin = statement->source.file ? statement->source : statement->origin;
    }
    return true;
}

// A __constant__ variable lies in its bank, wherever that is.
static void place_variables(Module *module, const CapturedKernel *kernel) {
    const char *function;
    EACH(symbol, module->symbols)
        EACH(variable, kernel->variables)
            if (strcmp(symbol->name, variable->name) == 0 &&
                section_bank(symbol->section, &function) == NO_BANK)
                symbol->address = variable->address;
}

// Without its listing, as after a full disk, the driver disassembles the kernel as it would any other.
bool capture_open_kernel(Arena *arena, const Capture *capture, const CapturedKernel *kernel, Context *context,
                         LoadedModule **module, Error *error) {
    Unpacked cubin;
    Arena passing = {0};
    bool is_open =
        unpack(&passing, capture, arena_printf(&passing, CAPTURE_CUBIN, kernel->number), &cubin, error) &&
        (module_open(context, cubin.path, cubin.bytes, cubin.size, module) == DRIVER_OK ||
         BAD_INPUT(error, (Origin){cubin.path, 0}, "cannot load this code"));
    arena_free(&passing);
    if (!is_open)
        return false;
    Module *contents = module_contents(*module);
    drop_other_kernels(contents, kernel);
    place_variables(contents, kernel);
    const char *name = arena_printf(arena, CAPTURE_LISTING, kernel->number);
    return access(arena_printf(arena, "%s/%s", capture->folder, name), F_OK) != 0 ||
           add_listing(arena, capture, name, contents, error);
}
