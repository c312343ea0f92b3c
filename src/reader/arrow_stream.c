/* The reader over one buffer, as an ArrowArrayStream. */
#include <errno.h>
#include <pgint/arrow.h>

#include "../base/utf8.h"
#include "arrow_abi.h"
#include "state.h"

typedef struct {
    pgint_reader *reader;
    const char *rest;
    size_t rest_len;
    void (*released)(void *context);
    void *context;
    int failure; /* The errno of get_next's first failure, which later calls repeat. */
    char last_error[512];
} stream_state;

/* ---- Errors ---- */

/* A message quotes the input, and may be cut short, but consumers rely on its being UTF-8. */
static void replace_bad_bytes(char *text, size_t len) {
    for (size_t at = 0, step; at < len; at += step) {
        step = (uint8_t)text[at] < 0x80 ? 1 : utf8_multibyte(text + at, len - at);
        if (!step)
            text[at++] = '?';
    }
}

static int errno_of(pgint_status status) {
    return status == PGINT_ERR_MEMORY ? ENOMEM : EINVAL;
}

static int explain_export(stream_state *s, pgint_status status) {
    message m = message_start(s->last_error, sizeof s->last_error);
    message_text(&m, status == PGINT_ERR_MEMORY
                         ? "out of memory"
                         : "the data holds the DEFAULT marker, which Arrow cannot express");
    return errno_of(status);
}

static int explain_error(stream_state *s, const pgint_error *error) {
    char text[sizeof s->last_error];
    pgint_error_message(text, sizeof text, error);
    message m = message_start(s->last_error, sizeof s->last_error);
    message_text(&m, "line ");
    message_number(&m, error->row.line);
    if (error->column >= 0) {
        message_text(&m, ", column ");
        message_text(&m, s->reader->format.names[error->column]);
    }
    message_text(&m, ": ");
    message_text(&m, text);
    replace_bad_bytes(s->last_error, strlen(s->last_error));
    return errno_of(error->status);
}

/* ---- What the consumer calls ---- */

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    stream_state *s = stream->private_data;
    const pgint_status status = pgint_reader_export_schema(s->reader, out);
    return status == PGINT_OK ? 0 : s->failure ? s->failure : explain_export(s, status);
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    stream_state *s = stream->private_data;
    *out = (struct ArrowArray){0};
    while (!s->failure && !out->release) {
        const pgint_batch *batch;
        size_t used;
        pgint_status status = pgint_reader_read(s->reader, s->rest, s->rest_len, 1, &used, &batch);
        s->rest += used;
        s->rest_len -= used;
        if (status == PGINT_END)
            break;
        if (status == PGINT_WIDENED) /* Happens only if pgint_look_ahead ran out of memory. */
            s->failure = explain_export(s, PGINT_ERR_MEMORY);
        else if (status != PGINT_OK)
            s->failure = explain_error(s, pgint_reader_error(s->reader));
        else if (batch->row_count &&
                 (status = pgint_reader_export_batch(s->reader, out)) != PGINT_OK)
            s->failure = explain_export(s, status);
    }
    return s->failure;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
    const stream_state *s = stream->private_data;
    return s->last_error[0] ? s->last_error : NULL;
}

static void release_stream(struct ArrowArrayStream *stream) {
    const stream_state s = *(stream_state *)stream->private_data;
    free(stream->private_data);
    stream->release = NULL;
    if (s.released)
        s.released(s.context);
}

pgint_status pgint_reader_export_stream(pgint_reader *reader, const char *buf, size_t len,
                                        void (*released)(void *context), void *context,
                                        struct ArrowArrayStream *out) {
    *out = (struct ArrowArrayStream){0};
    const format *f = &reader->format;
    if (f->flags & PGINT_INFER_ONLY || (f->infers && !has_taken_nothing(reader)))
        return PGINT_ERR_USAGE;
    if (f->infers)
        pgint_look_ahead(reader, len ? buf : "", len, true);

    struct ArrowSchema trial;
    const pgint_status status = pgint_reader_export_schema(reader, &trial);
    if (status != PGINT_OK)
        return status;
    trial.release(&trial);

    stream_state *s = malloc(sizeof *s);
    if (!s)
        return PGINT_ERR_MEMORY;
    *s = (stream_state){reader, len ? buf : "", len, released, context, .failure = 0};
    *out = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release_stream, NULL};
    out->private_data = s;
    return PGINT_OK;
}

uint64_t pgint_reader_rejected(const pgint_reader *reader) {
    return reader->rejected;
}
