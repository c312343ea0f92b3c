#include "check.h"
#include "recorded.h"

/* Scans `s` with 0 to 40 bytes after it: from the whole buffer, up to enough for vector loads. */
static void check_scan(pgint_type type, const char *s, size_t len, char next, parsed wanted) {
    char *padded = malloc(len + 40);
    memset(padded, '5', len + 40);
    memcpy(padded, s, len);
    padded[len] = next;
    for (size_t extra = 0; extra <= 40; extra++) {
        const parsed found = scan_as(type, padded, len + extra);
        check_parsed(found, wanted.status, wanted.value, "scan", type, padded, len + extra);
        CHECK(found.used == wanted.used, "%s: \"%s\" used %zu", pgint_kernel(), s, found.used);
    }
    free(padded);
}

Test(scan, takes_the_longest_number) {
    static const struct {
        const char *text;
        parsed wanted;
    } cases[] = {
        {"7", {PGINT_OK, 7, 1}},
        {"12_", {PGINT_OK, 12, 2}},
        {"12_3", {PGINT_OK, 123, 4}},
        {"1__2", {PGINT_OK, 1, 1}},
        {"123_4", {PGINT_OK, 1234, 5}},
        {"1234_5", {PGINT_OK, 12345, 6}},
        {"0x", {PGINT_OK, 0, 1}},
        {"0x_", {PGINT_OK, 0, 1}},
        {"0xg", {PGINT_OK, 0, 1}},
        {"-0X_1fg", {PGINT_OK, -31, 6}},
        {"0b102", {PGINT_OK, 2, 4}},
        {"0B2", {PGINT_OK, 0, 1}},
        {"0o178", {PGINT_OK, 15, 4}},
        {"0O7", {PGINT_OK, 7, 3}},
        {"00x1", {PGINT_OK, 0, 2}},
        {"1x1", {PGINT_OK, 1, 1}},
        {"+5-", {PGINT_OK, 5, 2}},
        {"12.5", {PGINT_OK, 12, 2}},
        {"1e3", {PGINT_OK, 1, 1}},
        {"9:", {PGINT_OK, 9, 1}},
        {"-32768 ", {PGINT_OK, -32768, 6}},
        {"32768", {PGINT_ERR_RANGE, 0, 5}},
        {"32768x", {PGINT_ERR_RANGE, 0, 5}},
        {"-0x8001", {PGINT_ERR_RANGE, 0, 7}},
        {"99999999999999999999999999999999999_9_", {PGINT_ERR_RANGE, 0, 37}},
        {"000000000000000000000000000000000000001", {PGINT_OK, 1, 39}},
        {"", {PGINT_ERR_SYNTAX, 0, 0}},
        {" 1", {PGINT_ERR_SYNTAX, 0, 0}},
        {"-", {PGINT_ERR_SYNTAX, 0, 0}},
        {"--1", {PGINT_ERR_SYNTAX, 0, 0}},
        {"+_1", {PGINT_ERR_SYNTAX, 0, 0}},
        {"_1", {PGINT_ERR_SYNTAX, 0, 0}},
        {":1", {PGINT_ERR_SYNTAX, 0, 0}},
        {"\x11\x12", {PGINT_ERR_SYNTAX, 0, 0}},
    };
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            check_scan(PGINT_I16, cases[i].text, strlen(cases[i].text), ',', cases[i].wanted);
}

/* Without its surrounding spaces, a value that PostgreSQL accepts must scan as one number. */
Test(scan, agrees_with_every_recorded_value) {
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < recorded_integer_count; i++) {
            const recorded_integer *r = &recorded_integers[i];
            if (r->answers[2].status != PGINT_OK)
                continue;
            const char *number = r->text + strspn(r->text, " \t\n\v\f\r");
            const size_t len = strcspn(number, " \t\n\v\f\r");
            FOR_EACH_TYPE (type) {
                const recorded_answer a = r->answers[type / 4];
                check_scan(
                    type, number, len, "\t\n,|;" [i % 5], (parsed) { a.status, a.value, len });
            }
        }
}

Test(scan, stops_at_every_byte_that_is_no_part_of_a_decimal) {
    FOR_EACH_KERNEL (k)
        for (int byte = 0; byte < 256; byte++) {
            char s[40] = {0};
            int64_t value = 0;
            for (size_t len = 1; len <= 19 && byte != '_' && (byte < '0' || byte > '9'); len++) {
                s[len - 1] = '1';
                s[len] = (char)byte;
                value = value * 10 + 1;
                const parsed found = scan_as(PGINT_I64, s, sizeof s);
                check_parsed(found, PGINT_OK, value, "scan", PGINT_I64, s, len + 1);
                CHECK(found.used == len, "used %zu of %zu", found.used, len);
            }
        }
}
