#include "settings.h"

#include "console.h"

#include <inttypes.h>
#include <pgint/value.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

static const char help[] =
    "Usage: pgint check [OPTION]... FILE\n"
    "       pgint clean [OPTION]... FILE [-o OUT]\n"
    "\n"
    "check  Would PostgreSQL's COPY load FILE? Reports every bad row, sums the\n"
    "       integer columns, and prints the statements that load it.\n"
    "clean  Rewrites FILE as plain COPY text, repairing what is safe to repair.\n"
    "\n"
    "FILE may be - for standard input.\n"
    "\n"
    "The file (without --format, what is not given is detected):\n"
    "  --columns LIST      such as id:int4,name:text; names are optional; the types\n"
    "                      are int2, int4, int8 and text (default: inferred)\n"
    "  --format text|csv   COPY's options, with COPY's meanings\n"
    "  --delimiter CHAR    (\\t is a tab)\n"
    "  --null STRING\n"
    "  --default STRING\n"
    "  --quote CHAR\n"
    "  --escape CHAR\n"
    "  --header, --no-header, --header-match\n"
    "  --encoding NAME     such as latin1 or win1252 (default: UTF-8)\n"
    "  --thousands ,|.     which of the two marks thousands, as in 1.000\n"
    "\n"
    "check:\n"
    "  --json              print one JSON object\n"
    "\n"
    "clean:\n"
    "  -o, --output OUT    write OUT, whole or not at all (default: standard output)\n"
    "  --strict            repair nothing: read exactly as COPY does\n"
    "  --rejects FILE      put bad rows there and go on (default: stop at the first)\n"
    "  --max-rejects N     fail if there are more than N\n"
    "\n"
    "Both:\n"
    "  --max-errors N      show N bad rows; all are counted (default: 20)\n"
    "  --max-row-bytes N   the longest row, up to 1G (default: 64M)\n"
    "  -j, --jobs N        threads (default: one for each core)\n"
    "  -h, --help\n"
    "  --version\n"
    "\n"
    "Exit status: 0 fine, 1 bad data, 2 bad usage, 3 I/O failure. See also: man pgint\n";

/* ---- Columns ---- */

static const struct {
    pgint_type type;
    const char *name;
    const char *sql_name;
} known_types[] = {
    {PGINT_I16, "int2", "smallint"}, {PGINT_I32, "int4", "integer"}, {PGINT_I32, "int", "int"},
    {PGINT_I64, "int8", "bigint"},   {PGINT_BYTES, "text", "text"},
};

static size_t index_of_type(pgint_type type) {
    size_t i = 0;
    while (i + 1 < COUNT_OF(known_types) && known_types[i].type != type)
        i++;
    return i;
}

const char *type_name(pgint_type type) {
    return known_types[index_of_type(type)].name;
}

const char *type_sql_name(pgint_type type) {
    return known_types[index_of_type(type)].sql_name;
}

static pgint_type parse_type(span word) {
    for (size_t i = 0; i < COUNT_OF(known_types); i++)
        if (span_is_any_case(word, known_types[i].name) ||
            span_is_any_case(word, known_types[i].sql_name))
            return known_types[i].type;
    fail(EXIT_USAGE,
         "--columns: \"%.*s\" is not a type: write NAME:TYPE or TYPE, with int2, int4, int8, or "
         "text for anything else",
         (int)word.len, word.bytes);
}

static void parse_columns(settings *s, const char *list) {
    settings_free(s);
    s->column_count = span_count(span_of(list), ',') + 1;
    s->types = allocate(s->column_count, sizeof *s->types);
    s->names = allocate(s->column_count, sizeof *s->names);
    for (size_t i = 0; i < s->column_count; i++) {
        const span item = {list, strcspn(list, ",")};
        size_t type_at = item.len;
        while (type_at && list[type_at - 1] != ':')
            type_at--;
        s->types[i] = parse_type(span_trim(span_after(item, type_at)));
        const span name = span_trim((span){list, type_at ? type_at - 1 : 0});
        for (size_t j = 0; j < i; j++)
            if (s->names[j] && span_is(name, s->names[j]))
                fail(EXIT_USAGE, "--columns: column \"%s\" specified more than once", s->names[j]);
        s->names[i] = name.len ? copy_string(name) : NULL;
        list += item.len + 1;
    }
}

