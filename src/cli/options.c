#include "commands.h"

#include "io/console.h"

#include <getopt.h>
#include <inttypes.h>
#include <pgint/value.h>
#include <sched.h>
#include <search.h>
#include <stdlib.h>
#include <strings.h>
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
    "  --columns LIST      such as id:int4,name:text; names are optional (default:\n"
    "                      inferred). The types are int2, int4, int8, numeric(p,s),\n"
    "                      float4, float8, bool, uuid, date, time, timestamp,\n"
    "                      timestamptz, varchar(n), char(n), text and serial, with\n"
    "                      or without NOT NULL. Others are taken, and not checked\n"
    "  --type NAME=TYPE    the type of one column; may be repeated\n"
    "  --format text|csv   COPY's options, with COPY's meanings\n"
    "  --delimiter CHAR    (\\t is a tab)\n"
    "  --null STRING\n"
    "  --null-spares-text  in text columns, the NULL marker is text\n"
    "  --default STRING\n"
    "  --quote CHAR\n"
    "  --escape CHAR\n"
    "  --header, --no-header, --header-match\n"
    "  --encoding NAME     such as latin1 or win1252 (default: UTF-8)\n"
    "  --thousands ,|.     which of the two marks thousands, as in 1.000\n"
    "  --date-order ORDER  dmy, mdy or ymd, for dates like 01/02/2026\n"
    "\n"
    "check:\n"
    "  --json              print one JSON object\n"
    "\n"
    "clean:\n"
    "  -o, --output OUT    write OUT, whole or not at all (default: standard output)\n"
    "  --strict            repair nothing: read exactly as COPY does\n"
    "  --loose             mend quotes and drop noise even with --format\n"
    "  --skip N            drop the first N lines, and no other titles\n"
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

static column_type type_named(const char *option, span words) {
    column_type type;
    const char *fault = parse_type(words, &type);
    if (fault)
        fail(EXIT_USAGE, "%s: \"%.*s\" %s", option, (int)words.len, words.bytes, fault);
    return type;
}

/* Up to the next comma, unless that is the one in numeric(10,2). */
static size_t item_len(span list) {
    const size_t len = strcspn(list.bytes, ",");
    const size_t close = len + strcspn(list.bytes + len, ")");
    size_t type_at = len;
    while (type_at && list.bytes[type_at - 1] != ':')
        type_at--;
    const span type = span_trim((span){list.bytes + type_at, len - type_at});
    const bool is_open = span_holds(type, '(') && !span_holds(type, ')') && close < list.len;
    return is_open ? close + strcspn(list.bytes + close, ",") : len;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(a, b);
}

static void refuse_repeated_names(const settings *s) {
    void *seen = NULL;
    for (size_t i = 0; i < s->column_count; i++) {
        if (s->names[i] && tfind(s->names[i], &seen, compare_strings))
            fail(EXIT_USAGE, "--columns: column \"%s\" specified more than once", s->names[i]);
        if (s->names[i] && !tsearch(s->names[i], &seen, compare_strings))
            out_of_memory();
    }
    while (seen)
        tdelete(*(const char **)seen, &seen, compare_strings);
}

static void parse_columns(settings *s, span list) {
    const size_t limit = span_count(list, ',') + 1;
    column_type *types = allocate_for_good(limit, sizeof *types);
    const char **names = allocate_for_good(limit, sizeof *names);
    s->types = types;
    s->names = names;
    s->column_count = 0;
    do {
        const char *quoted = take_quoted_name(&list, ':');
        const span item = {list.bytes, item_len(list)};
        size_t type_at = quoted ? 0 : item.len;
        while (type_at && item.bytes[type_at - 1] != ':')
            type_at--;
        const span name = span_trim((span){item.bytes, type_at ? type_at - 1 : 0});
        types[s->column_count] = type_named("--columns", span_trim(span_after(item, type_at)));
        names[s->column_count++] = name.len ? keep_string(name) : quoted;
        list = span_after(list, item.len);
    } while (take_prefix(&list, ","));
    refuse_repeated_names(s);
}

static void parse_override(settings *s, span rest) {
    const char *name = take_quoted_name(&rest, '='), *equals = strrchr(rest.bytes, '=');
    if (!name && !equals)
        fail(EXIT_USAGE, "--type: write NAME=TYPE, not \"%s\"", rest.bytes);
    if (!name) {
        name = keep_string(span_trim((span){rest.bytes, (size_t)(equals - rest.bytes)}));
        rest = span_of(equals + 1);
    }
    type_override *all = allocate_for_good(s->override_count + 1, sizeof *all);
    if (s->override_count)
        memcpy(all, s->overrides, s->override_count * sizeof *all);
    all[s->override_count++] = (type_override){name, type_named("--type", span_trim(rest))};
    s->overrides = all;
}

