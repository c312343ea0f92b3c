/* The steps of the reference COPY: resolve the options, then find each row's end and split it. */
#ifndef REFERENCE_STEPS_H
#define REFERENCE_STEPS_H

#include "reference.h"

typedef enum { STYLE_UNKNOWN, STYLE_LF, STYLE_CRLF, STYLE_CR } line_style;

typedef struct {
    arena *memory;
    const copy_rules *rules;
    span input;
    line_style style;
    pgint_position next; /* Where the next row starts. */
    copy_record *record; /* The current row. */
} copy_state;

/* Sets result->rules, or result->refusal and result->why if the options are invalid. */
void resolve_options(arena *memory, const pgint_options *options, copy_result *result);

/* Sets the record's row, and moves past it. False if the data ends here instead. */
bool find_row(copy_state *state, bool is_header);

/* Sets the record's fields. */
void split_row(copy_state *state, bool is_header);

/* The length of the character that starts `text`, or 0 if it is not allowed. */
size_t character_length(const copy_rules *rules, span text);

/* These give the record an error, unless it has one: the first fault is the one reported. */
void fail(copy_state *state, pgint_status status, pgint_cause cause, const char *message);
void fail_at_bad_character(copy_state *state, pgint_cause cause, span text);

static inline bool has_failed(const copy_state *state) {
    return state->record->error.status != PGINT_OK;
}

#endif
