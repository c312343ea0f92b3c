#include "pass.h"

#include "console.h"
#include "rows.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    PIECE_BYTES = 256 << 10, /* Is still in the L2 cache when it is parsed. */
    BYTES_IN_FLIGHT = 4 << 20,
    BYTES_IN_FLIGHT_FOR_FINDINGS = 128 << 10,
    SLOTS_PER_THREAD = 2,
    /* Each costs memory, and more could not be fed from one stream. */
    MOST_THREADS = 16,
    MOST_COLUMNS_IN_FLIGHT = 16 << 10
};

typedef struct {
    harvest harvest;
    uint64_t raw_offset;
    bool is_oversized;
    bool is_ready;
} slot;

typedef struct {
    const layout *layout;
    pass_plan plan;
    size_t piece_bytes;
    uint64_t input_bytes;

    pthread_mutex_t cutting; /* Guards these two. Taken before `handing`. */
    cutter cutter;
    uint64_t cut_count;

    pthread_mutex_t handing; /* Guards the rest, but `total` is the handing thread's. */
    pthread_cond_t handed;
    slot *slots; /* Piece n uses slot n % slot_count. */
    size_t slot_count;
    uint64_t handed_count;
    uint64_t findings_wanted;
    size_t threads_done;
    bool is_handing;
    bool has_ended;
    tally total;
} pass;

/* ---- Handing over ---- */

static void hand_over(pass *p, slot *s) {
    if (p->plan.take)
        p->plan.take(p->plan.context, &s->harvest, &p->total);
    tally_merge(&p->total, &s->harvest.tally, p->layout->column_count);
    show_progress(p->plan.activity, s->raw_offset, p->input_bytes, p->total.rows);
    if (s->is_oversized)
        harvest_shrink(&s->harvest);
}

/* Nobody waits for a turn: whoever finds the next piece ready hands it over. */
static void finish_piece(pass *p, slot *finished) {
    pthread_mutex_lock(&p->handing);
    finished->is_ready = true;
    for (slot *s; !p->is_handing && !p->has_ended &&
                  (s = &p->slots[p->handed_count % p->slot_count])->is_ready;) {
        p->is_handing = true;
        pthread_mutex_unlock(&p->handing);
        hand_over(p, s);
        pthread_mutex_lock(&p->handing);
        p->is_handing = s->is_ready = false;
        p->handed_count++;
        p->has_ended = p->total.end != DATA_GOES_ON;
        const uint64_t wanted = p->plan.findings_wanted, had = p->total.bad_rows;
        p->findings_wanted = wanted > had ? wanted - had : 0;
        pthread_cond_broadcast(&p->handed);
    }
    pthread_mutex_unlock(&p->handing);
}

/* ---- Cutting ---- */

/* Waits until at most `most` pieces are in flight. False if the data has ended in one of them. */
static bool wait_for_room(pass *p, size_t most, uint64_t *findings_wanted) {
    pthread_mutex_lock(&p->handing);
    while (!p->has_ended && p->cut_count - p->handed_count > most)
        pthread_cond_wait(&p->handed, &p->handing);
    const bool goes_on = !p->has_ended;
    *findings_wanted = p->findings_wanted;
    pthread_mutex_unlock(&p->handing);
    return goes_on;
}

/* Null at the end. */
static slot *cut_piece(pass *p, piece *next, uint64_t *findings_wanted) {
    if (p->cutter.is_done || !wait_for_room(p, p->slot_count - 1, findings_wanted))
        return NULL;
    cutter_begin(&p->cutter, next);
    bool is_oversized = false;
    size_t more;
    do {
        /* Long rows go one at a time, so that memory does not multiply by the threads. */
        is_oversized |= next->bytes.len > 2 * p->piece_bytes;
        if (is_oversized && !wait_for_room(p, 0, findings_wanted))
            return NULL;
        more = max_size(p->piece_bytes, next->bytes.len / 4);
    } while (!cutter_extend(&p->cutter, next, more));

    slot *s = &p->slots[p->cut_count++ % p->slot_count];
    s->raw_offset = p->cutter.source->raw_offset;
    s->is_oversized = is_oversized;
    return s;
}

/* ---- Threads ---- */

