#include "validate/compare/names.h"

#include "base/bits.h"
#include "base/text/mangled.h"
#include "base/text/text.h"

#include <ctype.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"

typedef struct {
    TextList scopes; // the last is the function's own name
    const char *rest;
} Name;

static const char *without_unnamed(Arena *arena, const char *name) {
    static const char *const SPELLINGS[] = {"(anonymous namespace)::", "<unnamed>::", "unnamed>::"};
    for (int i = 0; i < COUNT_OF(SPELLINGS); i++)
        for (const char *at; (at = strstr(name, SPELLINGS[i]));)
            name = arena_printf(arena, "%.*s%s", (int)(at - name), name, at + strlen(SPELLINGS[i]));
    return name;
}

static Name cut_name(Arena *arena, const char *text) {
    text = without_unnamed(arena, mangled_readable(arena, text));
    size_t length = strcspn(text, "<(");
    return (Name){text_words(arena, arena_copy(arena, text, length), ":"), text + length};
}

// Template arguments and parameters, less what the two ways of writing do not share: spaces, namespaces,
// casts, the suffixes of numbers, and the place of `const`.
static const char *plain_words(Arena *arena, const char *text) {
    char *plain = NEW(arena, char, strlen(text) + 1), *to = plain;
    while (*text) {
        size_t length = strspn(text, NAME_LETTERS), cast = strcspn(text, ")");
        const char *word = arena_copy(arena, text, length);
        if (*text == '(' && text[cast] && (isdigit((unsigned char)text[cast + 1]) || text[cast + 1] == '-'))
            length = cast + 1;
        else if (text_starts_with(text + length, "::"))
            length += strlen("::");
        else if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0)
            *to++ = *word == 't' ? '1' : '0';
        else if (!length && *text != ' ')
            *to++ = *text;
        else if (strcmp(word, "const") != 0)
            to = mempcpy(to, word, isdigit((unsigned char)*word) ? strspn(word, "0123456789") : length);
        text += MAX(length, 1);
    }
    return plain;
}

// The template's arguments alone, as the profiler writes a template's parameters as T1, T2 and so on.
static const char *distinction(Arena *arena, const char *rest) {
    const char *plain = plain_words(arena, rest), *end = strstr(plain, ">(");
    return *plain == '<' && end ? arena_copy(arena, plain, (size_t)(end + 1 - plain)) : plain;
}

static bool scopes_fit(const TextList *profiled, const TextList *own) {
    int found = 0;
    EACH(scope, *own)
        found += found < profiled->count && strcmp(*scope, profiled->items[found]) == 0;
    return found && found == profiled->count &&
           strcmp(profiled->items[found - 1], own->items[own->count - 1]) == 0;
}

NameMatch match_profiled_name(Arena *arena, const char *profiled, const char *own) {
    if (!*profiled)
        return NAMES_SHARE_FUNCTION;
    Name theirs = cut_name(arena, profiled), ours = cut_name(arena, own);
    if (!scopes_fit(&theirs.scopes, &ours.scopes))
        return NAMES_DIFFER;
    return strcmp(distinction(arena, theirs.rest), distinction(arena, ours.rest)) == 0 ? NAMES_AGREE
                                                                                       : NAMES_SHARE_FUNCTION;
}
