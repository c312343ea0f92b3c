/* Tells a header from a row, where the types of the columns do not. */
#include "steps.h"

#include <ctype.h>

static span text_at(const grid_row *row, size_t index) {
    return index < row->count ? span_trim(row->cells[index].value) : span_of("");
}

static bool are_copies(const grid *g, const grid_row *a, const grid_row *b) {
    return spell_the_same(&g->table->dialect.copy, a->line->content, b->line->content);
}

/*
 * A value's look, as a number. 0 is empty. 2, 4 and 6 start with a capital, a small letter or
 * something else, and 1 is added if there is a digit. A number's look is 8 plus its digits.
 */
static size_t look_of(const grid_row *row, size_t index) {
    const span s = text_at(row, index);
    size_t digits = 0;
    for (size_t i = 0; i < s.len; i++)
        digits += is_digit(s.bytes[i]);
    if (s.len && family_of(row->cells[index].kind) == KIND_DECIMAL)
        return 8 + digits;
    return s.len == 0 ? 0
                      : (size_t)(isupper((uint8_t)s.bytes[0])   ? 2
                                 : islower((uint8_t)s.bytes[0]) ? 4
                                                                : 6) +
                            (digits > 0);
}

static bool look_recurs(const grid *g, size_t index, size_t column_index) {
    const size_t look = look_of(&g->rows[index], column_index);
    for (size_t below = index + 1; below < g->row_count; below++)
        if (look_of(&g->rows[below], column_index) == look &&
            !are_copies(g, &g->rows[index], &g->rows[below]))
            return true;
    return false;
}

bool resemble_each_other(const grid *g, size_t from, size_t to) {
    enum { MIN_TYPED = 2, MIN_ALIKE = 5 };
    from++; /* The first may be their header. */
    bool look_alike = to - from >= MIN_ALIKE;
    for (size_t i = 0; to - from >= MIN_TYPED && i < g->rows[from].count; i++) {
        const value_kind first = family_of(g->rows[from].cells[i].kind);
        bool share_type = first != KIND_WORD && first != KIND_MISSING;
        for (const grid_row *row = g->rows + from; row < g->rows + to; row++) {
            share_type &= i >= row->count || is_missing(row->cells[i].kind) ||
                          family_of(row->cells[i].kind) == first;
            look_alike &= look_of(row, i) / 2 == look_of(&g->rows[from], i) / 2;
        }
        if (share_type)
            return true;
    }
    return look_alike;
}

static bool word_recurs(const grid *g, size_t index, size_t column_index) {
    const span word = text_at(&g->rows[index], column_index);
    for (size_t below = index + 1; below < g->row_count; below++) {
        if (spans_equal(text_at(&g->rows[below], column_index), word) &&
            !are_copies(g, &g->rows[index], &g->rows[below]))
            return true;
    }
    return false;
}

bool has_only_placeholders(const grid *g, size_t index) {
    const grid_row *row = &g->rows[index];
    for (size_t i = 0; i < row->count; i++)
        if (g->expected[i] != KIND_WORD && !is_missing(row->cells[i].kind) &&
            !word_recurs(g, index, i) &&
            !is_one_of(
                text_at(row, i),
                "- -- \xE2\x80\x93 \xE2\x80\x94 ? ?? . .. ... n.a. n.d. tbd unknown missing pending nil"))
            return false;
    return g->has_typed_column;
}

/* By its last word, so user_id and userId are such names, and David is not. */
static bool is_usual_name(span s) {
    size_t last = s.len;
    while (
        last && isalpha((uint8_t)s.bytes[last - 1]) &&
        !(last < s.len && isupper((uint8_t)s.bytes[last]) && islower((uint8_t)s.bytes[last - 1])))
        last--;
    return s.len <= 30 && span_count(s, ' ') <= 1 &&
           (is_one_of(
                span_after(s, last),
                "address age amount category city code comment count country date description email id key label note number price qty quantity remark score state status text time title type url value year") ||
            (s.len >= 4 && is_one_of(span_after(s, s.len - 4), "name")));
}