static void work(pass *p) {
    row_reader reader = {0};
    piece next = {0};
    for (;;) {
        uint64_t findings_wanted;
        pthread_mutex_lock(&p->cutting);
        slot *s = cut_piece(p, &next, &findings_wanted);
        pthread_mutex_unlock(&p->cutting);
        if (!s)
            break;
        if (!reader.layout)
            reader = row_reader_open(p->layout, p->plan.writes);
        harvest_clear(&s->harvest, p->layout->column_count);
        read_piece(&reader, &next, findings_wanted, &s->harvest);
        if (s->is_oversized) {
            text_free(&next.bytes);
            row_reader_close(&reader);
            reader = (row_reader){0};
        }
        finish_piece(p, s);
    }
    text_free(&next.bytes);
    row_reader_close(&reader);
}

static void *assist(void *shared) {
    pass *p = shared;
    work(p);
    pthread_mutex_lock(&p->handing);
    p->threads_done++;
    pthread_cond_broadcast(&p->handed);
    pthread_mutex_unlock(&p->handing);
    return NULL;
}

/* The threads are detached, as any of them may end the process and leave nobody to join them. */
static void work_on_threads(pass *p, size_t count) {
    size_t started = 0;
    for (pthread_t thread; started + 1 < count && !pthread_create(&thread, NULL, assist, p);
         started++)
        pthread_detach(thread);
    work(p);
    pthread_mutex_lock(&p->handing);
    while (p->threads_done < started)
        pthread_cond_wait(&p->handed, &p->handing);
    pthread_mutex_unlock(&p->handing);
}

static size_t count_threads(const layout *l, const source *in) {
    const size_t most = min_size(MOST_THREADS, MOST_COLUMNS_IN_FLIGHT / l->column_count + 1);
    return in->exhausted ? 1 : min_size(l->settings->jobs, most);
}

tally run_pass(const layout *l, source *in, pass_plan plan) {
    const size_t thread_count = count_threads(l, in), slot_count = SLOTS_PER_THREAD * thread_count;
    pass p = {
        .layout = l,
        .plan = plan,
        /* A finding may be a hundred times the size of its row. */
        .piece_bytes = plan.findings_wanted > 1000
                           ? BYTES_IN_FLIGHT_FOR_FINDINGS / slot_count
                           : min_size(PIECE_BYTES, BYTES_IN_FLIGHT / slot_count),
        .input_bytes = in->start >= 0 ? (uint64_t)(in->status.st_size - in->start) : 0,
        .cutter = cutter_open(l, in),
        .slots = allocate(slot_count, sizeof(slot)),
        .slot_count = slot_count,
        .findings_wanted = plan.findings_wanted,
        .total = tally_new(l->column_count),
    };
    p.total.lines = p.total.copy_lines = l->settings->repairs ? l->lines_above_rows : 0;
    for (size_t i = 0; i < slot_count; i++)
        p.slots[i].harvest.tally = tally_new(l->column_count);
    if (pthread_mutex_init(&p.cutting, NULL) || pthread_mutex_init(&p.handing, NULL) ||
        pthread_cond_init(&p.handed, NULL))
        out_of_memory();

    work_on_threads(&p, thread_count);
    hide_progress();

    for (size_t i = 0; i < slot_count; i++) {
        harvest_shrink(&p.slots[i].harvest);
        tally_free(&p.slots[i].harvest.tally);
    }
    free(p.slots);
    cutter_close(&p.cutter);
    pthread_cond_destroy(&p.handed);
    pthread_mutex_destroy(&p.handing);
    pthread_mutex_destroy(&p.cutting);
    return p.total;
}

void warn_of_ending(layout *l, source *in, const tally *total) {
    if (total->end == DATA_IS_UNREADABLE) {
        layout_warn(l, "nothing after the row that is too long was read");
    } else if (total->end == DATA_HAS_END_MARKER) {
        source_skip(in, UINT64_MAX);
        const uint64_t lost = in->offset - total->end_offset;
        if (in->content_end > total->end_offset)
            layout_warn(l,
                        "the data ends at the end marker \\. and the %" PRIu64
                        " byte%s after it %s ignored",
                        lost, plural(lost), lost == 1 ? "is" : "are");
    } else if (in->offset && in->last_byte != '\n' && in->last_byte != '\r' &&
               !l->unread_encoding && total->rows + total->bad_rows) {
        layout_warn(l, "there is no final newline, so the last row may have been cut short");
    }
    if (total->rows + total->bad_rows == 0)
        layout_warn(l, in->offset ? "there are no rows" : "the file is empty");
}
