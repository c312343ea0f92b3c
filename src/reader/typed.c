/* Sets up the typed columns, and deals with their values one at a time. */
#include "typed.h"

#include "../typed/types.h"

/* ---- Types ---- */

static void set_type(format *f, size_t column, pgint_sql_type type, target to) {
    const bool is_text = to.kind == TO_VARCHAR;
    const bool is_plain = is_integer_kind(to.kind) || (is_text && to.precision == INT32_MAX);
    const pgint_type stored = is_text ? PGINT_BYTES
                              : is_array_kind(to.kind)
                                  ? LIST_TYPE + (pgint_type)value_size(to.element)
                                  : (pgint_type)value_size(to.kind) + (is_plain ? 0 : OTHER_TYPE);
    f->types[column] =
        (f->types[column] & ~(pgint_type)TYPE_MASK) | stored | (is_plain ? 0 : NEEDS_TYPED_STEPS);
    f->typed->types[column] = type;
    f->typed->columns[column].converter = (converter){.to = to};
}

static void adopt_type(format *f, size_t column) {
    typed_columns *t = f->typed;
    const pgint_sql_type type = pgint_inferred_type(&t->evidence[column], t->date_order, NULL);
    set_type(f, column, type,
             pgint_target_to_convert(&type, &(pgint_date_style){.date_order = t->date_order}));
    t->columns[column].sifter = pgint_sifter_for(&t->evidence[column], t->date_order);
}

static void adopt_types(pgint_reader *r) {
    for (size_t i = 0; i < r->format.column_count; i++)
        if (r->format.types[i] & IS_INFERRED)
            adopt_type(&r->format, i);
    pgint_batch_fit_types(&r->batch);
}

static typed_columns *allocate_columns(size_t count) {
    typed_columns *t = calloc(
        1, sizeof *t + count * (sizeof *t->columns + sizeof *t->evidence + sizeof *t->types));
    if (t) {
        t->evidence = (pgint_evidence *)(t->columns + count);
        t->types = (pgint_sql_type *)(t->evidence + count);
    }
    return t;
}

/*
 * Whether a kernel might accept this null word as a value: it has a digit, or is a boolean, a float
 * such as NaN, or a UUID.
 */
static bool may_be_typed(const char *word) {
    static const target_kind kinds[] = {TO_BOOL, TO_FLOAT8, TO_UUID};
    bool may = strpbrk(word, "0123456789");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        any_value unused;
        may |= pgint_general_typed(&(target){.kind = kinds[i]}, word, strlen(word), &unused) ==
               PGINT_OK;
    }
    return may;
}

static pgint_status open_columns(format *f, const pgint_options *o, message *why) {
    if (pgint_target_to_convert(&(pgint_sql_type){.oid = PGINT_SQL_DATE}, &o->date_style).kind ==
        TO_MISUSE) {
        message_text(
            why,
            "date_style needs one date_order or none, and a utc_offset like UTC, +01 or -03:30 or none");
        return PGINT_ERR_USAGE;
    }
    if (!(f->typed = allocate_columns(f->column_count))) {
        message_text(why, "out of memory");
        return PGINT_ERR_MEMORY;
    }
    f->typed->loops = (all_loops){pgint_typed_table(), pgint_column_table()};
    for (const char *const *word = f->null_words; *word; word++)
        f->has_typed_null_word |= may_be_typed(*word);
    f->typed->date_order = o->date_style.date_order;
    f->sql_types = memcpy(f->typed->types, o->sql_types, f->column_count * sizeof *o->sql_types);

    for (size_t i = 0; i < f->column_count; i++) {
        if (column_type(f, i) == PGINT_SKIP)
            continue;
        target to = pgint_target_to_convert(&o->sql_types[i], &o->date_style);
        if (to.kind == TO_ARRAY)
            to.takes_square_brackets = f->flags & PGINT_SQUARE_BRACKETS;
        if (o->sql_types[i].oid == PGINT_SQL_INFER) {
            f->types[i] |= IS_INFERRED | NEEDS_TYPED_STEPS;
            f->infers = true;
            adopt_type(f, i);
        } else if (to.kind != TO_MISUSE) {
            set_type(f, i, o->sql_types[i], to);
        } else {
            message_text(why,
                         "sql_types has an unknown type, or a precision out of range, for column ");
            message_number(why, i + 1);
            return PGINT_ERR_USAGE;
        }
    }
    return PGINT_OK;
}