void settings_free(settings *s) {
    for (size_t i = 0; i < s->column_count; i++)
        free(s->names[i]);
    free((void *)s->names);
    free(s->types);
}

/* ---- Options ---- */

/* The option being read: --name, --name=value or -nvalue. */
typedef struct {
    char **rest;
    span name;
    const char *attached;
} option;

static bool is_option(const option *o, const char *name) {
    return span_is(o->name, name);
}

static const char *value_of(option *o) {
    const char *value = o->attached ? o->attached : *o->rest++;
    if (!value)
        fail(EXIT_USAGE, "%.*s needs a value", (int)o->name.len, o->name.bytes);
    o->attached = NULL;
    return value;
}

/* Whether the value is the second of two words. */
static bool either(option *o, const char *first, const char *second) {
    const span value = span_of(value_of(o));
    if (!span_is_any_case(value, first) && !span_is_any_case(value, second))
        fail(EXIT_USAGE, "%.*s must be \"%s\" or \"%s\", not \"%s\"", (int)o->name.len,
             o->name.bytes, first, second, value.bytes);
    return span_is_any_case(value, second);
}

/* K, M and G stand for powers of 1024. */
static uint64_t number_of(option *o, int64_t least, int64_t most) {
    static const char units[] = "KMG";
    const span value = span_of(value_of(o));
    const char *unit = value.len ? strchr(units, value.bytes[value.len - 1]) : NULL;
    const int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    int64_t number;
    if (pgint_parse_i64(value.bytes, value.len - (unit != NULL), &number) == PGINT_OK &&
        number >= least && number <= most >> shift)
        return (uint64_t)number << shift;
    if (most == INT64_MAX)
        fail(EXIT_USAGE, "%.*s must be a whole number, %" PRId64 " or more, not \"%s\"",
             (int)o->name.len, o->name.bytes, least, value.bytes);
    fail(EXIT_USAGE, "%.*s must be a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
         (int)o->name.len, o->name.bytes, least, most, value.bytes);
}

static bool take_file_option(settings *s, option *o) {
    dialect *d = &s->dialect;
    if (is_option(o, "--columns")) {
        parse_columns(s, value_of(o));
    } else if (is_option(o, "--format")) {
        s->format_given = true;
        d->csv = either(o, "text", "csv");
    } else if (is_option(o, "--delimiter")) {
        const char *value = value_of(o);
        d->delimiter = strcmp(value, "\\t") == 0 ? "\t" : value;
    } else if (is_option(o, "--null")) {
        d->null_marker = value_of(o);
    } else if (is_option(o, "--default")) {
        d->default_marker = value_of(o);
    } else if (is_option(o, "--quote")) {
        d->quote = value_of(o);
    } else if (is_option(o, "--escape")) {
        d->escape = value_of(o);
    } else if (is_option(o, "--header") || is_option(o, "--header-match")) {
        s->header = YES;
        s->header_match |= is_option(o, "--header-match");
    } else if (is_option(o, "--no-header")) {
        s->header = NO;
        s->header_match = false;
    } else if (is_option(o, "--encoding")) {
        s->encoding = value_of(o);
    } else if (is_option(o, "--thousands")) {
        s->thousands = either(o, ",", ".") ? '.' : ',';
    } else {
        return false;
    }
    return true;
}

