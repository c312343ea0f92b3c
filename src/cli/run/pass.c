#include "worker.h"

#include "../base/tuning.h"
#include "../io/console.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    BYTES_IN_FLIGHT = 4 << 20,
    BYTES_IN_FLIGHT_FOR_FINDINGS = 128 << 10,
    SLOTS_PER_THREAD = 2,
    MAX_THREADS = 16,      /* Each costs memory, and one stream could not feed more. */
    STACK_BYTES = 1 << 20, /* The default of 8 MB for each adds up, under ulimit -v. */
    MAX_COLUMNS_IN_FLIGHT = 16 << 10
};

typedef struct {
    piece_result result;
    uint64_t raw_offset;
    bool is_oversized;
    bool is_ready;
} slot;

typedef struct {
    const job *job;
    size_t width;
    size_t piece_bytes;
    uint64_t input_bytes;

    pthread_mutex_t cutting; /* Guards these two. Taken before `handing`. */
    cutter cutter;
    uint64_t cut_count;

    /* Guards the rest, except `total`: only the thread that is handing over uses that. */
    pthread_mutex_t handing;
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

static void hand_over(pass *run, slot *s) {
    if (run->job->take)
        run->job->take(run->job->context, &s->result, &run->total);
    tally_merge(&run->total, &s->result.tally, run->width);
    show_progress(run->job->activity, s->raw_offset, run->input_bytes, run->total.rows);
    if (s->is_oversized)
        result_shrink(&s->result);
}

/* No thread waits for its turn. Whichever finds the next piece ready hands it over. */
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
        const uint64_t wanted = run->job->findings_wanted, had = run->total.bad_rows;
        run->findings_wanted = wanted > had ? wanted - had : 0;
        pthread_cond_broadcast(&run->handed);
    }
    pthread_mutex_unlock(&run->handing);
}

/* Waits until at most `limit` pieces are in flight. False if the data has ended in one of them. */
static bool wait_for_room(pass *run, size_t limit, uint64_t *findings_wanted) {
    pthread_mutex_lock(&run->handing);
    while (!run->has_ended && run->cut_count - run->handed_count > limit)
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

static void work(pass *run) {
    worker w = run->job->blank_worker;
    piece next = {0};
    for (;;) {
        uint64_t findings_wanted;
        pthread_mutex_lock(&run->cutting);
        slot *s = cut_piece(run, &next, &findings_wanted);
        pthread_mutex_unlock(&run->cutting);
        if (!s)
            break;
        worker_begin(&w, &next, &s->result, findings_wanted);
        run->job->read(&w, run->job->context);
        worker_finish(&w);
        if (s->is_oversized) {
            piece_free(&next);
            worker_close(&w);
            w = run->job->blank_worker;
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
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) || pthread_attr_setstacksize(&attributes, STACK_BYTES))
        out_of_memory();
    size_t started = 0;
    for (pthread_t thread;
         started + 1 < count && !pthread_create(&thread, &attributes, assist, run); started++)
        pthread_detach(thread);
    pthread_attr_destroy(&attributes);
    work(run);
    pthread_mutex_lock(&run->handing);
    while (run->threads_done < started)
        pthread_cond_wait(&run->handed, &run->handing);
    pthread_mutex_unlock(&run->handing);
}

static size_t count_threads(const job *j, const source *in) {
    const size_t width = j->blank_worker.table->dialect.width;
    const size_t limit = min_size(MAX_THREADS, MAX_COLUMNS_IN_FLIGHT / width + 1);
    return in->exhausted && in->raw.len < max_piece_bytes ? 1 : min_size(j->thread_count, limit);
}

tally run_pass(const job *j, source *in) {
    const dialect *d = &j->blank_worker.table->dialect;
    const bool repairs_rows = j->blank_worker.repairs_rows;
    source_rewind(in);
    const size_t thread_count = count_threads(j, in), slot_count = SLOTS_PER_THREAD * thread_count;
    /* A finding may be a hundred times the size of its row. */
    const size_t in_flight =
        j->findings_wanted > 1000 ? BYTES_IN_FLIGHT_FOR_FINDINGS : BYTES_IN_FLIGHT;
    pass run = {
        .job = j,
        .width = d->width,
        .piece_bytes = min_size(max_piece_bytes, in_flight / slot_count),
        .input_bytes = in->start >= 0 ? (uint64_t)(in->status.st_size - in->start) : 0,
        .cutting = PTHREAD_MUTEX_INITIALIZER,
        .handing = PTHREAD_MUTEX_INITIALIZER,
        .handed = PTHREAD_COND_INITIALIZER,
        .cutter = cutter_open(d, in, repairs_rows),
        .slots = allocate(slot_count, sizeof(slot)),
        .slot_count = slot_count,
        .findings_wanted = j->findings_wanted,
        .total = tally_new(d->width),
    };
    run.total.lines = repairs_rows ? d->lines_above_rows : 0;
    for (size_t i = 0; i < slot_count; i++)
        run.slots[i].result.tally = tally_new(d->width);

    work_on_threads(&run, thread_count);
    hide_progress();

    for (size_t i = 0; i < slot_count; i++) {
        result_shrink(&run.slots[i].result);
        free(run.slots[i].result.tally.columns);
    }
    free(run.slots);
    cutter_close(&run.cutter);
    return run.total;
}
