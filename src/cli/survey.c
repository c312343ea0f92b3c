/*
 * The job of a survey: to test a guess on every row, and to gather what inference needs. It reads
 * repaired rows for check too, so that a title or a ruler does not make a column text.
 */
#include "survey.h"

#include <stdlib.h>

#include "io/console.h"

/* ---- Values ---- */

static void weigh_value(worker *w, size_t index, size_t row) {
    const value_kind usual = w->table->columns[index].usual;
    column_tally *found = &w->tally->columns[index];
    span value = value_at(w->batch->columns[index], row);
    number n;
    int64_t integer;
    const value_kind kind = kind_of_value(value, w->table->thousands, &n);
    const bool is_odd = profile_add(&found->profile, usual, value, kind, &n);
    if (is_odd && found->profile.example_count < MAX_EXAMPLES)
        profile_add_example(&found->profile, value, original_row(w, &w->batch->rows[row]).line);
    if (kind == KIND_INTEGER && usual == KIND_INTEGER && value_of_whole(&n, &integer)) {
        summary_add_integer(&found->summary, integer);
        return;
    }
    if (n.is_valid && kind != KIND_CODE) {
        w->scratch.len = 0;
        add_plain_number(&w->scratch, &n, false);
        value = text_span(&w->scratch);
    } else if (kind == KIND_DIGITS) {
        value = span_of("text"); /* Under --thousands . the library would take 1.5 for a number. */
    }
    add_evidence(is_odd ? &found->profile.odd_evidence : &found->profile.usual_evidence, value);
}

/* Returns the column with NA and the like made NULL. */
static pgint_vector without_null_words(worker *w, size_t index) {
    const size_t count = w->batch->row_count;
    pgint_vector values = *w->batch->columns[index];
    uint8_t *valid = memset(text_reserve(&w->is_bad, count / 8 + 1), 0, count / 8 + 1);
    for (size_t row = 0; row < count; row++) {
        const span value = value_at(&values, row);
        const value_kind usual = w->table->columns[index].usual;
        if (field_kind_at(&values, row) != PGINT_FIELD_VALUE)
            continue;
        if (is_null_word(value) && !(usual == KIND_DECIMAL && is_one_of(span_trim(value), "NaN")))
            profile_add(&w->tally->columns[index].profile, usual, value, KIND_MISSING,
                        &(number){0});
        else
            valid[row / 8] |= (uint8_t)(1 << row % 8);
    }
    values.valid = valid;
    return values;
}

static void weigh_column(worker *w, size_t index) {
    const size_t count = w->batch->row_count;
    const value_kind usual = w->table->columns[index].usual;
    column_tally *found = &w->tally->columns[index];
    const pgint_vector values = without_null_words(w, index);
    const pgint_strings strings = pgint_strings_from_vector(&values, count);
    pgint_evidence evidence = {0};
    pgint_column_infer(&strings, &evidence);
    if (!is_usual_as_written(&evidence, usual, w->table->thousands)) {
        for (size_t row = 0; row < count; row++)
            if (bit_at(values.valid, row))
                weigh_value(w, index, row);
        return;
    }
    merge_evidence(&found->profile.usual_evidence, &evidence);
    found->profile.value_count += count_set_bits(values.valid, 0, count);
    if (usual == KIND_INTEGER) {
        int64_t *integers = (void *)text_reserve(&w->statuses, count * sizeof *integers);
        pgint_column_i64(&strings, integers, NULL, NULL);
        summary some = {0};
        summary_add_column(&some, &(pgint_vector){.values = integers, .valid = values.valid},
                           sizeof *integers, 0, count);
        some.non_null = some.nulls = 0; /* The caller has counted those. */
        summary_merge(&found->summary, &some);
    }
}

/* For a declared column: which orders refuse the dates that need one. */
static void try_date_orders(worker *w, size_t index) {
    const size_t count = w->batch->row_count;
    const pgint_strings strings = pgint_strings_from_vector(w->batch->columns[index], count);
    const column_type *type = &w->table->columns[index].type;
    uint8_t *without = (uint8_t *)text_reserve(&w->statuses, 2 * count), *with = without + count;
    judge_strings(&strings, type, 0, without, &w->scratch);
    for (size_t order = 0; order < DATE_ORDERS && memchr(without, PGINT_ERR_NO_DATE_ORDER, count);
         order++) {
        judge_strings(&strings, type, 1U << order, with, &w->scratch);
        for (size_t row = 0; row < count; row++)
            w->tally->columns[index].profile.date_misfits[order] +=
                without[row] == PGINT_ERR_NO_DATE_ORDER && with[row] != PGINT_OK;
    }
}

static bool weigh_batch(worker *w) {
    const pgint_batch *batch = w->batch;
    const dialect *d = &w->table->dialect;
    for (size_t i = 0; i < d->width && batch->row_count; i++) {
        const column *c = &w->table->columns[i];
        summary_add_column(&w->tally->columns[i].summary, batch->columns[i], 0, 0,
                           batch->row_count);
        if (may_be_typed(c))
            weigh_column(w, i);
        else if (has_date(&c->type) && !c->date_order)
            try_date_orders(w, i);
    }
    for (size_t i = 0; i < batch->reject_count && !d->has_given_width; i++)
        if (batch->rejects[i]->cause == PGINT_CAUSE_EXTRA_DATA &&
            batch->rejects[i]->fields_found <= d->width + d->padding)
            w->tally->clues.line[CLUE_FILLED_PADDING] = 1;
    w->tally->rows += batch->row_count;
    return true;
}

