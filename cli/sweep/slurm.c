// A sweep as a Slurm job array. No text of the user's goes into an #SBATCH line, which has quoting and
// patterns of its own.
#include "base/system/process.h"
#include "cli/sweep/sweep.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool slurm_script(const Sweep *sweep, const TextList *words, int tasks, FILE *out, Error *error) {
    char folder[PATH_MAX], program[PATH_MAX];
    if (!realpath(".", folder) || !realpath("/proc/self/exe", program))
        return BAD_INPUT(error, (Origin){"--slurm", 0}, "cannot find this folder and program: %s",
                         strerror(errno));
    // SLURM_ARRAY_TASK_COUNT would not do for the number of shards: it shrinks when some are submitted again.
    fprintf(out,
            "#!/bin/sh\n"
            "# %d runs of wsim sweep in %d tasks. Submit this with sbatch; afterwards run it with the word\n"
            "# gather, which writes the CSV. The nodes must see the folder and the program below.\n"
            "#SBATCH --job-name=wsim-sweep\n"
            "#SBATCH --array=0-%d\n"
            "#SBATCH --ntasks=1\n"
            "#SBATCH --output=wsim-sweep-%%A.out\n"
            "#SBATCH --open-mode=append\n"
            "set -eu\n"
            "if [ \"${1-}\" = gather ]; then\n"
            "    set -- --gather\n"
            "else\n"
            "    task=${SLURM_ARRAY_TASK_ID:?submit this with sbatch, or add the word gather}\n"
            "    set -- --shard \"$task/%d\" --threads \"${SLURM_CPUS_PER_TASK:-1}\"\n"
            "fi\n",
            sweep_runs(sweep), tasks, tasks - 1, tasks);
    Arena *arena = sweep->arena;
    fprintf(out, "cd %s\nexec %s sweep \"$@\"", shell_word(arena, folder), shell_word(arena, program));
    EACH(word, *words)
        fprintf(out, "%s%s", text_starts_with(*word, "--") ? " \\\n    " : " ", shell_word(arena, *word));
    fputc('\n', out);
    return true;
}