/* Such as A,B,C or col1,col2, going by the first few. */
static bool is_series(const grid_row *row) {
    for (size_t i = 1; i < min_size(row->count, 9); i++) {
        const span a = text_at(row, i - 1), b = text_at(row, i);
        if (a.len != b.len || a.len == 0 || memcmp(a.bytes, b.bytes, a.len - 1) != 0 ||
            b.bytes[a.len - 1] != a.bytes[a.len - 1] + 1 ||
            !span_holds(span_of(a.len == 1 ? "abcdefghxyABCDEFGHXY" : "012345678"),
                        a.bytes[a.len - 1]))
            return false;
    }
    return row->count > 1;
}

/* "Ohio State" and "no score" end in usual names, so only a phrase in a table of text counts. */
static size_t count_usual_names(const grid_row *row, bool with_phrases) {
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count +=
            is_usual_name(text_at(row, i)) && (with_phrases || !span_holds(text_at(row, i), ' '));
    return is_series(row) ? row->count : count;
}

bool sounds_like_header(const grid *g, size_t index) {
    const grid_row *row = &g->rows[index];
    const size_t width = g->table->dialect.width, names = count_usual_names(row, true);
    if (!has_width(row->line, width) || row->filled < width || 3 * names < width ||
        (index + 1 == g->row_count && names < 2))
        return false;
    for (const grid_row *below = row + 1; below < g->rows + g->row_count; below++)
        if (count_usual_names(below, true) >= names && !are_copies(g, row, below))
            return false;
    return true;
}

bool may_be_row(const grid *g, size_t index) {
    const grid_row *row = &g->rows[index];
    if (!g->has_typed_column || is_numbered(g, index))
        return true;
    if (index + 1 < g->row_count && row[1].words)
        return !count_usual_names(row, false);
    span word = {0};
    for (size_t i = 0; i < row->count; i++) {
        const span value = text_at(row, i);
        if (g->expected[i] == KIND_WORD ? !row->line->is_comment && !look_recurs(g, index, i)
                                        : word.len && !spans_equal(word, value))
            return false;
        word = g->expected[i] == KIND_WORD ? word : value;
    }
    return !count_usual_names(row, false);
}

static bool has_years_or_indices(const grid *g, const grid_row *row) {
    size_t years = 0, steps = 0, numbers = 0;
    int64_t value, last = 0;
    for (size_t i = 0; i < row->count; i++) {
        const number n = read_number(row->cells[i].value, g->table->thousands);
        if (!is_whole(&n) || !value_of_whole(&n, &value))
            continue;
        years += value >= 1800 && value <= 2100 && value != last;
        steps += value == (int64_t)numbers++;
        last = value;
    }
    return numbers && (years == numbers || (steps == numbers && numbers > 2));
}

bool is_numbered(const grid *g, size_t index) {
    return index + 1 < g->row_count && has_years_or_indices(g, &g->rows[index]) &&
           !has_years_or_indices(g, &g->rows[index + 1]);
}

bool may_be_header(const grid *g, size_t index) {
    const grid_row *row = &g->rows[index];
    if (is_numbered(g, index))
        return true;
    size_t texts = 0, odd_texts = 0, odd_numbers = 0;
    for (size_t i = 0; i < row->count; i++) {
        const bool is_text = g->expected[i] == KIND_WORD;
        if (i && is_missing(row->cells[i].kind))
            return false;
        texts += is_text;
        *(is_text ? &odd_texts : &odd_numbers) += !look_recurs(g, index, i);
    }
    return !g->table->dialect.has_given_width && index + 1 < g->row_count &&
           (row->words || count_usual_names(row, true) > count_usual_names(row + 1, true) ||
            (texts && odd_texts == texts) ||
            (index + 2 < g->row_count && odd_numbers + texts == row->count));
}