/* ---- One pass ---- */

typedef struct {
    const plan *plan;
    bool seeks_clues, reads_values;
} survey_goal;

static void survey_piece(worker *w, const void *context) {
    const survey_goal *goal = context;
    if (goal->seeks_clues)
        find_clues(&w->table->dialect, text_span(&w->piece->bytes), w->data_len,
                   w->piece->rows_are_lines, &goal->plan->clues, &w->tally->clues);
    if (goal->reads_values && !sum_with_typed_reader(w)) {
        w->tally->needs_exact_pass = true;
        read_as_text(w, weigh_batch);
    }
}

static tally survey_once(const settings *s, const plan *p, source *in) {
    if (s->cleans)
        source_require_spool(in);
    survey_goal goal = {p, !s->format_given,
                        !s->cleans || !s->column_count || p->has_unordered_dates};
    return run_pass(&(job){.activity = s->cleans ? "surveying" : "checking",
                           .blank_worker = {.table = &p->table, .repairs_rows = true},
                           .thread_count = s->jobs,
                           .read = survey_piece,
                           .context = &goal},
                    in);
}

/* ---- Until the guess holds ---- */

static plan guess(const settings *s, sample *head, const clues *known) {
    const plan p = plan_guess(s, head, known);
    pgint_reader_free(open_reader(p.table.dialect.copy, 1, 0)); /* Exits if COPY refuses them. */
    if (p.refusal.status)
        fail(p.refusal.status, "%s", p.refusal.message);
    return p;
}

static bool needs_survey(const settings *s, const plan *p) {
    /* In a column of integers, a wrong guess shows as a bad row. */
    bool may_be_garbled = false;
    for (size_t i = 0; i < p->table.dialect.width; i++)
        may_be_garbled |= !is_integer(&p->table.columns[i].type);
    return !s->column_count || p->has_unordered_dates || (!s->format_given && may_be_garbled);
}

static bool has_new_clue(const clues *known, const clues *found) {
    bool has_new = false;
    for (clue kind = 0; kind < CLUES_THAT_SWAY; kind++)
        has_new |= found->line[kind] && !known->line[kind];
    return has_new;
}

/* Whether COPY would skip just what stands above the rows, and find no fault in that. */
static bool copy_skips_same_header(const plan *p, const sample *head) {
    const dialect *d = &p->table.dialect;
    const span above = {head->bytes.bytes, (size_t)d->rows_offset};
    const line header = first_line(&d->copy, false, head->bytes);
    if (!d->has_header)
        return above.len == 0;
    return d->lines_above_rows == 1 && header.len == above.len && !p->unread_encoding &&
           span_is(span_after(above, header.content.len), d->line_end) &&
           pgint_utf8_len(above.bytes, above.len) == above.len && !span_holds(above, '\\') &&
           header.len <= d->copy.max_row_bytes;
}

static bool needed_no_repair(const tally *t) {
    bool is_same = !t->needs_exact_pass && !t->bad_rows;
    for (size_t i = 0; i < REPAIR_KINDS; i++)
        is_same &= t->repairs[i] == 0;
    return is_same;
}

survey survey_file(const settings *s, source *in) {
    sample head = sample_take(in, s);
    survey result = {.plan = guess(s, &head, &(clues){{0}})};
    plan *p = &result.plan;
    if (needs_survey(s, p)) {
        source_start_spool(in);
        /* Clues are only ever added, so this ends. */
        for (bool holds = false; !holds;) {
            free(result.tally.columns);
            result.tally = survey_once(s, p, in);
            if (!has_new_clue(&p->clues, &result.tally.clues))
                break;
            plan last = *p;
            clues_merge(&last.clues, &result.tally.clues, 0);
            *p = guess(s, &head, &last.clues);
            holds = read_alike(p, &last);
            text_free(&last.warnings);
        }
        const dialect surveyed = p->table.dialect;
        plan_settle(p, s, &head, result.tally.columns);
        result.replaces_check = needed_no_repair(&result.tally) &&
                                copy_skips_same_header(p, &head) && !may_be_too_big(&p->table) &&
                                !p->table.dialect.null_spares_text &&
                                p->table.dialect.copy.null_marker == surveyed.copy.null_marker;
    }
    sample_free(&head);
    return result;
}

void survey_free(survey *s) {
    text_free(&s->plan.warnings);
    free(s->tally.columns);
}

/* The header is read apart from the rows, so that a check can go on if it does not match. */
bool match_header(const plan *p, text *findings) {
    pgint_options options = p->table.dialect.copy;
    options.names = p->table.names;
    pgint_reader *reader =
        open_reader(options, p->table.dialect.width, PGINT_HEADER_MATCH | PGINT_CHECK_UTF8);
    const pgint_batch *batch;
    size_t used;
    pgint_reader_read(reader, p->above.header.bytes, p->above.header.len, true, &used, &batch);
    const pgint_error *error = pgint_reader_error(reader);
    /* Without repairs, the main pass reports a bad line end or bad bytes in the header. */
    const bool fails =
        error && (p->repairs || error->fields || error->cause == PGINT_CAUSE_OPEN_QUOTE ||
                  error->cause == PGINT_CAUSE_BAD_ESCAPED_BYTES);
    if (fails) {
        finding why = finding_of(error);
        why.row.offset += p->above.header_offset;
        why.row.line += p->repairs ? p->above.lines_above_table : 0;
        record_finding(findings, &p->table, why, error);
    }
    pgint_reader_free(reader);
    return !fails;
}
