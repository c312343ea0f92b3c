/* Tests the state that the fast path carries between 64-byte stripes, at every position. */
#include "check.h"
#include "spies.h"
#include "transcript.h"

/* Random damage seldom lands on the one byte after a character that straddles two stripes. */
Test(reader, a_bad_byte_is_found_after_any_character_at_any_place) {
    static const char *const characters[] = {"a", "\xC3\xA9", "\xE2\x82\xAC", "\xF0\x9F\x98\x80"};
    static const char *const bad[] = {"\x80", "\xC3", "\xE2\x82", "\xED\xA0\x80", "\xFF"};
    const pgint_options options = {COLUMNS(PGINT_BYTES), .flags = PGINT_CHECK_UTF8};
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < COUNT_OF(characters) * COUNT_OF(bad); i++)
            for (int place = 0; place < 140; place++) {
                text input = {0};
                text_add(&input, "first\n%*s%s%s%*s\n", place, "",
                         characters[i % COUNT_OF(characters)], bad[i / COUNT_OF(characters)], 70,
                         "");
                transcript t = read_whole(&options, input.bytes, input.len);
                CHECK(t.outcome == PGINT_ERR_ENCODING, "%s: case %zu at %d", pgint_kernel(), i,
                      place);
                transcript_free(&t);
                free(input.bytes);
            }
}

/* The first row takes the plain path, which skips ordinary bytes a machine word at a time. */
Test(reader, the_plain_path_stops_for_each_event_at_any_place_in_a_word) {
    static const struct {
        const char *event;
        uint64_t flags, lines;
        pgint_status outcome;
    } cases[] = {
        {"\n", 0, 2, PGINT_END},
        {"\\\n", 0, 2, PGINT_END},
        {"\v\\\\.", 0, 1, PGINT_END},
        {"\\.", 0, 0, PGINT_ERR_FORMAT},
        {"\xC3\xA9\xA9", 0, 0, PGINT_ERR_ENCODING},
        {"\\\xA9", 0, 0, PGINT_ERR_ENCODING},
        {"\"\"\"\r\"", PGINT_CSV, 1, PGINT_END},
        {"\"\"\"", PGINT_CSV, 0, PGINT_ERR_FORMAT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (int place = 1; place < 20; place++) {
            const pgint_options options = {COLUMNS(PGINT_BYTES),
                                           .flags = PGINT_CHECK_UTF8 | cases[i].flags};
            text input = {0};
            text_add(&input, "%*s%s%*s\n", place, "", cases[i].event, 20, "");
            pgint_reader *reader;
            cr_assert(pgint_reader_new(&options, &reader, NULL, 0) == PGINT_OK, "no reader");
            transcript t = transcript_new();
            transcribe(&t, reader, &options, input.bytes, input.len, input.len, input.len);
            CHECK(t.outcome == cases[i].outcome &&
                      pgint_reader_position(reader).lines == cases[i].lines,
                  "case %zu at %d", i, place);
            transcript_free(&t);
            pgint_reader_free(reader);
            free(input.bytes);
        }
}

/* The index records only a limited number of quoted line ends per window. Exceed that limit. */
Test(reader, counts_any_number_of_line_ends_in_quotes) {
    const pgint_options options = {COLUMNS(PGINT_BYTES, PGINT_I16), .flags = PGINT_CSV};
    FOR_EACH_KERNEL (k)
        for (size_t each = 1; each < 6000; each += each / 2 + 1) {
            text input = {0};
            text_add(&input, "a,1\n");
            for (int row = 0; row < 9; row++) {
                text_add(&input, "\"");
                text_repeat(&input, BYTES("\n"), each);
                text_add(&input, "\",%s\n", row < 8 ? "2" : "x");
            }
            pgint_reader *reader;
            cr_assert(pgint_reader_new(&options, &reader, NULL, 0) == PGINT_OK, "no reader");
            transcript t = transcript_new();
            transcribe(&t, reader, &options, input.bytes, input.len, input.len, input.len);
            const pgint_row *bad = &pgint_reader_error(reader)->row;
            CHECK(bad->line == 2 + 8 * (each + 1) && bad->copy_line == 1 + 9 * (each + 1),
                  "%s, %zu each: line %" PRIu64, pgint_kernel(), each, bad->line);
            transcript_free(&t);
            pgint_reader_free(reader);
            free(input.bytes);
        }
}

/* The fast path and pgint_utf8_len validate UTF-8 with separate code, and must agree. */
Test(reader, takes_the_well_formed_characters_and_no_others) {
    static const uint8_t seconds[] = {0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC2, 0xE0};
    const pgint_options options = {COLUMNS(PGINT_SKIP), .flags = PGINT_CHECK_UTF8};
    FOR_EACH_KERNEL (k)
        for (unsigned first = 0x80; first <= 0xFF; first++)
            for (size_t i = 0; i < 3 * COUNT_OF(seconds); i++)
                for (int place = 60; place < 65; place++) {
                    char input[128];
                    const size_t len = (size_t)snprintf(
                        input, sizeof input, "\n%*s%c%c%.*s    \n", place, "", (char)first,
                        (char)seconds[i / 3], (int)(i % 3), "\x80\xBF");
                    reset_spies();
                    transcript t = read_whole(&options, input, len);
                    CHECK(pgint_utf8_len(input, len) == len
                              ? t.outcome == PGINT_END && spied.scanned_bytes == 1
                              : t.outcome == PGINT_ERR_ENCODING,
                          "%s: %x, case %zu at %d", pgint_kernel(), first, i, place);
                    transcript_free(&t);
                }
}
