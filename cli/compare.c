// wsim compare: what changed between two results.
#include "cli/picture.h"
#include "front/config/config.h"
#include "report/compare/comparison.h"

static int take_plot(void *own, int option) {
    (void)option;
    return name_once(own, "--plot");
}

static bool write_plot(const Comparison *comparison, const char *path, Error *error) {
    Plot plot = comparison_plot(comparison);
    Output output = {0};
    bool done = output_open(&output, path, error) && picture_draw(&plot, path, output.stream, error) &&
                output_close(&output, error);
    output_abandon(&output);
    return done;
}

int command_compare(Command *command) {
    static const struct option OPTIONS[] = {{"plot", required_argument, NULL, 'p'},
                                            {"version", no_argument, NULL, OPTION_VERSION},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    const char *plot = NULL;
    int status = read_options(command, OPTIONS, take_plot, (void *)&plot);
    if (status == GO_ON)
        status = picture_check_name("--plot", plot);
    if (status != GO_ON)
        return status;
    if (command->operands.count != SIDE_COUNT)
        return usage_error("compare takes two files, each a result that --json wrote or a hardware record");
    Comparison comparison = {.arena = &command->arena};
    for (Side side = 0; side < SIDE_COUNT; side++)
        comparison.paths[side] = shipped_path(&command->arena, NULL, command->operands.items[side]);
    bool done = comparison_make(&comparison, &command->error);
    if (done) {
        // The file comes first: a reader such as head may end the program during the report.
        done = !plot || write_plot(&comparison, plot, &command->error);
        comparison_print(&comparison, stdout);
        if (plot && done)
            printf("\nPlot: %s\n", plot);
        fflush(stdout);
    }
    comparison_free(&comparison);
    return done ? STATUS_OK : print_error(&command->error);
}
