#include "base/text/nearest.h"

#include "base/bits.h"

#include <ctype.h>
#include <string.h>

enum { COMPARED_LETTERS = 63 };

static bool are_alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// The letters to add, drop, replace or swap with their neighbours, whatever their case.
static int edit_distance(const char *a, const char *b) {
    int a_length = (int)strnlen(a, COMPARED_LETTERS), b_length = (int)strnlen(b, COMPARED_LETTERS);
    int edits[COMPARED_LETTERS + 1][COMPARED_LETTERS + 1];
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            edits[i][j] = i + j;
            if (i && j)
                edits[i][j] = MIN(MIN(edits[i - 1][j], edits[i][j - 1]) + 1,
                                  edits[i - 1][j - 1] + !are_alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && are_alike(a[i - 1], b[j - 2]) && are_alike(a[i - 2], b[j - 1]))
                edits[i][j] = MIN(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    return edits[a_length][b_length];
}

void nearest_offer(Nearest *nearest, const char *name) {
    // A word that is part of a name is a likelier slip than its many missing letters suggest.
    int distance = 2 * edit_distance(nearest->word, name);
    if (strlen(nearest->word) > 2 && strcasestr(name, nearest->word))
        distance = MIN(distance, 3);
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = name;
        nearest->distance = distance;
    }
}

void nearest_report(const Nearest *nearest, const char *what, Origin origin, Error *error) {
    error_set(error, STATUS_BAD_INPUT, origin, "unknown %s '%.200s'", what, nearest->word);
    if (strlen(nearest->word) == 3 && strspn(nearest->word, "0123456789") == 3)
        error_append(error, "; a comma divides a list here, so write thousands without one");
    else if (nearest->best)
        error_append(error, "; the nearest is '%s'", nearest->best);
}