static void write_message(message *m, const format *f, const pgint_error *error) {
    pgint_write_refusal(m, &f->sql_types[error->column],
                        &f->typed->columns[error->column].converter.to, error->value,
                        error->value_len);
}

/* ---- Values ---- */

block_output pgint_staged_output(pgint_reader *r, size_t column, unused_output *unused) {
    const pgint_type type = column_type(&r->format, column);
    column_store *c = &r->batch.columns[column];
    /* store_row reads a boolean's bitmap word before writing it. */
    unused->values[0] = (pgint_decimal){0};
    void *values = type == PGINT_BYTES || r->only_infers ? (void *)unused->values
                   : type == BITMAP_TYPE                 ? (void *)&c->staged_truths
                                                         : staged_values(&r->batch, c, type);
    return (block_output){.values = values, .scales = unused->scales};
}

verdict pgint_stage_value(const target *to, const pgint_field *field, const block_output *out,
                          size_t row) {
    any_value value;
    memset(&value, 0, sizeof value);
    const verdict v = field->kind == PGINT_FIELD_VALUE
                          ? pgint_general_typed(to, field->text, field->len, &value)
                          : PGINT_OK;
    store_row(out, to->kind, row, &value);
    return v;
}

static bool is_same_type(pgint_sql_type a, pgint_sql_type b) {
    return a.oid == b.oid && a.precision == b.precision && a.scale == b.scale;
}

void pgint_infer_from_value(pgint_reader *r, size_t column, size_t row, const pgint_field *field) {
    typed_columns *t = r->format.typed;
    typed_column *c = &t->columns[column];
    pgint_evidence *evidence = &t->evidence[column];
    if (field->kind == PGINT_FIELD_VALUE && !c->sifter.is_settled &&
        pgint_add_evidence(evidence, field->text, field->len)) {
        c->sifter = pgint_sifter_for(evidence, t->date_order);
        if (!r->only_infers &&
            !is_same_type(pgint_inferred_type(evidence, t->date_order, NULL), t->types[column])) {
            /* The type has widened, so discard the batch. The rest of this pass only infers. */
            pgint_batch_clear(&r->batch);
            r->only_infers = true;
        }
    }
    if (!r->only_infers) {
        unused_output unused;
        const block_output out = pgint_staged_output(r, column, &unused);
        pgint_stage_value(&c->converter.to, field, &out, row);
    }
}

/* ---- The plain path ---- */

static bool judge_field(pgint_reader *r, size_t column, bool staging, fault *why) {
    const target *to = &r->format.typed->columns[column].converter.to;
    if (is_array_kind(to->kind))
        return pgint_judge_array(r, column, staging, why);
    unused_output unused;
    block_output out = pgint_staged_output(r, column, &unused);
    out.values = staging ? out.values : unused.values;
    const verdict v = pgint_stage_value(to, &r->fields[column], &out, 0);
    why->status = status_of(v, to);
    why->hint =
        v == VERDICT_MONTH_OR_DAY ? "Perhaps you need a different \"DateStyle\" setting." : NULL;
    return v == PGINT_OK;
}

static void complete_row(pgint_reader *r) {
    const format *f = &r->format;
    for (size_t i = 0; i < f->column_count; i++) {
        const target *to = &f->typed->columns[i].converter.to;
        pgint_field *field = &r->fields[i];
        if (f->types[i] & IS_INFERRED)
            pgint_infer_from_value(r, i, 0, field);
        else if (to->kind == TO_VARCHAR)
            field->len = pgint_characters_len(field->text, field->len, (size_t)to->precision);
    }
}

/* ---- The calls ---- */

pgint_status(pgint_reader_new)(const pgint_options *options, pgint_reader **out, char *why,
                               size_t why_cap) {
    static const typed_steps steps = {open_columns,          adopt_types,  write_message,
                                      judge_field,           complete_row, pgint_stage_typed,
                                      pgint_infer_from_block};
    return pgint_new_reader(options, &steps, out, why, why_cap);
}

const pgint_sql_type *pgint_reader_types(const pgint_reader *reader) {
    return reader->format.sql_types;
}

const pgint_evidence *pgint_reader_evidence(const pgint_reader *reader) {
    return reader->format.typed ? reader->format.typed->evidence : NULL;
}
