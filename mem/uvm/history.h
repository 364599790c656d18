// Which pages moved when, on a grid of fixed size: its columns widen as the run grows.
#ifndef MEM_UVM_HISTORY_H
#define MEM_UVM_HISTORY_H

#include "mem/uvm/page_set.h"

enum { HISTORY_ROWS = 512, HISTORY_COLUMNS = 1024 };

typedef enum { PAGE_PREFETCHED, PAGE_EVICTED, PAGE_FAULTED, PAGE_EVENT_COUNT } PageEvent;

// Pages are numbered through the managed buffers, in their order and without gaps.
typedef struct {
    int row_shift, column_shift;                  // a cell is 2^row_shift pages by 2^column_shift cycles
    uint8_t cells[HISTORY_COLUMNS][HISTORY_ROWS]; // a bit for each PageEvent
} PageHistory;

// Makes room for so many pages. All zero is an empty history.
void history_grow(PageHistory *history, int64_t pages);
void history_note(PageHistory *history, PageEvent event, int64_t first_page, const PageSet *pages, Cycle at);

#endif
