#include "front/config/embedded.h"

#include <assert.h>
#include <string.h>

// Each file is its path and its text, both ending in a zero. An empty path ends the list.
#define FILE_AT(path) ".asciz \"" path "\"\n.incbin \"" path "\"\n.byte 0\n"
#define ROLE(name) FILE_AT("workloads/roles/" name ".sass")

// clang-format off
__asm__(".pushsection .rodata\n"
        ".globl wsim_embedded_files\n"
        "wsim_embedded_files:\n"
        FILE_AT("configs/sm90.ini")
        ROLE("idle")
        ROLE("fast_independent_alu")
        ROLE("dependent_alu_chain")
        ROLE("shared_load")
        ROLE("dependent_global_load")
        ROLE("light_alu")
        ROLE("sfu_chain")
        ROLE("fp64_alu")
        ROLE("divergent_alu")
        ROLE("streaming_global_load")
        ".byte 0\n"
        ".popsection");
// clang-format on
extern const char wsim_embedded_files[];

char *embedded_text(Arena *arena, const char *path) {
    const char *name = wsim_embedded_files, *text;
    for (;; name = strchr(text, '\0') + 1) {
        assert(*name);
        text = strchr(name, '\0') + 1;
        if (strcmp(name, path) == 0)
            return arena_copy(arena, text, strlen(text));
    }
}
