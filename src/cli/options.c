#include "commands.h"

#include "io/console.h"

#include <getopt.h>
#include <inttypes.h>
#include <pgint/value.h>
#include <sched.h>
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

static column_type type_named(const char *option, span words, bool has_name) {
    column_type type;
    const char *fault = parse_type(words, has_name, &type);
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

static int compare_names(const void *a, const void *b) {
    const char *x = *(const char *const *)a, *y = *(const char *const *)b;
    return strcmp(x ? x : "", y ? y : "");
}

static void refuse_repeated_names(const char *const *names, size_t count) {
    const char **sorted = allocate_for_good(count, sizeof *names);
    qsort(memcpy(sorted, names, count * sizeof *names), count, sizeof *names, compare_names);
    for (size_t i = 1; i < count; i++)
        if (sorted[i] && compare_names(sorted + i - 1, sorted + i) == 0)
            fail(EXIT_USAGE, "--columns: column \"%s\" specified more than once", sorted[i]);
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
        types[s->column_count] =
            type_named("--columns", span_trim(span_after(item, type_at)), name.len || quoted);
        names[s->column_count++] = name.len ? keep_string(name) : quoted;
        list = span_after(list, item.len);
    } while (take_prefix(&list, ","));
    refuse_repeated_names(names, s->column_count);
}

