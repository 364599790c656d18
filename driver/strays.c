#include "driver/strays.h"

#include "base/text/mangled.h"
#include "isa/hazards.h"

// One missing wait can spoil a hundred instructions.
enum { TOLD_HAZARDS = 4 };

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

void warn_of_hazards(Loader *loader, const Code *code, bool is_compiled) {
    Hazards hazards = hazards_find(loader->arena, &code->program, !is_compiled);
    for (int i = 0; i < MIN(hazards.count, TOLD_HAZARDS); i++) {
        const Instruction *user = hazards.items[i].user, *producer = hazards.items[i].producer;
        warn(loader, user->origin,
             "in '%.200s' at 0x%04x, %.100s: it uses %s of %.100s at 0x%04x before any %s; on a GPU this "
             "works only by luck",
             mangled_readable(loader->arena, code->program.name), address_of(code, user), user->text,
             is_wgmma(producer) ? "the accumulators" : "the result", producer->text,
             address_of(code, producer),
             is_wgmma(producer) ? "WARPGROUP.DEPBAR has waited for its group" : "wait for its scoreboard");
    }
    if (hazards.count > TOLD_HAZARDS)
        warn(loader, hazards.items[TOLD_HAZARDS].user->origin,
             "from here on, %d more instructions do likewise", hazards.count - TOLD_HAZARDS);
}
