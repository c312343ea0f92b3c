// Adapters for the C++ rivals. The header-only ones are inlined, as in their users' programs.
#include <charconv>

#ifdef HAVE_FAST_FLOAT
#include <fast_float/fast_float.h>
#endif
#ifdef HAVE_ABSEIL
#include <absl/strings/numbers.h>
#endif
#ifdef HAVE_SIMDJSON
#include <simdjson.h>
#endif
#ifdef HAVE_BOOST
#include <boost/charconv/from_chars.hpp>
#endif

#include "embeddings.h"
#include "table.h"
#include "typed_set.h"
#include "value_set.h"

namespace {

// A Rival's `parse` returns the number's end, or null.
template <typename Rival>
__attribute__((always_inline)) inline const char *parse_start(const char *s, size_t room, void *out,
                                                              pgint_type type) {
    if (type == PGINT_I16)
        return Rival::parse(s, s + room, *static_cast<int16_t *>(out));
    if (type == PGINT_I32)
        return Rival::parse(s, s + room, *static_cast<int32_t *>(out));
    return Rival::parse(s, s + room, *static_cast<int64_t *>(out));
}

template <typename Rival>
__attribute__((always_inline)) inline bool parse(const char *s, size_t len, size_t /*room*/,
                                                 void *out, pgint_type type) {
    return parse_start<Rival>(s, len, out, type) == s + len;
}

struct Standard {
    template <typename Integer>
    static const char *parse(const char *s, const char *end, Integer &value) {
        const auto result = std::from_chars(s, end, value);
        return result.ec == std::errc() ? result.ptr : nullptr;
    }
};

#ifdef HAVE_FAST_FLOAT
struct FastFloat {
    template <typename Integer>
    static const char *parse(const char *s, const char *end, Integer &value) {
        const auto result = fast_float::from_chars(s, end, value);
        return result.ec == std::errc() ? result.ptr : nullptr;
    }
};

// A hand-written loader, to compare with pgint's reader. Like the reader, it refills 256 KiB of
// columns over and over, and checks each value and separator.
template <typename Integer> table_totals load_table(const table &t, bool summing) {
    static Integer values[(256 << 10) / sizeof(Integer)];
    const size_t columns = t.columns, capacity = sizeof values / sizeof *values / columns;
    table_totals totals{};
    for (const char *at = t.bytes, *end = t.bytes + t.len; at < end;) {
        size_t rows = 0;
        for (; rows < capacity && at < end; rows++)
            for (size_t column = 0; column < columns; column++) {
                const auto result =
                    fast_float::from_chars(at, end, values[column * capacity + rows]);
                if (result.ec != std::errc() || result.ptr == end ||
                    *result.ptr != (column + 1 < columns ? '\t' : '\n'))
                    return totals;
                at = result.ptr + 1;
            }
        __asm__ volatile("" : : "r"(values) : "memory");
        totals.rows += rows;
        for (size_t i = 0; summing && i < columns * rows; i++)
            totals.sum += static_cast<uint64_t>(values[i / rows * capacity + i % rows]);
    }
    return totals;
}

template <typename Float> size_t convert_floats(const pgint_strings &in, Float *values) {
    const auto *offsets = static_cast<const int32_t *>(in.begin);
    const char *data = in.data;
    size_t failures = 0;
    for (size_t i = 0, count = in.count; i < count; i++) {
        const char *end = data + offsets[i + 1];
        const auto result = fast_float::from_chars(data + offsets[i], end, values[i]);
        failures += result.ec != std::errc() || result.ptr != end;
    }
    return failures;
}

template <typename Float> size_t convert_list(const float_list &list, Float *values) {
    size_t count = 0;
    for (const char *at = list.text, *end = at + list.len; at < end; count++) {
        const auto result = fast_float::from_chars(at, end, values[count]);
        if (result.ec != std::errc() || result.ptr == end || *result.ptr != ',')
            break;
        at = result.ptr + 1;
    }
    return count;
}
#endif

#ifdef HAVE_ABSEIL
struct Abseil {
    template <typename Integer>
    static const char *parse(const char *s, const char *end, Integer &value) {
        return absl::SimpleAtoi(absl::string_view(s, static_cast<size_t>(end - s)), &value)
                   ? end
                   : nullptr;
    }
};
#endif

#ifdef HAVE_BOOST
struct Boost {
    template <typename Integer>
    static const char *parse(const char *s, const char *end, Integer &value) {
        const auto result = boost::charconv::from_chars(s, end, value);
        return result.ec == std::errc() ? result.ptr : nullptr;
    }
};
#endif

#ifdef HAVE_SIMDJSON
// simdjson finds the number's end itself, at white space, and parses only 64-bit integers.
struct Simdjson {
    template <typename Integer>
    static const char *parse(const char *s, const char *end, Integer &value) {
        int64_t wide = 0;
        const auto *bytes = reinterpret_cast<const uint8_t *>(s);
        const bool failed = simdjson::builtin::numberparsing::parse_integer(bytes).get(wide);
        value = static_cast<Integer>(wide);
        return !failed && value == wide ? end : nullptr;
    }
};
#endif

} // namespace

// clang-format off
__attribute__((flatten)) DEFINE_SET_PARSER(run_from_chars, terminated, parse<Standard>)
__attribute__((flatten)) DEFINE_CHAINED_PARSER(chain_from_chars, parse_start<Standard>)
#ifdef HAVE_ABSEIL
DEFINE_SET_PARSER(run_abseil, terminated, parse<Abseil>)
#endif
#ifdef HAVE_BOOST
__attribute__((flatten)) DEFINE_SET_PARSER(run_boost, terminated, parse<Boost>)
#endif
#ifdef HAVE_SIMDJSON
__attribute__((flatten)) DEFINE_SET_PARSER(run_simdjson, delimited, parse<Simdjson>)
#endif
#ifdef HAVE_FAST_FLOAT
__attribute__((flatten)) DEFINE_SET_PARSER(run_fast_float, terminated, parse<FastFloat>)
__attribute__((flatten)) DEFINE_CHAINED_PARSER(chain_fast_float, parse_start<FastFloat>)

__attribute__((flatten)) size_t run_fast_float_on_floats(const typed_set *set, void *out) {
    return set->source->type.oid == PGINT_SQL_FLOAT4
               ? convert_floats(set->column, static_cast<float *>(out))
               : convert_floats(set->column, static_cast<double *>(out));
}

__attribute__((flatten)) size_t run_fast_float_on_list(const float_list *list, void *out) {
    return list->are_doubles ? convert_list(*list, static_cast<double *>(out))
                             : convert_list(*list, static_cast<float *>(out));
}

__attribute__((flatten)) table_totals fast_float_loop(const table *t, bool summing) {
    return t->types[0] == PGINT_I32 ? load_table<int32_t>(*t, summing)
                                    : load_table<int64_t>(*t, summing);
}
#endif
// clang-format on
