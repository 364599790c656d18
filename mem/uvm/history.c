#include "mem/uvm/history.h"

#include <string.h>

static void deepen(PageHistory *history) {
    for (int column = 0; column < HISTORY_COLUMNS; column++) {
        uint8_t *cells = history->cells[column];
        for (int row = 0; row < HISTORY_ROWS; row += 2)
            cells[row / 2] = cells[row] | cells[row + 1];
        memset(cells + HISTORY_ROWS / 2, 0, HISTORY_ROWS / 2);
    }
    history->row_shift++;
}

void history_grow(PageHistory *history, int64_t pages) {
    while (pages > (int64_t)HISTORY_ROWS << history->row_shift)
        deepen(history);
}

static void widen(PageHistory *history) {
    for (int column = 0; column < HISTORY_COLUMNS; column += 2)
        for (int row = 0; row < HISTORY_ROWS; row++)
            history->cells[column / 2][row] = history->cells[column][row] | history->cells[column + 1][row];
    memset(history->cells + HISTORY_COLUMNS / 2, 0, sizeof history->cells / 2);
    history->column_shift++;
}

void history_note(PageHistory *history, PageEvent event, int64_t first_page, const PageSet *pages, Cycle at) {
    while (at >> history->column_shift >= HISTORY_COLUMNS)
        widen(history);
    for (int page = pages_next(pages, 0); page < BLOCK_PAGE_LIMIT;) {
        int64_t row = (first_page + page) >> history->row_shift;
        history->cells[at >> history->column_shift][row] |= (uint8_t)(1U << event);
        page = pages_next(pages, (int)(((row + 1) << history->row_shift) - first_page));
    }
}
