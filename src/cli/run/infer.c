#include "infer.h"

#include "../io/console.h"

static evidence all_evidence(const tally *total, size_t column) {
    const summary *accepted = &total->summaries[column];
    evidence e = total->evidence[column];
    e.integers += accepted->non_null;
    e.needs_bigint |= !fits(accepted->min, PGINT_I32) || !fits(accepted->max, PGINT_I32);
    return e;
}

plan infer_types(const plan *guess, const tally *total, text *warnings) {
    plan p = *guess;
    p.types = allocate_for_good(p.column_count, sizeof *p.types);
    text list = {0};
    for (size_t i = 0; i < p.column_count; i++) {
        p.types[i] = PGINT_BYTES;
        if (is_integer_type(guess->types[i])) {
            const evidence e = all_evidence(total, i);
            p.types[i] = type_shown_by(&e);
            if (p.types[i] == PGINT_BYTES)
                explain_text(warnings, p.names[i], &e);
        }
        text_format(&list, "%s%s:%s", i ? "," : "", p.names[i], type_name(p.types[i]));
    }
    p.infers = false;
    say("%s: inferred --columns '%s'", p.file, text_string(&list));
    text_free(&list);
    return p;
}
