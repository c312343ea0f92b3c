/* All that a reader delivers, written down as text that does not depend on where batches end. */
#ifndef TEST_TRANSCRIPT_H
#define TEST_TRANSCRIPT_H

#include <pgint.h>
#include <stdbool.h>

typedef struct {
    char *bytes; /* NUL-terminated. */
    size_t len, capacity;
} text;

__attribute__((format(printf, 2, 3))) void text_add(text *t, const char *format, ...);
void text_repeat(text *t, const char *bytes, size_t len, size_t times);

/*
 * brief:    the rows, then the skipped rows; or only the fatal error. What test/data records.
 * detailed: rows, rejects and the error in input order, with all that is known of each.
 */
typedef struct {
    text brief, detailed;
    text skips;
    pgint_status outcome;
} transcript;

transcript transcript_new(void);
void transcript_free(transcript *t);

/* Feeds input[0..len) as a first chunk and then chunks of `step`, each against a guard page. */
void transcribe(transcript *t, pgint_reader *reader, const pgint_options *options,
                const char *input, size_t len, size_t first, size_t step);

/* The same from a new reader. Refused options are an error like any other. */
transcript read_in_pieces(const pgint_options *options, const char *input, size_t len, size_t first,
                          size_t step);

static inline transcript read_whole(const pgint_options *options, const char *input, size_t len) {
    return read_in_pieces(options, input, len, len, len);
}

/* The start of an initialiser for pgint_options, from its types. */
#define COLUMNS(...)                                                          \
    .size = sizeof(pgint_options),                                            \
    .column_count = sizeof((pgint_type[]){__VA_ARGS__}) / sizeof(pgint_type), \
    .types = (const pgint_type[]) {                                           \
        __VA_ARGS__                                                           \
    }

#endif
