// Adapters for the C++ rivals. Those that live in headers are inlined, as their users have them.
#include <charconv>

#ifdef HAVE_FAST_FLOAT
#include <fast_float/fast_float.h>
#endif
#ifdef HAVE_ABSEIL
#include <absl/strings/numbers.h>
#endif

#include "value_set.h"

namespace {

template <typename Rival>
__attribute__((always_inline)) inline bool parse(const char *s, size_t len, size_t /*room*/, void *out,
                                                 pgint_type type) {
    if (type == PGINT_I16)
        return Rival::parse(s, s + len, *static_cast<int16_t *>(out));
    if (type == PGINT_I32)
        return Rival::parse(s, s + len, *static_cast<int32_t *>(out));
    return Rival::parse(s, s + len, *static_cast<int64_t *>(out));
}

struct Standard {
    template <typename Integer> static bool parse(const char *s, const char *end, Integer &value) {
        const auto result = std::from_chars(s, end, value);
        return result.ec == std::errc() && result.ptr == end;
    }
};

#ifdef HAVE_FAST_FLOAT
struct FastFloat {
    template <typename Integer> static bool parse(const char *s, const char *end, Integer &value) {
        const auto result = fast_float::from_chars(s, end, value);
        return result.ec == std::errc() && result.ptr == end;
    }
};
#endif

#ifdef HAVE_ABSEIL
struct Abseil {
    template <typename Integer> static bool parse(const char *s, const char *end, Integer &value) {
        return absl::SimpleAtoi(absl::string_view(s, static_cast<size_t>(end - s)), &value);
    }
};
#endif

} // namespace

__attribute__((flatten)) DEFINE_SET_PARSER(run_from_chars, terminated, parse<Standard>)
#ifdef HAVE_FAST_FLOAT
__attribute__((flatten)) DEFINE_SET_PARSER(run_fast_float, terminated, parse<FastFloat>)
#endif
#ifdef HAVE_ABSEIL
DEFINE_SET_PARSER(run_abseil, terminated, parse<Abseil>)
#endif