static bool take_run_option(settings *s, option *o) {
    if (is_option(o, "--max-errors"))
        s->max_errors = number_of(o, 0, INT64_MAX);
    else if (is_option(o, "--max-row-bytes"))
        s->max_row_bytes = (size_t)number_of(o, 1, 1 << 30);
    else if (is_option(o, "--jobs") || is_option(o, "-j"))
        s->jobs = (size_t)number_of(o, 1, INT32_MAX);
    else if (!s->cleans && is_option(o, "--json"))
        s->json = true;
    else if (s->cleans && (is_option(o, "--output") || is_option(o, "-o")))
        s->output = value_of(o);
    else if (s->cleans && is_option(o, "--strict"))
        s->repairs = false;
    else if (s->cleans && is_option(o, "--rejects"))
        s->rejects = value_of(o);
    else if (s->cleans && is_option(o, "--max-rejects"))
        s->max_rejects = number_of(o, 1, INT64_MAX);
    else
        return false;
    return true;
}

static void exit_if_asked_about(const char *argument) {
    text answer = {0};
    const int version = pgint_version();
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
        text_put(&answer, help);
    else if (strcmp(argument, "--version") == 0)
        text_format(&answer, "pgint %d.%d.%d (%s kernel)\n", version / 10000, version / 100 % 100,
                    version % 100, pgint_kernel());
    else
        return;
    print(STDOUT_FILENO, &answer);
    text_free(&answer);
    exit(EXIT_FINE);
}

/* Returns the arguments after the option. */
static char **take_option(settings *s, char **arguments) {
    const char *word = arguments[0];
    exit_if_asked_about(word);
    const bool is_long = word[1] == '-';
    const size_t len = is_long ? strcspn(word, "=") : 2;
    option o = {arguments + 1, {word, len}, word[len] ? word + len + is_long : NULL};
    if (!take_file_option(s, &o) && !take_run_option(s, &o))
        fail(EXIT_USAGE, "%s has no option %.*s: see pgint --help", s->cleans ? "clean" : "check",
             (int)len, word);
    if (o.attached)
        fail(EXIT_USAGE, "%.*s takes no value", (int)len, word);
    return o.rest;
}

static size_t count_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

static void check_together(const settings *s) {
    if (!s->path)
        fail(EXIT_USAGE, "name the file to read, or - for standard input");
    if (s->max_rejects != UINT64_MAX && !s->rejects)
        fail(EXIT_USAGE, "--max-rejects needs --rejects");
    if ((s->output && !s->output[0]) || (s->rejects && !s->rejects[0]))
        fail(EXIT_USAGE, "the name of a file to write is empty");
    if (s->header_match && s->column_count == 0)
        fail(EXIT_USAGE, "--header-match needs --columns, with the names to match");
}

settings settings_parse(char **arguments) {
    const char *command = *arguments++;
    if (!command)
        fail(EXIT_USAGE, "usage: pgint check FILE, or pgint clean FILE [-o OUT]: see pgint --help");
    exit_if_asked_about(command);
    const bool cleans = strcmp(command, "clean") == 0;
    if (!cleans && strcmp(command, "check") != 0)
        fail(EXIT_USAGE, "the commands are check and clean, not \"%s\": see pgint --help", command);

    settings s = {.cleans = cleans,
                  .repairs = cleans,
                  .max_errors = 20,
                  .max_rejects = UINT64_MAX,
                  .max_row_bytes = 64 << 20,
                  .jobs = count_cores()};
    for (bool options_ended = false; *arguments;) {
        const char *word = *arguments;
        if (!options_ended && strcmp(word, "--") == 0) {
            options_ended = true;
            arguments++;
        } else if (!options_ended && word[0] == '-' && word[1]) {
            arguments = take_option(&s, arguments);
        } else if (s.path) {
            fail(EXIT_USAGE, "one file at a time: got \"%s\" and \"%s\"", s.path, word);
        } else {
            s.path = *arguments++;
        }
    }
    check_together(&s);
    if (s.format_given && s.header == UNSAID)
        s.header = NO;
    return s;
}
