// The files that the process has read, so that no output replaces one of them.
// The list is the program's: until it asks for one, as a user of the library never does, none is kept.
#ifndef BASE_SYSTEM_INPUT_H
#define BASE_SYSTEM_INPUT_H

#include <stdbool.h>
#include <stdio.h>

// Comes before any other thread starts. Any thread may call the others.
void inputs_keep_list(void);

// For a file that another program or library reads.
void input_note(const char *path);
// Notes the file, and opens it for reading. NULL, with errno, if it cannot.
FILE *input_open(const char *path);

// Whether the path leads to a file that has been noted, under whatever name.
bool is_input(const char *path);

#endif
