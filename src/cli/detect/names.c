/* The columns' names, and the types that the user gave by those names. */
#include "steps.h"

#include "../io/console.h"

#include <search.h>

enum { LONGEST_NAME = 63 };

typedef struct {
    const char *name;
    size_t last_suffix; /* That was tried for another column which wanted it. */
} taken_name;

typedef struct {
    void *tree;
    taken_name *all;
    size_t count;
} name_set;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const taken_name *)a)->name, ((const taken_name *)b)->name);
}

static taken_name *find_name(const name_set *set, const char *name) {
    taken_name *const *found = tfind(&(taken_name){name, 0}, &set->tree, compare_names);
    return found ? *found : NULL;
}

static const char *add_name(name_set *set, const char *name) {
    set->all[set->count] = (taken_name){name, 1};
    if (!tsearch(&set->all[set->count++], &set->tree, compare_names))
        out_of_memory();
    return name;
}

static name_set name_set_open(size_t room) {
    static const char *const system_columns[] = {"tableoid", "xmin", "cmin",
                                                 "xmax",     "cmax", "ctid"};
    name_set set = {.all = allocate_for_good(room + COUNT_OF(system_columns), sizeof *set.all)};
    for (size_t i = 0; i < COUNT_OF(system_columns); i++)
        add_name(&set, system_columns[i]);
    return set;
}

static void name_set_close(name_set *set) {
    for (size_t i = 0; i < set->count; i++)
        tdelete(&set->all[i], &set->tree, compare_names);
}

/* One that CREATE TABLE accepts beside the others. */
static const char *add_unique_name(name_set *set, size_t index, span wanted) {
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
    taken_name *first = find_name(set, text_string(&name));
    while (first && find_name(set, text_string(&name))) {
        name.len = stem;
        text_format(&name, "_%zu", ++first->last_suffix);
    }
    return add_name(set, keep_text(&name).bytes);
}

static void keep_given_names(plan *p, name_set *set, text *warnings) {
    const settings *s = p->settings;
    for (size_t i = 0; i < s->column_count; i++) {
        const char *name = p->names[i] = s->names[i];
        if (name && strlen(name) <= LONGEST_NAME && !find_name(set, name) &&
            pgint_utf8_len(name, strlen(name)) == strlen(name))
            p->columns[i].table_name = add_name(set, name);
    }
    for (size_t i = 0; i < s->column_count; i++)
        if (p->names[i] && !p->columns[i].table_name) {
            p->columns[i].table_name = add_unique_name(set, i, span_of(p->names[i]));
            warn(warnings, "a table cannot have a column \"%s\", so it is created as \"%s\"",
                 p->names[i], p->columns[i].table_name);
        }
}

static void override_types(plan *p) {
    const settings *s = p->settings;
    for (const type_override *o = s->overrides; o < s->overrides + s->override_count; o++) {
        size_t i = 0;
        while (i < p->column_count && strcmp(p->names[i], o->name) != 0)
            i++;
        if (i == p->column_count)
            fail(EXIT_USAGE, "--type: %s has no column \"%s\"; its first is \"%s\"", p->file,
                 o->name, p->names[0]);
        p->columns[i].type = o->type;
        p->columns[i].is_guessed = false;
    }
}

void name_columns(plan *p, const sample *s, splitter *fields, preamble above, text *warnings) {
    p->names = allocate_for_good(p->column_count, sizeof *p->names);
    name_set set = name_set_open(p->column_count);
    keep_given_names(p, &set, warnings);

    row_fields row = {0};
    if (p->infers && above.header != SIZE_MAX) {
        const line *header = &s->lines[above.header];
        span content = header->content;
        take_prefix(&content, "# ");
        if (header->field_count <= p->column_count || line_fits(p, header))
            row = split_row(fields, content);
    }
    for (size_t i = 0; i < p->column_count; i++) {
        const size_t at = i - above.has_row_names;
        const span wanted =
            row.fields && at < row.found ? field_span(&row.fields[at]) : span_of("");
        if (!p->names[i])
            p->names[i] = p->columns[i].table_name = add_unique_name(&set, i, span_trim(wanted));
    }
    name_set_close(&set);
    override_types(p);
}
