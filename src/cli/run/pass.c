#include "pass.h"

#include "../base/sizes.h"
#include "../io/console.h"
#include "rows.h"

#include <pthread.h>
#include <stdlib.h>

enum {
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
    const plan *plan;
    pass_goal goal;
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

static void hand_over(pass *run, slot *s) {
    if (run->goal.take)
        run->goal.take(run->goal.context, &s->harvest, &run->total);
    tally_merge(&run->total, &s->harvest.tally, run->plan);
    show_progress(run->goal.activity, s->raw_offset, run->input_bytes, run->total.rows);
    if (s->is_oversized)
        harvest_shrink(&s->harvest);
}

/* Nobody waits for a turn: whoever finds the next piece ready hands it over. */
static void finish_piece(pass *run, slot *finished) {
    pthread_mutex_lock(&run->handing);
    finished->is_ready = true;
    for (slot *s; !run->is_handing && !run->has_ended &&
                  (s = &run->slots[run->handed_count % run->slot_count])->is_ready;) {
        run->is_handing = true;
        pthread_mutex_unlock(&run->handing);
        hand_over(run, s);
        pthread_mutex_lock(&run->handing);
        run->is_handing = s->is_ready = false;
        run->handed_count++;
        run->has_ended = run->total.end != DATA_GOES_ON;
        const uint64_t wanted = run->goal.findings_wanted, had = run->total.bad_rows;
        run->findings_wanted = wanted > had ? wanted - had : 0;
        pthread_cond_broadcast(&run->handed);
    }
    pthread_mutex_unlock(&run->handing);
}

/* ---- Cutting ---- */

/* Waits until at most `most` pieces are in flight. False if the data has ended in one of them. */
static bool wait_for_room(pass *run, size_t most, uint64_t *findings_wanted) {
    pthread_mutex_lock(&run->handing);
    while (!run->has_ended && run->cut_count - run->handed_count > most)
        pthread_cond_wait(&run->handed, &run->handing);
    const bool goes_on = !run->has_ended;
    *findings_wanted = run->findings_wanted;
    pthread_mutex_unlock(&run->handing);
    return goes_on;
}

/* Null at the end. */
static slot *cut_piece(pass *run, piece *next, uint64_t *findings_wanted) {
    if (run->cutter.is_done || !wait_for_room(run, run->slot_count - 1, findings_wanted))
        return NULL;
    cutter_begin(&run->cutter, next);
    bool is_oversized = false;
    size_t more;
    do {
        /* Long rows go one at a time, so that memory does not multiply by the threads. */
        is_oversized |= next->bytes.len > 2 * run->piece_bytes;
        if (is_oversized && !wait_for_room(run, 0, findings_wanted))
            return NULL;
        more = max_size(run->piece_bytes, next->bytes.len / 4);
    } while (!cutter_extend(&run->cutter, next, more));

    slot *s = &run->slots[run->cut_count++ % run->slot_count];
    s->raw_offset = run->cutter.source->raw_offset;
    s->is_oversized = is_oversized;
    return s;
}

/* ---- Threads ---- */

static void work(pass *run) {
    worker w = {0};
    piece next = {0};
    for (;;) {
        uint64_t findings_wanted;
        pthread_mutex_lock(&run->cutting);
        slot *s = cut_piece(run, &next, &findings_wanted);
        pthread_mutex_unlock(&run->cutting);
        if (!s)
            break;
        if (!w.plan)
            w = worker_open(run->plan, run->goal.use);
        harvest_clear(&s->harvest, run->plan);
        read_piece(&w, &next, run->goal.seeks_signs, findings_wanted, &s->harvest);
        if (s->is_oversized) {
            piece_free(&next);
            worker_close(&w);
        }
        finish_piece(run, s);
    }
    piece_free(&next);
    worker_close(&w);
}

static void *assist(void *shared) {
    pass *run = shared;
    work(run);
    pthread_mutex_lock(&run->handing);
    run->threads_done++;
    pthread_cond_broadcast(&run->handed);
    pthread_mutex_unlock(&run->handing);
    return NULL;
}

/* The threads are detached, as any of them may end the process and leave nobody to join them. */
static void work_on_threads(pass *run, size_t count) {
    size_t started = 0;
    for (pthread_t thread; started + 1 < count && !pthread_create(&thread, NULL, assist, run);
         started++)
        pthread_detach(thread);
    work(run);
    pthread_mutex_lock(&run->handing);
    while (run->threads_done < started)
        pthread_cond_wait(&run->handed, &run->handing);
    pthread_mutex_unlock(&run->handing);
}

static size_t count_threads(const plan *p, const source *in) {
    const size_t most = min_size(MOST_THREADS, MOST_COLUMNS_IN_FLIGHT / p->column_count + 1);
    return in->exhausted && in->raw.len < most_piece_bytes ? 1 : min_size(p->settings->jobs, most);
}

tally run_pass(const plan *p, source *in, pass_goal goal) {
    const size_t thread_count = count_threads(p, in), slot_count = SLOTS_PER_THREAD * thread_count;
    pass run = {
        .plan = p,
        .goal = goal,
        /* A finding may be a hundred times the size of its row. */
        .piece_bytes =
            min_size(most_piece_bytes, (goal.findings_wanted > 1000 ? BYTES_IN_FLIGHT_FOR_FINDINGS
                                                                    : BYTES_IN_FLIGHT) /
                                           slot_count),
        .input_bytes = in->start >= 0 ? (uint64_t)(in->status.st_size - in->start) : 0,
        .cutter = cutter_open(p, in, goal.seeks_signs),
        .slots = allocate(slot_count, sizeof(slot)),
        .slot_count = slot_count,
        .findings_wanted = goal.findings_wanted,
        .total = tally_new(p),
    };
    run.total.lines = run.total.copy_lines = p->settings->repairs ? p->lines_above_rows : 0;
    for (size_t i = 0; i < slot_count; i++)
        run.slots[i].harvest.tally = tally_new(p);
    if (pthread_mutex_init(&run.cutting, NULL) || pthread_mutex_init(&run.handing, NULL) ||
        pthread_cond_init(&run.handed, NULL))
        out_of_memory();

    work_on_threads(&run, thread_count);
    hide_progress();

    for (size_t i = 0; i < slot_count; i++) {
        harvest_shrink(&run.slots[i].harvest);
        tally_free(&run.slots[i].harvest.tally);
    }
    free(run.slots);
    cutter_close(&run.cutter);
    pthread_cond_destroy(&run.handed);
    pthread_mutex_destroy(&run.handing);
    pthread_mutex_destroy(&run.cutting);
    return run.total;
}