/* ---- Options ---- */

/* Returns the index of the value among `words`, which have a space between them. */
static size_t choice_of(const char *name, const char *words) {
    span rest = span_of(words);
    for (size_t i = 0; rest.len; i++) {
        const span word = take_until(&rest, ' ');
        if (word.len == strlen(optarg) && strncasecmp(word.bytes, optarg, word.len) == 0)
            return i;
    }
    fail(EXIT_USAGE, "%s must be one of: %s (not \"%s\")", name, words, optarg);
}

/* \t and \x01 stand for one character each. */
static const char *character_of(const char *word) {
    span rest = span_of(word);
    if (!starts_with(rest, "\\t") && !starts_with(rest, "\\x"))
        return word;
    const char c = take_visible_byte(&rest);
    return rest.len || !c ? word : keep_string((span){&c, 1});
}

/* K, M and G stand for powers of 1024. */
static uint64_t number_of(const char *name, int64_t min, int64_t max) {
    static const char units[] = "KMG";
    const size_t len = strlen(optarg);
    const char *unit = len ? strchr(units, optarg[len - 1]) : NULL;
    const int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    int64_t number;
    if (pgint_parse_i64(optarg, len - (unit != NULL), &number) == PGINT_OK && number >= min &&
        number <= max >> shift)
        return (uint64_t)number << shift;
    if (max == INT64_MAX)
        fail(EXIT_USAGE, "%s must be a whole number, %" PRId64 " or more, not \"%s\"", name, min,
             optarg);
    fail(EXIT_USAGE, "%s must be a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", name,
         min, max, optarg);
}

static void exit_if_asked_about(span name) {
    text answer = {0};
    const int version = pgint_version();
    if (span_is(name, "--help") || span_is(name, "-h"))
        text_put(&answer, help);
    else if (span_is(name, "--version"))
        text_format(&answer, "pgint %d.%d.%d (%s kernel)\n", version / 10000, version / 100 % 100,
                    version % 100, pgint_kernel());
    else
        return;
    print(STDOUT_FILENO, &answer);
    text_free(&answer);
    exit(EXIT_FINE);
}

/* For getopt_long. `val` is the option's letter, or else says which commands take it. */
enum { OPERAND = 1, FOR_BOTH = 256, FOR_CHECK, FOR_CLEAN };

// clang-format off
static const struct option known_options[] = {
    {"columns", 1, NULL, FOR_BOTH},       {"type", 1, NULL, FOR_BOTH},
    {"format", 1, NULL, FOR_BOTH},        {"delimiter", 1, NULL, FOR_BOTH},
    {"null", 1, NULL, FOR_BOTH},          {"null-spares-text", 0, NULL, FOR_BOTH},
    {"default", 1, NULL, FOR_BOTH},       {"quote", 1, NULL, FOR_BOTH},
    {"escape", 1, NULL, FOR_BOTH},        {"header", 0, NULL, FOR_BOTH},
    {"header-match", 0, NULL, FOR_BOTH},  {"no-header", 0, NULL, FOR_BOTH},
    {"encoding", 1, NULL, FOR_BOTH},      {"thousands", 1, NULL, FOR_BOTH},
    {"date-order", 1, NULL, FOR_BOTH},    {"max-errors", 1, NULL, FOR_BOTH},
    {"max-row-bytes", 1, NULL, FOR_BOTH}, {"jobs", 1, NULL, 'j'},
    {"help", 0, NULL, 'h'},               {"version", 0, NULL, FOR_BOTH},
    {"json", 0, NULL, FOR_CHECK},         {"output", 1, NULL, 'o'},
    {"strict", 0, NULL, FOR_CLEAN},       {"loose", 0, NULL, FOR_CLEAN},
    {"skip", 1, NULL, FOR_CLEAN},         {"rejects", 1, NULL, FOR_CLEAN},
    {"max-rejects", 1, NULL, FOR_CLEAN},  {0}};
// clang-format on

static bool take_file_option(settings *s, const char *name) {
    if (!strcmp(name, "--columns"))
        parse_columns(s, span_of(optarg));
    else if (!strcmp(name, "--type"))
        parse_override(s, span_of(optarg));
    else if (!strcmp(name, "--format"))
        s->copy.flags = choice_of(name, "text csv") ? PGINT_CSV : 0;
    else if (!strcmp(name, "--delimiter"))
        s->copy.delimiter = character_of(optarg);
    else if (!strcmp(name, "--null"))
        s->copy.null_marker = optarg;
    else if (!strcmp(name, "--null-spares-text"))
        s->null_spares_text = true;
    else if (!strcmp(name, "--default"))
        s->copy.default_marker = optarg;
    else if (!strcmp(name, "--quote"))
        s->copy.quote = character_of(optarg);
    else if (!strcmp(name, "--escape"))
        s->copy.escape = character_of(optarg);
    else if (!strcmp(name, "--header") || !strcmp(name, "--header-match"))
        s->header = YES;
    else if (!strcmp(name, "--no-header"))
        s->header = NO;
    else if (!strcmp(name, "--encoding"))
        s->encoding = optarg;
    else if (!strcmp(name, "--thousands"))
        s->thousands = choice_of(name, ", .") ? '.' : ',';
    else if (!strcmp(name, "--date-order"))
        s->date_order = 1U << choice_of(name, "dmy mdy ymd");
    else
        return false;
    s->format_given |= !strcmp(name, "--format");
    s->header_match = s->header == YES && (s->header_match || !strcmp(name, "--header-match"));
    return true;
}

