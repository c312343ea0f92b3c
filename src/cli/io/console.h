/* What the user is told. No message can carry a control character. */
#ifndef PGINT_CLI_CONSOLE_H
#define PGINT_CLI_CONSOLE_H

#include "../base/text.h"

/* False with errno set. Safe in a signal handler. */
bool write_all(int fd, span bytes);

/* These write what the caller has made safe to show. The second frees it. */
void print_span(int fd, span bytes);
void print(int fd, text *t);

/* A line on stderr. */
void say(const char *format, ...) PRINTF_LIKE(1);
__attribute__((noreturn)) void fail(int status, const char *format, ...) PRINTF_LIKE(2);
/* Adds errno's message. */
__attribute__((noreturn)) void fail_io(const char *action, const char *name);

/* Shows only on a terminal, and only once the run has taken a while. A total of 0 is unknown. */
void show_progress(const char *activity, uint64_t bytes, uint64_t total, uint64_t rows);
void hide_progress(void);

#endif
