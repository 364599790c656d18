#include "driver/strays.h"

#include "base/text/mangled.h"

static unsigned address_of(const Code *code, const Instruction *in) {
    return (unsigned)(in - code->program.code.items) * INSTRUCTION_BYTES;
}

void stray_describe(Arena *arena, const Stray *stray, Error *warning) {
    error_set(warning, STATUS_OK, stray->in->origin,
              "warning: in '%.300s' at 0x%04x, %.200s: ", mangled_readable(arena, stray->code->program.name),
              address_of(stray->code, stray->in), stray->in->text);
    if (stray->copy)
        error_append(warning,
                     "it reads shared memory that %.200s at 0x%04x writes, and no warp has waited for that "
                     "copy's mbarrier; on a GPU this works only by luck",
                     stray->copy->text, address_of(stray->copy_code, stray->copy));
}
