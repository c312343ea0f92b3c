/* Invalid options, other than those in the recorded cases. */
#include "check.h"
#include "transcript.h"

static void check_refused(const pgint_options *options, const char *sqlstate, const char *message) {
    pgint_reader *reader = (pgint_reader *)&reader;
    char why[128];
    const pgint_status status = pgint_reader_new(options, &reader, why, sizeof why);
    CHECK_TEXT(why, message);
    CHECK_TEXT(pgint_sqlstate(status), sqlstate);
    cr_assert(!reader && pgint_reader_new(options, &reader, NULL, 0) == status, "%s", message);
}

#define REFUSED(sqlstate, message, ...) \
    check_refused(&(pgint_options){__VA_ARGS__}, sqlstate, message)

Test(options, are_refused_as_copy_refuses_them) {
    REFUSED("0A000", "COPY delimiter must be a single one-byte character", COLUMNS(PGINT_I32),
            .delimiter = "");
    REFUSED("0A000", "COPY delimiter must be a single one-byte character", COLUMNS(PGINT_I32),
            .delimiter = "\xa7", .flags = PGINT_CHECK_UTF8);
    REFUSED("22023", "COPY default representation cannot use newline or carriage return",
            COLUMNS(PGINT_I32), .default_marker = "\r");
    REFUSED("22023", "COPY delimiter cannot be \"\\\"", COLUMNS(PGINT_I32), .delimiter = "\\");
    REFUSED("0A000", "COPY quote must be a single one-byte character", COLUMNS(PGINT_I32),
            .quote = "", .flags = PGINT_CSV);
    REFUSED("0A000", "COPY escape must be a single one-byte character", COLUMNS(PGINT_I32),
            .escape = "ab", .flags = PGINT_CSV);
    REFUSED("0A000", "COPY FORCE_NOT_NULL requires CSV mode",
            COLUMNS(PGINT_I32 | PGINT_FORCE_NOT_NULL));
    REFUSED("0A000", "COPY FORCE_NULL requires CSV mode",
            COLUMNS(PGINT_I32, PGINT_BYTES | PGINT_FORCE_NULL));
    REFUSED("22023", "COPY delimiter character must not appear in the NULL specification",
            COLUMNS(PGINT_I32), .delimiter = "N");
    REFUSED("0A000", "CSV quote character must not appear in the DEFAULT specification",
            COLUMNS(PGINT_I32), .default_marker = "\"", .flags = PGINT_CSV);
}

Test(options, misuse_of_the_struct_is_explained) {
    const char *unknown_type =
        "pgint_options.types has a type or flag that this version does not know";
    check_refused(NULL, "22023", "pgint_options.size must be sizeof(pgint_options)");
    REFUSED("22023", "pgint_options.size must be sizeof(pgint_options)", .size = 8);
    REFUSED("22023", "pgint_options needs the types of 1 to 1048576 columns",
            .size = sizeof(pgint_options));
    REFUSED("22023", unknown_type, COLUMNS(3));
    REFUSED("22023", unknown_type, COLUMNS(PGINT_I32 | 1 << 30));
    REFUSED("22023", "pgint_options has a field or flag that this version does not know",
            COLUMNS(PGINT_I32), .flags = UINT64_C(1) << 40);
    REFUSED("22023", "pgint_options.names has a null name", COLUMNS(PGINT_I32),
            .names = (const char *[]){NULL});
    REFUSED("22023", "PGINT_HEADER_MATCH needs pgint_options.names", COLUMNS(PGINT_I32),
            .flags = PGINT_HEADER_MATCH);
    REFUSED("22023", "pgint_options.max_row_bytes must be at most 1 GiB", COLUMNS(PGINT_I32),
            .max_row_bytes = (1 << 30) + 1);
}

Test(options, a_later_version_s_struct_is_taken_if_its_new_fields_are_zero) {
    struct {
        pgint_options known;
        uint64_t later;
    } options = {{COLUMNS(PGINT_I32)}, 0};
    options.known.size = sizeof options;
    transcript t = read_whole(&options.known, BYTES("7\n"));
    CHECK_TEXT(t.brief.bytes, "[7] \n");
    transcript_free(&t);
    options.later = 1;
    check_refused(&options.known, "22023",
                  "pgint_options has a field or flag that this version does not know");
}

Test(options, are_copied) {
    char name[] = "id", null[] = "NA";
    pgint_type types[] = {PGINT_I32, PGINT_I32};
    const pgint_options kept = {COLUMNS(PGINT_I32, PGINT_I32)};
    const pgint_options given = {sizeof given, 2, types, (const char *[]){"first", name},
                                 .null_marker = null};
    pgint_reader *reader;
    cr_assert(pgint_reader_new(&given, &reader, NULL, 0) == PGINT_OK, "refused");
    name[0] = null[0] = '?';
    types[0] = PGINT_SKIP;
    transcript t = transcript_new();
    transcribe(&t, reader, &kept, BYTES("1\tNA\n2\n"), 7, 7);
    cr_assert(strstr(t.detailed.bytes, "[1] NULL \nerror 22P04: missing data for column \"id\""),
              "%s", t.detailed.bytes);
    transcript_free(&t);
    pgint_reader_free(reader);
}
