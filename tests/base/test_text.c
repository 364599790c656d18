// Cutting text up, paths, and suggestions for misspelt names.
#include "base/system/path.h"
#include "base/text/nearest.h"
#include "base/text/text.h"
#include "tests/suite.h"

static Arena arena;

static const char *nearest_to(const char *word) {
    static const char *const names[] = {"seed", "scheduler", "shared_bytes", "cycles"};
    Nearest nearest = {.word = word};
    for (int i = 0; i < COUNT_OF(names); i++)
        nearest_offer(&nearest, names[i]);
    return nearest.best;
}

START_TEST(suggests_the_nearest_name) {
    ck_assert_str_eq(nearest_to("schedular"), "scheduler");
    ck_assert_str_eq(nearest_to("CYLCES"), "cycles");
    ck_assert_str_eq(nearest_to("shared"), "shared_bytes"); // though "seed" is fewer edits away
    ck_assert_str_eq(nearest_to(arena_printf(&arena, "scheduler%0500d", 0)), "scheduler");
}
END_TEST

START_TEST(splits_outside_brackets_only) {
    TextList fields = text_split(&arena, " a(1, 2) ,, [b, c],", ",");
    ck_assert_int_eq(fields.count, 3);
    ck_assert_str_eq(fields.items[0], "a(1, 2)");
    ck_assert_str_eq(fields.items[1], "");
    ck_assert_str_eq(fields.items[2], "[b, c]");
    ck_assert_int_eq(text_words(&arena, " a(1, 2) ,, [b, c],", ",").count, 2);
}
END_TEST

START_TEST(resolves_paths_from_the_naming_file) {
    ck_assert_str_eq(path_beside(&arena, "w/a.ini", "k.sass"), "w/k.sass");
    ck_assert_str_eq(path_beside(&arena, "a.ini", "k.sass"), "k.sass");
    ck_assert_str_eq(path_beside(&arena, "w/a.ini", "/k.sass"), "/k.sass");
}
END_TEST

START_TEST(cuts_an_overlong_message_short) {
    Error error;
    error_set(&error, STATUS_RUN_FAILED, (Origin){"f", 0}, "%05000d", 1);
    error_append(&error, "more");
    ck_assert_int_eq(strlen(error.text), ERROR_TEXT_SIZE - 1);
    ck_assert(text_starts_with(error.text, "f: 000"));
}
END_TEST

TEST_GROUP(text, suggests_the_nearest_name, splits_outside_brackets_only, resolves_paths_from_the_naming_file,
           cuts_an_overlong_message_short)
