#include "infer.h"

#include "console.h"

static evidence all_evidence(const tally *total, size_t column) {
    const summary *accepted = &total->summaries[column];
    evidence e = total->evidence[column];
    e.integers += accepted->non_null;
    e.needs_bigint |= !fits(accepted->min, PGINT_I32) || !fits(accepted->max, PGINT_I32);
    return e;
}

bool infer_types(layout *l, const tally *total) {
    bool any_turned_text = false;
    text list = {0};
    for (size_t i = 0; i < l->column_count; i++) {
        if (is_integer_type(l->types[i])) {
            const evidence e = all_evidence(total, i);
            l->types[i] = type_shown_by(&e);
            if (l->types[i] == PGINT_BYTES) {
                any_turned_text = true;
                layout_explain_text(l, i, &e);
            }
        }
        text_format(&list, "%s%s:%s", i ? "," : "", l->names[i], type_name(l->types[i]));
    }
    l->infers = false;
    say("%s: inferred --columns '%s'", l->file, text_string(&list));
    text_free(&list);
    return any_turned_text;
}