static void parse_override(settings *s, span rest) {
    const char *name = take_quoted_name(&rest, '='), *equals = strrchr(rest.bytes, '=');
    if (!name && !equals)
        fail(EXIT_USAGE, "--type: write NAME=TYPE, not \"%s\"", rest.bytes);
    if (!name) {
        name = keep_string(span_trim((span){rest.bytes, (size_t)(equals - rest.bytes)}));
        rest = span_of(equals + 1);
    }
    s->overrides[s->override_count++] =
        (type_override){name, type_named("--type", span_trim(rest), true)};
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
static uint64_t number_of(const char *name, int min, int64_t max) {
    static const char units[] = "KMG";
    const size_t len = strlen(optarg);
    const char *unit = len ? strchr(units, optarg[len - 1]) : NULL;
    const int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    int64_t number;
    if (pgint_parse_i64(optarg, len - (unit != NULL), &number) == PGINT_OK && number >= min &&
        number <= max >> shift)
        return (uint64_t)number << shift;
    const char *range = max == INT64_MAX ? "or more" : formatted("to %" PRId64, max);
    fail(EXIT_USAGE, "%s must be a whole number, %d %s, not \"%s\"", name, min, range, optarg);
}

static void exit_if_asked_about(span name) {
    const int v = pgint_version();
    if (span_is(name, "--help") || span_is(name, "-h"))
        print_span(STDOUT_FILENO, span_of(help));
    else if (span_is(name, "--version"))
        print_span(STDOUT_FILENO, span_of(formatted("pgint %d.%d.%d (%s kernel)\n", v / 10000,
                                                    v / 100 % 100, v % 100, pgint_kernel())));
    else
        return;
    exit(EXIT_FINE);
}

/* For getopt_long. An option's code is its letter, or one of these. From STRICT on, they are
 * clean's. */
// clang-format off
enum { OPERAND = 1, COLUMNS = 256, TYPE, FORMAT, DELIMITER, NULL_MARKER, SPARES_TEXT, DEFAULT, QUOTE,
       ESCAPE, HEADER, HEADER_MATCH, NO_HEADER, ENCODING, THOUSANDS, DATE_ORDER, MAX_ERRORS,
       MAX_ROW_BYTES, VERSION, JSON, STRICT, LOOSE, SKIP, REJECTS, MAX_REJECTS };

static const struct option known_options[] = {
    {"columns", 1, NULL, COLUMNS},             {"type", 1, NULL, TYPE},
    {"format", 1, NULL, FORMAT},               {"delimiter", 1, NULL, DELIMITER},
    {"null", 1, NULL, NULL_MARKER},            {"null-spares-text", 0, NULL, SPARES_TEXT},
    {"default", 1, NULL, DEFAULT},             {"quote", 1, NULL, QUOTE},
    {"escape", 1, NULL, ESCAPE},               {"header", 0, NULL, HEADER},
    {"header-match", 0, NULL, HEADER_MATCH},   {"no-header", 0, NULL, NO_HEADER},
    {"encoding", 1, NULL, ENCODING},           {"thousands", 1, NULL, THOUSANDS},
    {"date-order", 1, NULL, DATE_ORDER},       {"max-errors", 1, NULL, MAX_ERRORS},
    {"max-row-bytes", 1, NULL, MAX_ROW_BYTES}, {"jobs", 1, NULL, 'j'},
    {"help", 0, NULL, 'h'},                    {"version", 0, NULL, VERSION},
    {"json", 0, NULL, JSON},                   {"output", 1, NULL, 'o'},
    {"strict", 0, NULL, STRICT},               {"loose", 0, NULL, LOOSE},
    {"skip", 1, NULL, SKIP},                   {"rejects", 1, NULL, REJECTS},
    {"max-rejects", 1, NULL, MAX_REJECTS},     {0}};

static void set_option(settings *s, int code, const char *name) {
    switch (code) {
    case COLUMNS:       parse_columns(s, span_of(optarg)); break;
    case TYPE:          parse_override(s, span_of(optarg)); break;
    case FORMAT:        s->copy.flags = choice_of(name, "text csv") ? PGINT_CSV : 0; break;
    case DELIMITER:     s->copy.delimiter = character_of(optarg); break;
    case NULL_MARKER:   s->copy.null_marker = optarg; break;
    case SPARES_TEXT:   s->null_spares_text = true; break;
    case DEFAULT:       s->copy.default_marker = optarg; break;
    case QUOTE:         s->copy.quote = character_of(optarg); break;
    case ESCAPE:        s->copy.escape = character_of(optarg); break;
    case HEADER:        s->header = YES; break;
    case HEADER_MATCH:  s->header = YES, s->header_match = true; break;
    case NO_HEADER:     s->header = NO, s->header_match = false; break;
    case ENCODING:      s->encoding = optarg; break;
    case THOUSANDS:     s->thousands = choice_of(name, ", .") ? '.' : ','; break;
    case DATE_ORDER:    s->date_order = 1U << choice_of(name, "dmy mdy ymd"); break;
    case MAX_ERRORS:    s->max_errors = number_of(name, 0, INT64_MAX); break;
    case MAX_ROW_BYTES: s->copy.max_row_bytes = (size_t)number_of(name, 1, 1 << 30); break;
    case 'j':           s->jobs = (size_t)number_of(name, 1, INT32_MAX); break;
    case JSON:          s->json = true; break;
    case 'o':           s->output = optarg; break;
    case STRICT:        s->repairs = false; break;
    case LOOSE:         s->is_loose = true; break;
    case SKIP:          s->skipped_lines = number_of(name, 0, INT32_MAX); break;
    case REJECTS:       s->rejects = optarg; break;
    case MAX_REJECTS:   s->max_rejects = number_of(name, 1, INT64_MAX); break;
    default:            exit_if_asked_about(span_of(name));
    }
    s->format_given |= code == FORMAT;
    s->skip_given |= code == SKIP;
}
// clang-format on

/* An option counts only as it is spelled in full, so that adding one can break no script. */
static void take_option(settings *s, int code, const char *word, const char *full_name) {
    const char *name = keep_string((span){word, word[1] == '-' ? strcspn(word, "=") : 2});
    if (code == ':')
        fail(EXIT_USAGE, "%s needs a value", name);
    if (code == '?' && optopt && word[strlen(name)] == '=')
        fail(EXIT_USAGE, "%s takes no value", name);
    const bool is_for_other = s->cleans ? code == JSON : code >= STRICT || code == 'o';
    if (code == '?' || is_for_other || (word[1] == '-' && strcmp(name + 2, full_name) != 0))
        fail(EXIT_USAGE, "%s has no option %s: see pgint --help", s->cleans ? "clean" : "check",
             name);
    set_option(s, code, name);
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
                  .overrides = allocate_for_good((size_t)count, sizeof(type_override)),
                  .jobs = count_cores()};
    /* The - takes operands in their places, whatever POSIXLY_CORRECT says. */
    char **words = arguments + 1;
    for (int code, at = 1, i = 0;
         (code = getopt_long(count - 1, words, "-:hj:o:", known_options, &i)) != -1; at = optind)
        if (code == OPERAND)
            take_path(&s, optarg);
        else
            take_option(&s, code, words[at], known_options[i].name);
    while (optind < count - 1)
        take_path(&s, words[optind++]);
    check_together(&s);
    if (s.format_given && s.header == UNSAID)
        s.header = NO;
    s.is_loose |= !s.format_given;
    return s;
}
