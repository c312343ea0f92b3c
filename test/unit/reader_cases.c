/* The recorded COPY cases, on every kernel and with the input cut at every position. */
#include "check.h"
#include "recorded.h"
#include "transcript.h"

static void check_same(const char *name, const transcript *wanted, transcript found) {
    CHECK(strcmp(found.detailed.bytes, wanted->detailed.bytes) == 0,
          "%s, %s: found\n%s\nwanted\n%s", name, pgint_kernel(), found.detailed.bytes,
          wanted->detailed.bytes);
    transcript_free(&found);
}

Test(reader_cases, give_the_recorded_result_at_every_cut) {
    cr_assert(recorded_copy_count >= 130, "the table is cut short");
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < recorded_copy_count; i++) {
            const recorded_copy *c = &recorded_copies[i];
            transcript whole = read_whole(&c->options, c->input, c->len);
            CHECK(strcmp(whole.brief.bytes, c->expected) == 0, "%s, %s: found\n%s\nwanted\n%s",
                  c->name, pgint_kernel(), whole.brief.bytes, c->expected);
            check_same(c->name, &whole, read_in_pieces(&c->options, c->input, c->len, 1, 1));
            /* Trying every cut is quadratic, so for a long case each kernel tries every fourth. */
            const size_t step = c->len > 300 ? 4 : 1;
            for (size_t cut = k % step; cut < c->len; cut += step)
                check_same(c->name, &whole,
                           read_in_pieces(&c->options, c->input, c->len, cut, c->len));
            transcript_free(&whole);
        }
}

/*
 * Most cases are too short for the fast path, or end at their first row. So repeat each one and
 * read on past errors, which sends it through the fast path at many alignments. Reading a byte at a
 * time never uses the fast path, and gives the expected result.
 */
Test(reader_cases, read_alike_on_the_fast_and_the_plain_path) {
    for (size_t i = 0; i < recorded_copy_count; i++) {
        const recorded_copy *c = &recorded_copies[i];
        pgint_options options = c->options;
        options.flags |= PGINT_REJECT_MALFORMED | PGINT_KEEP_ROWS;
        options.reject_limit = 0;
        text input = {0};
        text_repeat(&input, c->input, c->len, c->len > 300 ? 1 : 70);

        transcript plain = read_in_pieces(&options, input.bytes, input.len, 1, 1);
        FOR_EACH_KERNEL (k) {
            options.batch_bytes = 0;
            check_same(c->name, &plain, read_whole(&options, input.bytes, input.len));
            check_same(c->name, &plain, read_in_pieces(&options, input.bytes, input.len, 50, 97));
            options.batch_bytes = k % 2 ? 1 : 1000;
            check_same(c->name, &plain, read_whole(&options, input.bytes, input.len));
        }
        transcript_free(&plain);
        free(input.bytes);
    }
}
