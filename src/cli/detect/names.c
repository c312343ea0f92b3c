/* The columns' names, and the types that the user gave by those names. */
#include "steps.h"

#include <search.h>

enum { LONGEST_NAME = 63 };

/* A binary tree of the names that are taken. */
typedef struct {
    const char *name;
    size_t last_suffix; /* The last number that was tried, for another column that wanted it. */
} taken_name;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const taken_name *)a)->name, ((const taken_name *)b)->name);
}

static taken_name *find_name(void *const *tree, const char *name) {
    taken_name *const *found = tfind(&(taken_name){name, 0}, tree, compare_names);
    return found ? *found : NULL;
}

static const char *add_name(void **tree, const char *name) {
    taken_name *added = allocate_for_good(1, sizeof *added);
    *added = (taken_name){name, 1};
    if (!tsearch(added, tree, compare_names))
        out_of_memory();
    return name;
}

/* A name that CREATE TABLE accepts beside the others. */
static const char *add_unique_name(void **tree, size_t index, span wanted) {
    enum { SUFFIX_ROOM = 6 };
    text name = {0};
    for (size_t len; wanted.len && name.len <= LONGEST_NAME; wanted = span_after(wanted, len)) {
        len = wanted.bytes[0] ? utf8_len(wanted) : 0;
        text_add(&name, len ? wanted.bytes : "?", max_size(len, 1));
        len = max_size(len, 1);
    }
    if (name.len == 0)
        text_format(&name, "c%zu", index + 1);
    name.len = span_clip(text_span(&name), LONGEST_NAME).len;
    const size_t stem = span_clip(text_span(&name), LONGEST_NAME - SUFFIX_ROOM).len;
    taken_name *first = find_name(tree, text_string(&name));
    while (first && find_name(tree, text_string(&name))) {
        name.len = stem;
        text_format(&name, "_%zu", ++first->last_suffix);
    }
    return add_name(tree, keep_text(&name).bytes);
}

static void keep_given_names(const detection *d, void **tree) {
    table *t = &d->plan->table;
    for (size_t i = 0; i < d->given->column_count; i++) {
        const char *name = t->names[i] = d->given->names[i];
        if (name && strlen(name) <= LONGEST_NAME && !find_name(tree, name) &&
            pgint_utf8_len(name, strlen(name)) == strlen(name))
            t->columns[i].sql_name = add_name(tree, name);
    }
    for (size_t i = 0; i < d->given->column_count; i++)
        if (t->names[i] && !t->columns[i].sql_name) {
            t->columns[i].sql_name = add_unique_name(tree, i, span_of(t->names[i]));
            warn(d->warnings, "a table cannot have a column \"%s\", so it is created as \"%s\"",
                 t->names[i], t->columns[i].sql_name);
        }
}

static void override_types(const detection *d) {
    table *t = &d->plan->table;
    for (const type_override *o = d->given->overrides;
         o < d->given->overrides + d->given->override_count; o++) {
        size_t i = 0;
        while (i < t->dialect.width && strcmp(t->names[i], o->name) != 0)
            i++;
        if (i == t->dialect.width) {
            refuse(d, EXIT_USAGE, 0, "there is no column \"%s\" for --type; the first is \"%s\"",
                   o->name, t->names[0]);
            return;
        }
        t->columns[i].type = o->type;
        t->columns[i].is_guessed = false;
    }
}

/* After the file, without its folder and extension. A name like pg_class would find the catalog. */
static const char *table_name_for(const char *path) {
    const char *slash = strrchr(path, '/'), *base = slash ? slash + 1 : path;
    const char *dot = strrchr(base, '.');
    span rest = dot && dot > base ? (span){base, (size_t)(dot - base)} : span_of(base);
    text name = {0};
    if (strcmp(path, "-") == 0 || rest.len == 0)
        rest = span_of("data");
    text_put(&name, starts_with(rest, "pg_") ? "_" : "");
    for (size_t len; rest.len; rest = span_after(rest, max_size(len, 1))) {
        len = starts_with_control(rest) ? 0 : utf8_len(rest);
        text_add(&name, len ? rest.bytes : "_", max_size(len, 1));
    }
    name.len = span_clip(text_span(&name), LONGEST_NAME).len;
    return keep_text(&name).bytes;
}

void name_columns(const detection *d, const grid *g, table_start start) {
    static const char *const system_columns[] = {"tableoid", "xmin", "cmin",
                                                 "xmax",     "cmax", "ctid"};
    table *t = &d->plan->table;
    t->name = table_name_for(d->given->path);
    t->names = allocate_for_good(t->dialect.width, sizeof *t->names);
    void *tree = NULL;
    for (size_t i = 0; i < COUNT_OF(system_columns); i++)
        add_name(&tree, system_columns[i]);
    keep_given_names(d, &tree);

    const grid_row *header =
        start.header != NO_LINE && !d->given->column_count ? &g->rows[start.header] : NULL;
    if (header && header->line->field_count - header->line->empty_tail > t->dialect.width)
        header = NULL;
    for (size_t i = 0; i < t->dialect.width; i++) {
        const size_t at = i - start.has_row_names;
        span wanted = header && at < header->count ? header->cells[at].value : span_of("");
        if (at == 0)
            take_prefix(&wanted, "# ");
        if (!t->names[i])
            t->names[i] = t->columns[i].sql_name = add_unique_name(&tree, i, span_trim(wanted));
    }
    while (tree)
        tdelete(*(taken_name **)tree, &tree, compare_names);
    override_types(d);
}