static bool take_run_option(settings *s, const char *name) {
    if (!strcmp(name, "--max-errors"))
        s->max_errors = number_of(name, 0, INT64_MAX);
    else if (!strcmp(name, "--max-row-bytes"))
        s->copy.max_row_bytes = (size_t)number_of(name, 1, 1 << 30);
    else if (!strcmp(name, "--jobs") || !strcmp(name, "-j"))
        s->jobs = (size_t)number_of(name, 1, INT32_MAX);
    else if (!strcmp(name, "--json"))
        s->json = true;
    else if (!strcmp(name, "--output") || !strcmp(name, "-o"))
        s->output = optarg;
    else if (!strcmp(name, "--strict"))
        s->repairs = false;
    else if (!strcmp(name, "--loose"))
        s->is_loose = true;
    else if (!strcmp(name, "--skip"))
        s->skipped_lines = number_of(name, 0, INT32_MAX);
    else if (!strcmp(name, "--rejects"))
        s->rejects = optarg;
    else if (!strcmp(name, "--max-rejects"))
        s->max_rejects = number_of(name, 1, INT64_MAX);
    else
        return false;
    s->skip_given |= !strcmp(name, "--skip");
    return true;
}

/* An option counts only as it is spelled in full, so that adding one can break no script. */
static void take_option(settings *s, int kind, const char *word) {
    const char *name = keep_string((span){word, word[1] == '-' ? strcspn(word, "=") : 2});
    if (kind == ':')
        fail(EXIT_USAGE, "%s needs a value", name);
    if (kind == '?' && optopt && word[strlen(name)] == '=')
        fail(EXIT_USAGE, "%s takes no value", name);
    exit_if_asked_about(span_of(word));
    const bool is_for_other = s->cleans ? kind == FOR_CHECK : kind == FOR_CLEAN || kind == 'o';
    if (kind == '?' || is_for_other || (!take_file_option(s, name) && !take_run_option(s, name)))
        fail(EXIT_USAGE, "%s has no option %s: see pgint --help", s->cleans ? "clean" : "check",
             name);
}

static void take_path(settings *s, const char *path) {
    if (s->path)
        fail(EXIT_USAGE, "one file at a time: got \"%s\" and \"%s\"", s->path, path);
    s->path = path;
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
    if (s->null_spares_text && !(s->copy.flags & PGINT_CSV))
        fail(EXIT_USAGE, "--null-spares-text needs --format csv");
    if ((s->is_loose || s->skip_given) && !s->repairs)
        fail(EXIT_USAGE, "--strict reads as COPY does, which has nothing like --loose or --skip");
    if (s->header_match && s->column_count == 0)
        fail(EXIT_USAGE, "--header-match needs --columns, with the names to match");
}

settings parse_options(int count, char **arguments) {
    const char *command = count > 1 ? arguments[1] : NULL;
    if (!command)
        fail(EXIT_USAGE, "usage: pgint check FILE, or pgint clean FILE [-o OUT]: see pgint --help");
    exit_if_asked_about(span_of(command));
    const bool cleans = strcmp(command, "clean") == 0;
    if (!cleans && strcmp(command, "check") != 0)
        fail(EXIT_USAGE, "the commands are check and clean, not \"%s\": see pgint --help", command);

    settings s = {.cleans = cleans,
                  .repairs = cleans,
                  .max_errors = 20,
                  .max_rejects = UINT64_MAX,
                  .copy = {.max_row_bytes = 64 << 20},
                  .jobs = count_cores()};
    /* The - takes operands in their places, whatever POSIXLY_CORRECT says. */
    char **words = arguments + 1;
    for (int kind, at = 1;
         (kind = getopt_long(count - 1, words, "-:hj:o:", known_options, NULL)) != -1; at = optind)
        if (kind == OPERAND)
            take_path(&s, optarg);
        else
            take_option(&s, kind, words[at]);
    while (optind < count - 1)
        take_path(&s, words[optind++]);
    check_together(&s);
    if (s.format_given && s.header == UNSAID)
        s.header = NO;
    s.is_loose |= !s.format_given;
    return s;
}
