/*
 * A kernel is the set of fast paths for one instruction set. It accepts plain decimals,
 * `["-"] digit+`, that fit their type, and declines all else. It never judges an error, so every
 * kernel agrees with the general parser by construction.
 */
#ifndef PGINT_KERNEL_H
#define PGINT_KERNEL_H

#include <pgint/column.h>
#include <stdatomic.h>

#include "../integer.h"

/* ---- Single values ---- */

/* The least `len` that `parse` takes: it loads four bytes at a time. */
enum { KERNEL_PARSE_MIN = 4 };

/* The least `len` that `scan` takes: the 16-byte blocks that hold the longest plain decimal. */
ALWAYS_INLINE size_t kernel_scan_min(pgint_type type) {
    return type == PGINT_I64 ? 32 : 16;
}

ALWAYS_INLINE bool is_digit_count(size_t digits, pgint_type type) {
    return digits - 1 < type_digits(type);
}

/* One test that covers "_" and the base letters, and none of the usual separators. */
ALWAYS_INLINE bool may_continue_number(char c) {
    return c >= 'B' && c <= 'x';
}

/* ---- Blocks of values ---- */

enum {
    BLOCK_ROWS = 64, /* So that a fact about each row fits one uint64_t. */
    GROUP_ROWS = 8,  /* The most that any kernel converts at once. */
    SPAN_REACH = 32  /* So many bytes before a span's end may be read. */
};

/* The longest span worth converting: a sign and all digits, rounded up to 4 bytes. */
ALWAYS_INLINE uint32_t span_limit(pgint_type type) {
    return (uint32_t)(type_digits(type) + 4) / 4 * 4;
}

/*
 * Row i is the length[i] bytes before base + end[i]. A row to be declined has length 0, but every
 * row has SPAN_REACH readable bytes before its end, so that conversion needs no branch.
 */
typedef struct {
    _Alignas(32) uint32_t own_ends[BLOCK_ROWS];
    _Alignas(32) uint32_t length[BLOCK_ROWS];
    const uint32_t *end; /* own_ends, or the caller's offsets where those will do. */
    const char *base;
    size_t count;     /* Rounded up to GROUP_ROWS, with declined rows. */
    uint32_t longest; /* Of the lengths; at most span_limit. */
    /* Optional: the start of prefetch_len bytes that will be wanted soon. */
    const char *upcoming;
} span_block;

/* Long values outrun the hardware's prefetcher, and converting them takes long enough to help it.
 */
ALWAYS_INLINE size_t prefetch_len(size_t longest, size_t count) {
    return longest > 12 ? count * ((longest + 3) / 4 * 4) : 0;
}

/* ---- Windows of COPY data ---- */

/* So that positions fit 16 bits, with one value left for "before the first byte". */
enum { WINDOW_MAX = 65536 - 64, BEFORE_WINDOW = 0xFFFF };

typedef enum { LINE_END_UNKNOWN, LINE_END_LF, LINE_END_CRLF, LINE_END_CR } line_end_style;

/* The bytes that give COPY data its structure. */
typedef struct {
    char delimiter;
    char quote;  /* CSV only. */
    char escape; /* A backslash in text. */
    bool csv;
    bool check_utf8;
} dialect;

/*
 * The separators of a window that starts with a row, as far as it is `clean`: up to its first NUL,
 * bad UTF-8, line end of the wrong style or inside quotes, or escape that might hide structure.
 */
typedef struct {
    /* BEFORE_WINDOW, then the position of each delimiter and each row's last byte. Needs room for
     * the window's length + 72. If null, only `clean`, `rows` and `rows_len` are found. */
    uint16_t *separators;
    /* Little-endian bitmaps, of the window's length / 64 + 2 words: the same, and quotes and
     * escapes. */
    uint64_t *separator_bits;
    uint64_t *marks;
    const char *next; /* Bytes that are worth prefetching. */
    size_t next_len;

    size_t separator_count;
    size_t clean;
    size_t rows;
    size_t rows_len; /* The bytes of those rows. */
    bool any_marks;
} window_index;

/* The fields of one column in consecutive rows of a window. */
typedef struct {
    const char *text;
    size_t history;         /* Readable bytes before text; the window has the rest of SPAN_REACH. */
    const uint16_t *before; /* The separator before the first field. The next one ends it. */
    size_t stride;          /* Separators in a row. */
    size_t count;
    uint32_t trim; /* 1 if a CR stands between each field and its separator. */
    char quote;    /* If not 0, a quote that ends a field is dropped, and the first byte with it. */
} field_run;

typedef struct {
    const char *name;

    /* As the public functions. What these decline they hand to the general parser. */
    pgint_status (*parse[INTEGER_TYPES])(const char *s, size_t len, void *out);
    pgint_status (*strtoint[INTEGER_TYPES])(const char *s, void *out);
    pgint_status (*scan[INTEGER_TYPES])(const char *s, size_t len, void *out, size_t *used);

    /* Describes `count` strings from `first`; data_len must be at least SPAN_REACH. */
    void (*measure_strings)(const pgint_strings *in, size_t first, size_t count, uint64_t present,
                            uint32_t limit, span_block *spans);
    /* Stores spans->count values, 0 where declined, and returns a bit for each row accepted. */
    uint64_t (*convert[INTEGER_TYPES])(const span_block *spans, void *values);

    /* len is at most WINDOW_MAX, and the style is known. */
    void (*index)(const dialect *d, line_end_style style, const char *text, size_t len,
                  window_index *index);
    void (*measure_fields)(const field_run *run, uint32_t limit, span_block *spans);
} kernel;

/* Only those that the build has are defined. */
extern INTERNAL const kernel pgint_kernel_scalar, pgint_kernel_sse41, pgint_kernel_avx2,
    pgint_kernel_neon;

/* Until the choice is made, this is a stand-in that has only the single-value functions. */
extern INTERNAL _Atomic(const kernel *) pgint_kernel_active;

/* Kernels are constant from the start, so there is nothing for a stronger order to publish. */
ALWAYS_INLINE const kernel *active_kernel(void) {
    return atomic_load_explicit(&pgint_kernel_active, memory_order_relaxed);
}

/* The kernel in use; the first call chooses it. */
const kernel *pgint_kernel_chosen(void);

enum { KERNELS_MAX = 4 };

/* Lists the kernels that this CPU runs, the best last, and returns how many there are. */
size_t pgint_kernels_usable(const kernel *usable[KERNELS_MAX]);

/* Instantiates a file's `parse`, `strtoint` and `scan` for one width. */
#define DEFINE_VALUE_ENTRIES(bits)                                                        \
    static pgint_status parse_##bits(const char *s, size_t len, void *out) {              \
        return parse(s, len, out, PGINT_I##bits);                                         \
    }                                                                                     \
    static pgint_status strtoint_##bits(const char *s, void *out) {                       \
        return strtoint(s, out, PGINT_I##bits);                                           \
    }                                                                                     \
    static pgint_status scan_##bits(const char *s, size_t len, void *out, size_t *used) { \
        return scan(s, len, out, used, PGINT_I##bits);                                    \
    }

#define EACH_WIDTH(name) \
    { name##_16, name##_32, name##_64 }

#endif
