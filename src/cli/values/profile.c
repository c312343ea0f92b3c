#include "profile.h"

static const char *const usual_spellings[] = {"",     "NA",   "\\N",  "NULL", "null", "NaN",
                                              "nan",  "N/A",  "n/a",  "na",   "NAN",  "Null",
                                              "None", "none", "#N/A", "<NA>"};

spelling_set spelling_of(span value) {
    size_t i = 0;
    while (i < COUNT_OF(usual_spellings) && !span_is(value, usual_spellings[i]))
        i++;
    return (spelling_set)1 << i;
}

const char *only_spelling(spelling_set spellings) {
    for (size_t i = 0; i < COUNT_OF(usual_spellings); i++)
        if (spellings == (spelling_set)1 << i)
            return usual_spellings[i];
    return NULL;
}

uint32_t traits_of(const number *n) {
    uint32_t traits = n->has_plus ? HAS_PLUS : 0;
    if (n->is_ambiguous)
        traits |= n->group_mark ? HAS_LONE_COMMA : HAS_LONE_POINT;
    else if (n->group_mark == ',' || n->group_mark == '.')
        traits |= n->group_mark == ',' ? HAS_COMMA_GROUPS : HAS_POINT_GROUPS;
    if (n->decimal_mark && !n->is_ambiguous)
        traits |= n->decimal_mark == ',' ? HAS_DECIMAL_COMMA : HAS_DECIMAL_POINT;
    if (!n->group_mark)
        return traits;
    const bool has_short_lead =
        n->lead < 3 && (n->group_mark == ',' || (n->group_mark == ' ' && n->group_count == 1));
    const bool is_sure =
        has_short_lead || n->is_negative || n->decimal_mark || n->group_mark == '\'';
    return traits | (is_sure ? HAS_SURE_GROUPS : HAS_DOUBTFUL_GROUPS);
}

bool profile_add(profile *p, value_kind usual, span value, value_kind kind, const number *n) {
    if (is_missing(kind) && !belongs_with(kind, usual)) {
        p->null_spellings |= spelling_of(value);
        p->traits |= HAS_NULL_WORD;
        return false;
    }
    const bool is_endless_date =
        usual == KIND_DATE && is_one_of(span_trim(value), "infinity -infinity +infinity");
    const bool is_odd = !belongs_with(kind, usual) && !is_endless_date;
    const bool is_oversized = is_odd && kind == KIND_DECIMAL && is_whole(n);
    p->value_count++;
    p->odd_count += is_odd;
    p->odd_fractions += is_odd && kind == KIND_DECIMAL;
    p->zero_fractions += kind == KIND_INTEGER && n->decimal_mark;
    p->respelled += needs_respelling(n);
    p->traits |= traits_of(n) | (kind == KIND_CODE || is_oversized ? HAS_CODE : 0);
    return is_odd;
}

void profile_add_example(profile *p, span value, uint64_t line_number) {
    example *e = &p->examples[p->example_count++];
    const span start = span_clip(value, sizeof e->start - 1);
    *e = (example){.line = line_number, .is_cut = start.len < value.len};
    memcpy(e->start, start.bytes, start.len);
}

void profile_merge(profile *p, const profile *more, uint64_t lines_before) {
    merge_evidence(&p->usual_evidence, &more->usual_evidence);
    merge_evidence(&p->odd_evidence, &more->odd_evidence);
    p->value_count += more->value_count;
    p->odd_count += more->odd_count;
    p->odd_fractions += more->odd_fractions;
    p->zero_fractions += more->zero_fractions;
    p->respelled += more->respelled;
    p->traits |= more->traits;
    p->null_spellings |= more->null_spellings;
    for (size_t i = 0; i < DATE_ORDERS; i++)
        p->date_misfits[i] += more->date_misfits[i];
    for (size_t i = 0; i < more->example_count && p->example_count < MAX_EXAMPLES; i++) {
        p->examples[p->example_count] = more->examples[i];
        p->examples[p->example_count++].line += lines_before;
    }
}
