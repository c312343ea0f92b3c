/* The columns' names, and the types that the user gave by those names. */
#include "steps.h"

#include <search.h>

enum { LONGEST_NAME = 63 };

/* The names that are taken are in libc's hash table. Each has the last suffix that was tried. */
static ENTRY *look_up(const char *name, ACTION action) {
    return hsearch(
        (ENTRY){(char *)name, action == ENTER ? allocate_for_good(1, sizeof(size_t)) : NULL},
        action);
}

/* A name that CREATE TABLE accepts beside the others. */
static const char *add_unique_name(size_t index, span wanted) {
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
    for (const ENTRY *first = look_up(text_string(&name), FIND);
         look_up(text_string(&name), FIND);) {
        name.len = stem;
        text_format(&name, "_%zu", ++*(size_t *)first->data + 1);
    }
    return look_up(keep_text(&name).bytes, ENTER)->key;
}

static void keep_given_names(const detection *d) {
    table *t = &d->plan->table;
    for (size_t i = 0; i < d->given->column_count; i++) {
        if (!(t->names[i] = d->given->names[i]))
            continue;
        t->columns[i].sql_name = add_unique_name(i, span_of(t->names[i]));
        if (strcmp(t->names[i], t->columns[i].sql_name) != 0)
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
    if (!hcreate(2 * (t->dialect.width + COUNT_OF(system_columns))))
        out_of_memory();
    for (size_t i = 0; i < COUNT_OF(system_columns); i++)
        look_up(system_columns[i], ENTER);
    keep_given_names(d);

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
            t->names[i] = t->columns[i].sql_name = add_unique_name(i, span_trim(wanted));
    }
    hdestroy();
    override_types(d);
}
