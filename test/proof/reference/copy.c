/* The reference COPY's main loop: converts each row, and accepts it, rejects it or stops at it. */
#include <string.h>

#include "steps.h"
#include "typed.h"

static void blame(copy_state *state, size_t column) {
    pgint_error *error = &state->record->error;
    error->column = (int32_t)column;
    if (column < error->field_count && error->fields[column].kind == PGINT_FIELD_VALUE) {
        error->value = error->fields[column].text;
        error->value_len = error->fields[column].len;
    }
}

static void match_header(copy_state *state) {
    const copy_rules *rules = state->rules;
    const pgint_error *error = &state->record->error;
    split_row(state, true);
    if (error->fields_found != rules->given.column_count)
        fail(state, PGINT_ERR_FORMAT, PGINT_CAUSE_HEADER_COUNT,
             arena_print(state->memory,
                         "wrong number of fields in header line: got %zu, expected %zu",
                         error->fields_found, rules->given.column_count));
    for (size_t i = 0; i < error->field_count && !has_failed(state); i++) {
        const pgint_field *field = &error->fields[i];
        const bool is_null = field->kind == PGINT_FIELD_NULL;
        if (!is_null && strcmp(field->text, rules->names[i]) == 0)
            continue;
        const char *got =
            is_null ? arena_print(state->memory, "null value (\"%s\")", rules->null_marker)
                    : arena_print(state->memory, "\"%s\"", field->text);
        fail(state, PGINT_ERR_FORMAT, PGINT_CAUSE_HEADER_NAME,
             arena_print(state->memory,
                         "column name mismatch in header line field %zu: got %s, expected \"%s\"",
                         i + 1, got, rules->names[i]));
        blame(state, i);
    }
}

static void convert_row(copy_state *state) {
    const pgint_options *options = &state->rules->given;
    const pgint_error *error = &state->record->error;
    split_row(state, false);
    if (error->fields_found > options->column_count)
        fail(state, PGINT_ERR_FORMAT, PGINT_CAUSE_EXTRA_DATA,
             "extra data after last expected column");

    typed_answer *values = arena_take(state->memory, options->column_count * sizeof *values);
    state->record->values = values;
    for (size_t i = 0; i < options->column_count && !has_failed(state); i++) {
        const pgint_sql_type type = sql_type_of_column(options, i);
        if (i >= error->field_count) {
            fail(state, PGINT_ERR_FORMAT, PGINT_CAUSE_MISSING_DATA,
                 arena_print(state->memory, "missing data for column \"%s\"",
                             state->rules->names[i]));
        } else if (error->fields[i].kind == PGINT_FIELD_VALUE) {
            const span text = {error->fields[i].text, error->fields[i].len};
            const bool is_integer = arrow_bits(type) != value_bits(type);
            values[i] = type.oid == PGINT_SQL_TEXT ? (typed_answer){.kept = text.len}
                        : element_size(type)
                            ? reference_array(state->memory, type, text,
                                              options->flags & PGINT_SQUARE_BRACKETS)
                            : reference_convert(state->memory, type, options->date_style, text);
            state->record->error.hint = values[i].hint;
            if (values[i].status != PGINT_OK)
                fail(state, values[i].status,
                     is_integer ? PGINT_CAUSE_BAD_INTEGER : PGINT_CAUSE_BAD_VALUE,
                     values[i].message.bytes);
        }
        if (has_failed(state))
            blame(state, i);
    }
}

static void withdraw_error(copy_record *record) {
    record->error = (pgint_error){.column = -1, .row = record->error.row};
}

static void exceed_reject_limit(copy_state *state) {
    state->record->fatal = true;
    state->record->error.status = PGINT_OK;
    state->record->error.hint = NULL;
    fail(state, PGINT_ERR_SYNTAX, PGINT_CAUSE_REJECT_LIMIT,
         arena_print(state->memory,
                     "skipped more than REJECT_LIMIT (%llu) rows due to data type incompatibility",
                     (unsigned long long)state->rules->given.reject_limit));
}

/* Decides whether a failed row is rejected or ends the COPY. */
static void judge(copy_state *state, bool is_header, uint64_t *rejected) {
    const copy_rules *rules = state->rules;
    const pgint_error *error = &state->record->error;
    const bool lacks_option =
        error->status == PGINT_ERR_NO_DATE_ORDER || error->status == PGINT_ERR_NO_UTC_OFFSET;
    const bool may_reject =
        error->cause == PGINT_CAUSE_BAD_INTEGER || error->cause == PGINT_CAUSE_BAD_VALUE
            ? rules->ignore_values && !lacks_option
            : rules->ignore_malformed;
    if (!may_reject || (is_header && rules->match))
        state->record->fatal = true;
    else if (rules->given.reject_limit && ++*rejected > rules->given.reject_limit)
        exceed_reject_limit(state);
}

/* ---- Beyond PostgreSQL ---- */

