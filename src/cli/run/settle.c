#include "settle.h"

#include "pass.h"
#include "size.h"

/* No guess can garble an integer unnoticed. */
bool needs_survey(const settings *s) {
    bool may_be_garbled = s->override_count > 0;
    for (size_t i = 0; i < s->column_count; i++)
        may_be_garbled |= stored_as(s->types[i]) == PGINT_BYTES;
    return s->column_count == 0 || (!s->format_given && may_be_garbled);
}

static tally survey(const plan *p, source *in, bool seeks_signs) {
    const settings *s = p->settings;
    if (s->cleans)
        source_require_spool(in);
    source_rewind(in);
    return run_pass(p, in,
                    (pass_goal){.activity = s->cleans ? "surveying" : "checking",
                                .use = s->cleans && !p->infers ? ROWS_ARE_PASSED : ROWS_ARE_SUMMED,
                                .seeks_signs = seeks_signs});
}

/* Returns whether there are any of a new kind. */
static bool learn(signs *known, const signs *found) {
    bool has_news = false;
    for (sign kind = 0; kind < SIGN_MISQUOTED; kind++)
        if (found->line[kind]) {
            has_news |= !known->line[kind];
            note_sign(known, kind, found->line[kind]);
        }
    return has_news;
}

static bool survey_holds_for(const plan *p, const plan *guess, const tally *t) {
    bool holds = t->bad_rows == 0 && !t->has_unread_piece;
    if (!guess->infers)
        return holds;
    holds &= read_alike(p, guess) && !p->null_spares_text && !may_be_too_big(p) &&
             p->settings->override_count == 0;
    for (size_t i = 0; holds && i < p->column_count; i++)
        holds = !is_integer_type(stored_type(p, i)) ||
                shapes_seen(&t->evidence[i]) == ONLY(SHAPE_INTEGER);
    return holds;
}

/* Signs only ever grow, so this ends. */
static tally survey_until_borne_out(plan *p, sample *head, source *in) {
    const settings *s = p->settings;
    for (;;) {
        tally t = survey(p, in, !s->format_given);
        if (t.has_unread_piece && p->infers) {
            const signs found = t.signs;
            tally_free(&t);
            t = survey(p, in, false);
            for (sign kind = 0; kind < SIGN_KINDS; kind++)
                if (!comes_from_values(kind))
                    t.signs.line[kind] = found.line[kind];
        }
        signs known = p->signs;
        if (!learn(&known, &t.signs))
            return t;
        const plan last = *p;
        *p = plan_guess(s, head, &known);
        if (read_alike(p, &last))
            return t;
        tally_free(&t);
    }
}

settlement settle(const settings *s, source *in) {
    sample head = sample_take(in, s);
    settlement result = {.plan = plan_guess(s, &head, &(signs){{0}})};
    if (needs_survey(s)) {
        plan guess = result.plan;
        result.survey = survey_until_borne_out(&guess, &head, in);
        result.plan = guess.infers ? plan_settle(&guess, &head, result.survey.evidence) : guess;
        result.survey_is_check = survey_holds_for(&result.plan, &guess, &result.survey);
    }
    sample_free(&head);
    return result;
}
