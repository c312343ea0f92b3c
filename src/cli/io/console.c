#include "console.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_PROGRESS_MS = 500, PROGRESS_EVERY_MS = 200 };

static atomic_bool progress_is_shown;

bool write_all(int fd, span bytes) {
    while (bytes.len) {
        const ssize_t written = write(fd, bytes.bytes, bytes.len);
        if (written >= 0)
            bytes = span_after(bytes, (size_t)written);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

void print_span(int fd, span bytes) {
    hide_progress();
    if (!write_all(fd, bytes) && fd != STDERR_FILENO)
        fail_io("write", "standard output");
}

void print(int fd, text *t) {
    print_span(fd, text_span(t));
    text_free(t);
}

static void say_text(text *raw) {
    text shown = {0};
    text_put(&shown, "pgint: ");
    text_add_visible(&shown, text_span(raw));
    text_put(&shown, "\n");
    print(STDERR_FILENO, &shown);
    text_free(raw);
}

void say(const char *format, ...) {
    text raw = {0};
    TEXT_ADD_ARGUMENTS(&raw, format);
    say_text(&raw);
}

void fail(int status, const char *format, ...) {
    begin_to_fail();
    text raw = {0};
    TEXT_ADD_ARGUMENTS(&raw, format);
    say_text(&raw);
    exit(status);
}

void fail_io(const char *action, const char *name) {
    fail(EXIT_IO, "cannot %s %s: %s", action, name, strerror(errno));
}

static bool progress_is_due(void) {
    static int64_t due_ms;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const int64_t now_ms = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    if (due_ms == 0)
        due_ms = isatty(STDERR_FILENO) ? now_ms + FIRST_PROGRESS_MS : INT64_MAX;
    if (now_ms < due_ms)
        return false;
    due_ms = now_ms + PROGRESS_EVERY_MS;
    return true;
}

void show_progress(const char *activity, uint64_t bytes, uint64_t total, uint64_t rows) {
    if (!progress_is_due())
        return;
    text shown = {0};
    text_format(&shown, "pgint: %s: ", activity);
    if (total && bytes <= total)
        text_format(&shown, "%" PRIu64 "%%, ", bytes * 100 / total);
    text_format(&shown, "%" PRIu64 " MB, %" PRIu64 " rows", bytes / 1000000, rows);
    print(STDERR_FILENO, &shown);
    progress_is_shown = true;
}

void hide_progress(void) {
    if (atomic_exchange(&progress_is_shown, false))
        write_all(STDERR_FILENO, span_of("\r\033[K"));
}
