// Compares pgint_from_chars_* with std::from_chars, on every kernel.
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <pgint.h>

extern "C" bool use_kernel(size_t index);

namespace {

template <typename Integer>
void compare(pgint_status (*ours)(const char *, size_t, Integer *, size_t *),
             const std::string &text) {
    Integer expected = 0, got = 85;
    size_t used = SIZE_MAX;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), expected);
    const pgint_status status = result.ec == std::errc()                   ? PGINT_OK
                                : result.ec == std::errc::invalid_argument ? PGINT_ERR_SYNTAX
                                                                           : PGINT_ERR_RANGE;
    if (ours(text.data(), text.size(), &got, &used) != status || got != expected ||
        text.data() + used != result.ptr) {
        (void)std::fprintf(stderr, "%s differs in %zu bytes on \"%s\"\n", pgint_kernel(),
                           sizeof got, text.c_str());
        std::exit(EXIT_FAILURE);
    }
}

void compare_every_type(const std::string &text) {
    compare(pgint_from_chars_i8, text);
    compare(pgint_from_chars_i16, text);
    compare(pgint_from_chars_i32, text);
    compare(pgint_from_chars_i64, text);
    compare(pgint_from_chars_u8, text);
    compare(pgint_from_chars_u16, text);
    compare(pgint_from_chars_u32, text);
    compare(pgint_from_chars_u64, text);
}

__extension__ using wide = unsigned __int128;

void compare_spellings(wide magnitude) {
    std::string digits;
    do
        digits.insert(digits.begin(), static_cast<char>('0' + magnitude % 10));
    while (magnitude /= 10);
    for (const char *start : {"", "-", "+", " ", "--", "0", "-000", "0x", "000000000000000000000"})
        for (const char *end : {"", ",", "_1", "x1", ".5", ":", "/"})
            for (const size_t room : {0U, 40U})
                compare_every_type(start + digits + end + std::string(room, *end ? '7' : ' '));
}

} // namespace

int main() {
    for (size_t kernel = 0; use_kernel(kernel); kernel++) {
        for (const char *text : {"", "-", "+", "-,", "x"})
            for (const size_t room : {0U, 40U})
                compare_every_type(text + std::string(room, ' '));
        for (wide nudge = 0; nudge < 5; nudge++) {
            for (wide power = 10; power >> 80 == 0; power *= 10)
                compare_spellings(power + nudge - 2);
            // Each type's limit, and what would wrap round to it, to zero, or to twenty digits.
            for (const unsigned bits : {7U, 15U, 31U, 63U})
                for (wide times = 1; times <= 12; times++) {
                    compare_spellings((times << bits) + nudge - 2);
                    compare_spellings((times << bits) + 10000000000000000000U + nudge - 2);
                }
        }
        for (wide small = 0; small < 300; small++)
            compare_spellings(small);
    }
}
