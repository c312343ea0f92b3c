#include "source.h"

#include "../base/tuning.h"
#include "console.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { STEP = 64 << 10 };

static const char *scratch_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && folder[0] ? folder : "/tmp";
}

int open_scratch_file(void) {
    text path = {0};
    text_format(&path, "%s/pgint-XXXXXX", scratch_folder());
    const int fd = mkstemp(path.bytes), error = errno;
    if (fd >= 0)
        unlink(path.bytes);
    text_free(&path);
    errno = error;
    return fd;
}

source source_open(const char *path) {
    const bool is_stdin = strcmp(path, "-") == 0;
    source s = {.name = is_stdin ? "stdin" : path, .spool = -1, .first_len = UINT64_MAX};
    s.fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY);
    if (s.fd < 0 || fstat(s.fd, &s.status) != 0)
        fail_io("open", s.name);
    s.start = S_ISREG(s.status.st_mode) ? lseek(s.fd, 0, SEEK_CUR) : -1;
    return s;
}

void source_close(source *s) {
    if (s->encoding.name)
        iconv_close(s->decoder);
    if (s->spool >= 0)
        close(s->spool);
    close(s->fd);
    text_free(&s->raw);
    text_free(&s->decoded);
    text_free(&s->original);
}

static void add_to_spool(source *s, span bytes) {
    if (s->spool >= 0 && !write_all(s->spool, bytes)) {
        s->spool_error = errno;
        close(s->spool);
        s->spool = -1;
    }
}

/* A file that is read only once may grow meanwhile, as a log does. */
static void require_unchanged(source *s) {
    struct stat now;
    if (s->start < 0 || fstat(s->fd, &now) != 0)
        return;
    const struct timespec was = s->status.st_mtim, is = now.st_mtim;
    const bool is_same =
        now.st_size == s->status.st_size && is.tv_sec == was.tv_sec && is.tv_nsec == was.tv_nsec;
    if (s->first_len == UINT64_MAX)
        s->first_len = s->raw_offset;
    const bool has_grown = !s->was_rewound && now.st_size > s->status.st_size;
    if (!(is_same || has_grown) || s->raw_offset != s->first_len)
        fail(EXIT_IO, "%s has changed while it was being read", s->name);
}

/* Reads until `to` has `len` bytes or the input is exhausted. */
static void fill(source *s, text *to, size_t len) {
    while (to->len < len && !s->exhausted) {
        char *room = text_reserve(to, len - to->len);
        const ssize_t got = read(s->fd, room, min_size(len - to->len, max_read_bytes));
        if (got >= 0) {
            add_to_spool(s, (span){room, (size_t)got});
            to->len += (size_t)got;
            s->raw_offset += (size_t)got;
            s->exhausted = got == 0;
            if (s->exhausted)
                require_unchanged(s);
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = s->fd, .events = POLLIN}, 1, -1);
        } else if (errno != EINTR) {
            fail_io("read", s->name);
        }
    }
}

span source_head(source *s, size_t len) {
    fill(s, &s->raw, len);
    return text_span(&s->raw);
}

void source_convert_from(source *s, encoding e) {
    s->encoding = e;
    if (e.name)
        s->decoder = decoder_open(&e);
}

/* Bytes that were given are dropped only once they are half of `from`, so the time stays linear. */
static void move_front(source *s, text *from, text *to, size_t most) {
    const size_t len = min_size(from->len - s->given, most);
    text_add(to, text_span(from).bytes + s->given, len);
    s->given += len;
    if (s->given >= from->len / 2) {
        text_drop_front(from, s->given);
        s->given = 0;
    }
}

static void fill_converted(source *s, text *to, size_t len) {
    while (to->len + s->decoded.len - s->given < len && (s->raw.len || !s->exhausted)) {
        fill(s, &s->raw, s->raw.len + min_size(STEP, max_read_bytes));
        const span raw = text_span(&s->raw);
        const size_t used = decode(&s->encoding, s->decoder, raw, s->exhausted, &s->decoded);
        text_add(&s->original, raw.bytes, s->keeps_original ? used : 0);
        text_drop_front(&s->raw, used);
    }
    move_front(s, &s->decoded, to, len - to->len);
}

bool source_read(source *s, text *to, size_t len) {
    const size_t before = to->len;
    s->is_begun = true;
    if (s->encoding.name) {
        fill_converted(s, to, before + len);
    } else {
        move_front(s, &s->raw, to, len);
        if (s->raw.len == 0)
            text_free(&s->raw);
        fill(s, to, before + len);
    }

    span got = span_after(text_span(to), before);
    const uint64_t offset = s->offset;
    s->offset += got.len;
    if (got.len)
        s->last_byte = got.bytes[got.len - 1];
    while (got.len && is_space(got.bytes[got.len - 1]))
        got.len--;
    if (got.len)
        s->content_end = offset + got.len;
    return to->len == before + len;
}

void source_take_original(source *s, span converted, text *to) {
    const size_t len = original_len(text_span(&s->original), converted);
    if (to)
        text_add(to, s->original.bytes, len);
    text_drop_front(&s->original, len);
}

void source_skip(source *s, uint64_t len) {
    text skipped = {0};
    for (bool goes_on = true; len && goes_on; len -= skipped.len) {
        skipped.len = 0;
        goes_on = source_read(s, &skipped, len < STEP ? (size_t)len : STEP);
        if (s->keeps_original)
            source_take_original(s, text_span(&skipped), NULL);
    }
    text_free(&skipped);
}

void source_start_spool(source *s) {
    if (s->start >= 0)
        return;
    s->spool = open_scratch_file();
    s->spool_error = s->spool < 0 ? errno : 0;
    add_to_spool(s, text_span(&s->raw));
}

void source_require_spool(const source *s) {
    if (s->spool_error)
        fail(EXIT_IO,
             "cannot keep %s in %s to read it twice: %s. Set TMPDIR, or give --format and "
             "--columns",
             s->name, scratch_folder(), strerror(s->spool_error));
}

void source_rewind(source *s) {
    if (!s->is_begun)
        return;
    if (s->start < 0) {
        source_skip(s, UINT64_MAX);
        source_require_spool(s);
        close(s->fd);
        s->fd = s->spool;
        s->spool = -1;
        s->start = 0;
        if (fstat(s->fd, &s->status) != 0)
            fail_io("rewind", s->name);
    }
    if (lseek(s->fd, s->start, SEEK_SET) < 0)
        fail_io("rewind", s->name);
    if (s->encoding.name)
        iconv(s->decoder, NULL, NULL, NULL, NULL);
    s->exhausted = s->is_begun = false;
    s->was_rewound = true;
    s->raw.len = s->decoded.len = s->original.len = s->given = 0;
    s->raw_offset = s->offset = s->content_end = 0;
}