/* Fails a row over max_row_bytes, unless a fatal error has been found within that limit. */
static void refuse_long_row(copy_state *state, uint64_t first_copy_line) {
    copy_record *record = state->record;
    record->fatal = record->too_long = true;
    if (has_failed(state) && !state->rules->ignore_malformed)
        return;
    withdraw_error(record);
    record->error.row.copy_line = first_copy_line;
    fail(state, PGINT_ERR_LIMIT, PGINT_CAUSE_ROW_TOO_LONG,
         arena_print(state->memory, "row is longer than the limit of %zu bytes",
                     state->rules->max_row_bytes));
}

static bool fault_lies_in_next_row(const copy_record *record) {
    return record->error.cause == PGINT_CAUSE_BAD_BYTES &&
           record->error.value == record->error.row.bytes + record->error.row.len;
}

/* ---- Rows ---- */

static void read_fields(copy_state *state, bool is_header, bool is_data) {
    if (is_header && state->rules->match)
        match_header(state);
    else if (!is_header && is_data)
        convert_row(state);
}

/*
 * Reads the row's fields. PostgreSQL looks one byte past a CR, so a bad character at the start of
 * the next row fails this one. With PGINT_REJECT_MALFORMED, this row is kept if it is otherwise
 * good. Returns whether it was kept in that way.
 */
static bool judge_fields(copy_state *state, bool is_header, bool is_data) {
    const copy_record as_found = *state->record;
    const bool may_keep = state->rules->ignore_malformed && fault_lies_in_next_row(&as_found);
    if (may_keep)
        withdraw_error(state->record);
    if (!has_failed(state))
        read_fields(state, is_header, is_data);
    if (may_keep && has_failed(state))
        *state->record = as_found;
    return may_keep && !has_failed(state);
}

static copy_result copy_declared(arena *memory, const pgint_options *options, span input) {
    copy_result result = {0};
    resolve_options(memory, options, &result);
    if (result.refusal != PGINT_OK)
        return result;

    copy_state state = {.memory = memory, .rules = &result.rules, .input = input};
    copy_record **tail = &result.first;
    uint64_t rejected = 0;
    bool was_kept = false;
    for (bool is_header = result.rules.header, more = true; more; is_header = false) {
        copy_record *record = state.record = arena_take(memory, sizeof *record);
        const uint64_t first_copy_line = state.next.copy_lines + 1;
        withdraw_error(record);
        more = find_row(&state, is_header);
        record->error.row.copy_line -= was_kept; /* The line that PostgreSQL would name. */

        if (record->error.row.len > result.rules.max_row_bytes)
            refuse_long_row(&state, first_copy_line);
        else
            was_kept = judge_fields(&state, is_header, more);
        if (has_failed(&state) && !record->fatal)
            judge(&state, is_header, &rejected);

        if (has_failed(&state) || (more && !is_header)) {
            *tail = record;
            tail = &record->next;
        }
        more = more && !record->fatal;
    }
    result.end = state.next;
    return result;
}

/* ---- Inference ---- */

static pgint_sql_type infer_column(arena *memory, const copy_result *as_text, size_t column) {
    size_t rows = 0, count = 0;
    for (const copy_record *r = as_text->first; r; r = r->next)
        rows++;
    span *values = arena_take(memory, rows * sizeof *values);
    for (const copy_record *r = as_text->first; r; r = r->next)
        if (!r->error.cause && r->error.fields[column].kind == PGINT_FIELD_VALUE)
            values[count++] = (span){r->error.fields[column].text, r->error.fields[column].len};
    uint32_t orders;
    return reference_infer(memory, values, count, as_text->rules.given.date_style.date_order,
                           &orders);
}

static void convert_column(arena *memory, const copy_result *result, size_t column,
                           pgint_sql_type type) {
    const pgint_date_style style = {.date_order = result->rules.given.date_style.date_order};
    for (const copy_record *r = result->first; r; r = r->next) {
        const pgint_field *field = r->error.cause ? NULL : &r->error.fields[column];
        if (field && field->kind == PGINT_FIELD_VALUE)
            r->values[column] =
                reference_convert(memory, type, style, (span){field->text, field->len});
    }
}

/*
 * An inferred column is first read as text, so that it cannot fail a row, and converted afterwards.
 */
copy_result reference_copy(arena *memory, const pgint_options *options, span input) {
    pgint_options declared = *options;
    pgint_sql_type *types = arena_take(memory, options->column_count * sizeof *types);
    for (size_t i = 0; i < options->column_count; i++) {
        types[i] = sql_type_of_column(options, i);
        types[i].oid = types[i].oid == PGINT_SQL_INFER ? PGINT_SQL_TEXT : types[i].oid;
    }
    declared.sql_types = options->sql_types ? types : NULL;
    const copy_result as_text = copy_declared(memory, &declared, input);
    for (size_t i = 0; as_text.refusal == PGINT_OK && i < options->column_count; i++)
        if (sql_type_of_column(options, i).oid == PGINT_SQL_INFER)
            convert_column(memory, &as_text, i, types[i] = infer_column(memory, &as_text, i));
    return as_text;
}
