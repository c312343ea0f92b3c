#include "check.h"
#include "recorded.h"
#include "spies.h"

Test(value, gives_every_recorded_answer_at_every_alignment) {
    cr_assert(recorded_integer_count >= 2500, "the table is cut short");
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < recorded_integer_count; i++) {
            const recorded_integer *r = &recorded_integers[i];
            char *room = malloc(r->len + 64);
            for (size_t shift = 0; shift < 16; shift++) {
                memset(room, '7', r->len + 64); /* Digits all round, to tempt a kernel. */
                char *s = memcpy(room + 16 + shift, r->text, r->len);
                FOR_EACH_TYPE (type) {
                    const recorded_answer a = r->answers[type / 4];
                    s[r->len] = '7';
                    check_parsed(parse_as(type, s, r->len), a.status, a.value, "parse", type, s,
                                 r->len);
                    s[r->len] = '\0';
                    check_parsed(strtoint_as(type, s), a.status, a.value, "strtoint", type, s,
                                 r->len);
                }
            }
            free(room);
        }
}

Test(value, any_other_byte_among_digits_is_a_syntax_error) {
    FOR_EACH_KERNEL (k)
        FOR_EACH_TYPE (type)
            for (size_t len = 1; len <= (type == PGINT_I16   ? 5U
                                         : type == PGINT_I32 ? 10U
                                                             : 19U);
                 len++)
                for (size_t at = 0; at < len; at++)
                    for (int byte = 0; byte < 256; byte++) {
                        const bool at_edge = at == 0 || at + 1 == len;
                        if (byte &&
                            strchr(at_edge ? "0123456789+- \t\n\v\f\r" : "0123456789_", byte))
                            continue;
                        char s[24] = {0};
                        memset(s, '1', len);
                        s[at] = (char)byte;
                        check_parsed(parse_as(type, s, len), PGINT_ERR_SYNTAX, 0, "parse", type, s,
                                     len);
                        if (byte)
                            check_parsed(strtoint_as(type, s), PGINT_ERR_SYNTAX, 0, "strtoint",
                                         type, s, len);
                    }
}

Test(value, nothing_at_a_null_pointer_is_a_syntax_error) {
    FOR_EACH_TYPE (type) {
        check_parsed(parse_as(type, NULL, 0), PGINT_ERR_SYNTAX, 0, "parse", type, "", 0);
        check_parsed(scan_as(type, NULL, 0), PGINT_ERR_SYNTAX, 0, "scan", type, "", 0);
        cr_assert(scan_as(type, NULL, 0).used == 0, "scan used something");
    }
}

Test(value, errors_and_messages_allocate_nothing) {
    char message[64];
    reset_spies();
    for (size_t i = 0; i < recorded_integer_count; i++) {
        const recorded_integer *r = &recorded_integers[i];
        pgint_value_message(message, sizeof message, parse_as(PGINT_I32, r->text, r->len).status,
                            PGINT_I32, r->text, r->len);
    }
    const size_t allocations = spied.allocations;
    cr_assert(allocations == 0, "%zu allocations", allocations);
}

Test(message, has_postgresql_wording) {
    static const struct {
        pgint_status status;
        pgint_type type;
        const char *wanted;
    } cases[] = {
        {PGINT_ERR_SYNTAX, PGINT_I16, "invalid input syntax for type smallint: \" 9\"x \""},
        {PGINT_ERR_SYNTAX, PGINT_I32, "invalid input syntax for type integer: \" 9\"x \""},
        {PGINT_ERR_RANGE, PGINT_I64, "value \" 9\"x \" is out of range for type bigint"},
        {PGINT_OK, PGINT_I32, ""},
        {PGINT_ERR_USAGE, PGINT_I32, ""},
        {PGINT_ERR_SYNTAX, PGINT_BYTES, ""},
        {PGINT_ERR_RANGE, 16, ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char found[80] = "garbage";
        const size_t len = pgint_value_message(found, sizeof found, cases[i].status, cases[i].type,
                                               " 9\"x more", 5);
        CHECK_TEXT(found, cases[i].wanted);
        cr_assert(len == strlen(cases[i].wanted), "counted %zu", len);
    }
}

Test(message, truncates_and_counts_like_snprintf) {
    const char *whole = "value \"70000\" is out of range for type smallint";
    for (size_t cap = 0; cap < 60; cap++) {
        char found[64], wanted[64];
        memset(found, '#', sizeof found);
        memset(wanted, '#', sizeof wanted);
        const size_t len =
            pgint_value_message(cap ? found : NULL, cap, PGINT_ERR_RANGE, PGINT_I16, "70000", 5);
        cr_assert((int)len == snprintf(wanted, cap, "%s", whole), "counted %zu", len);
        cr_assert(memcmp(found, wanted, sizeof found) == 0, "differs at capacity %zu", cap);
    }
}

Test(message, quotes_a_nul_and_an_empty_input) {
    static const char wanted[] = "invalid input syntax for type bigint: \"1\0002\"";
    char found[64];
    const size_t len =
        pgint_value_message(found, sizeof found, PGINT_ERR_SYNTAX, PGINT_I64, BYTES("1\0002"));
    cr_assert(len + 1 == sizeof wanted && memcmp(found, wanted, sizeof wanted) == 0, "found %s",
              found);
    pgint_value_message(found, sizeof found, PGINT_ERR_SYNTAX, PGINT_I64, NULL, 0);
    CHECK_TEXT(found, "invalid input syntax for type bigint: \"\"");
}

Test(base, every_status_has_its_sqlstate) {
    static const char *const wanted[] = {"00000", "00000", "00000", "22P02", "22003", "22P04",
                                         "22021", "54000", "53200", "22023", "0A000", "XX000"};
    for (size_t status = 0; status < COUNT_OF(wanted); status++)
        CHECK_TEXT(pgint_sqlstate((pgint_status)status), wanted[status]);
    static const char *const typed[] = {"00000", "00000", "22007", "22008", "22009", "22001"};
    for (size_t i = 0; i < COUNT_OF(typed); i++)
        CHECK_TEXT(pgint_sqlstate((pgint_status)(PGINT_UNDECIDED + i)), typed[i]);
    CHECK_TEXT(pgint_sqlstate(PGINT_ERR_DATA), "22000");
}

Test(base, the_library_is_of_the_header_s_version) {
    cr_assert(pgint_version() == PGINT_VERSION, "version %d", pgint_version());
}
