// A table of config keys. Each module declares one over its own parameter structure; sim/ gathers them.
// Values and their provenance live in configs/, never here.
#ifndef BASE_KEYS_H
#define BASE_KEYS_H

#include <stddef.h>

typedef enum {
    KEY_INTEGER, // an int
    KEY_REAL,    // a double
    KEY_CHOICE,  // an int: the place in `choices`
    KEY_TEXT,    // a const char *
} KeyType;

// What a time or a bandwidth goes with, when the clocks change.
typedef enum { CLOCK_OF_SM, CLOCK_OF_L2, CLOCK_OF_DRAM, CLOCK_OF_NONE } KeyClock;

typedef enum {
    NEEDS_NOTHING,
#define NEED(name, reason) NEEDS_##name,
#include "base/needs.def"
#undef NEED
    NEED_COUNT
} KeyNeed;

// A table ends in a row whose name is NULL.
typedef struct {
    const char *section, *name;
    KeyType type;
    size_t offset;
    double least, most;
    const char *unit, *meaning;
    const char *const *choices; // ends in NULL
    KeyClock clock;
    KeyNeed need;
} Key;

// For the field `section.name` of the structure `Type`. After the meaning may come `.clock =` and `.need =`.
// NOLINTBEGIN(bugprone-macro-parentheses): a member's name takes no brackets
#define INTEGER_KEY(Type, section, name, least, most, unit, ...) \
    { #section, #name, KEY_INTEGER, offsetof(Type, section.name), least, most, unit, .meaning = __VA_ARGS__ }
#define REAL_KEY(Type, section, name, least, most, unit, ...) \
    { #section, #name, KEY_REAL, offsetof(Type, section.name), least, most, unit, .meaning = __VA_ARGS__ }
#define CHOICE_KEY(Type, section, name, words, ...)                                              \
    {                                                                                            \
#section, #name, KEY_CHOICE, offsetof(Type, section.name), .unit = "", .choices = words, \
                                                                   .meaning = __VA_ARGS__        \
    }
#define TEXT_KEY(Type, section, name, ...) \
    { #section, #name, KEY_TEXT, offsetof(Type, section.name), .unit = "", .meaning = __VA_ARGS__ }
// NOLINTEND(bugprone-macro-parentheses)

#endif
