#include "encoding.h"

#include "console.h"

#include <ctype.h>
#include <errno.h>

/* A stand-in is this byte, which no UTF-8 holds, and then the two halves of the original. */
enum { STAND_IN = 0xF8, STAND_IN_LEN = 3 };

/* The differences are those of glibc from PostgreSQL 18. test_encodings.py compares the two. */
static const struct {
    encoding encoding;
    const char *aliases; /* Beside its two names. */
} known[] = {
    {{"ISO-8859-1", "LATIN1", 1, false, NULL}, ""},
    {{"ISO-8859-2", "LATIN2", 1, false, NULL}, ""},
    {{"ISO-8859-3", "LATIN3", 1, false, NULL}, ""},
    {{"ISO-8859-4", "LATIN4", 1, false, NULL}, ""},
    {{"ISO-8859-9", "LATIN5", 1, false, NULL}, ""},
    {{"ISO-8859-10", "LATIN6", 1, false, NULL}, ""},
    {{"ISO-8859-13", "LATIN7", 1, false, NULL}, ""},
    {{"ISO-8859-14", "LATIN8", 1, false, NULL}, ""},
    {{"ISO-8859-15", "LATIN9", 1, false, NULL}, ""},
    {{"ISO-8859-16", "LATIN10", 1, false, NULL}, ""},
    {{"ISO-8859-5", "ISO_8859_5", 1, false, NULL}, ""},
    {{"ISO-8859-6", "ISO_8859_6", 1, false, NULL}, ""},
    {{"ISO-8859-7", "ISO_8859_7", 1, false, NULL}, ""},
    {{"ISO-8859-8", "ISO_8859_8", 1, false, NULL}, ""},
    {{"CP866", "WIN866", 1, false, NULL}, "windows866 alt"},
    {{"CP874", "WIN874", 1, false, NULL}, "windows874"},
    {{"CP1250", "WIN1250", 1, false, NULL}, "windows1250"},
    {{"CP1251", "WIN1251", 1, false, NULL}, "windows1251 win"},
    {{"CP1252", "WIN1252", 1, false, NULL}, "windows1252"},
    {{"CP1253", "WIN1253", 1, false, NULL}, "windows1253"},
    {{"CP1254", "WIN1254", 1, false, NULL}, "windows1254"},
    {{"CP1255", "WIN1255", 1, true, NULL}, "windows1255"},
    {{"CP1256", "WIN1256", 1, false, NULL}, "windows1256"},
    {{"CP1257", "WIN1257", 1, false, NULL}, "windows1257"},
    {{"CP1258", "WIN1258", 1, true, NULL}, "windows1258 abc tcvn tcvn5712 vscii"},
    {{"KOI8-R", "KOI8R", 1, false, NULL}, "koi8"},
    {{"KOI8-U", "KOI8U", 1, false, NULL}, ""},
    {{"CP932", "SJIS", 1, false, "it also takes the user-defined F040 to F9FC"},
     "shiftjis mskanji win932 windows932"},
    {{"SHIFT_JISX0213", "SHIFT_JIS_2004", 1, true, "it reads 815F and 81B0 as other characters"},
     ""},
    {{"EUC-JP-MS", "EUC_JP", 1, false,
      "it also takes the bytes 80 to 9F and user-defined characters"},
     ""},
    {{"EUC-JISX0213", "EUC_JIS_2004", 1, false, "it reads A1B1 and A1EF as other characters"}, ""},
    {{"EUC-KR", "EUC_KR", 1, false, "it also takes the bytes 80 to 9F"}, ""},
    {{"EUC-TW", "EUC_TW", 1, false, "it also takes A7A8, A7AF, A7B4 and the planes from 3 on"}, ""},
    {{"GB2312", "EUC_CN", 1, false, NULL}, ""},
    {{"GBK", "GBK", 1, false, "it also takes the byte 80"}, "cp936 win936 windows936"},
    {{"GB18030", "GB18030", 1, false, "it may follow another edition, for some 40 rare characters"},
     ""},
    {{"BIG5", "BIG5", 1, false,
      "it reads some signs, such as A145, and C6A1 to C7FC as other characters, and takes some more"},
     "cp950 win950 windows950"},
    {{"CP949", "UHC", 1, false, "it refuses A2E8 and user-defined characters"},
     "win949 windows949"},
    {{"JOHAB", "JOHAB", 1, true, "it takes thousands of syllables that PostgreSQL refuses"}, ""},
    /* A UTF8 server checks these, and converts nothing. */
    {{NULL, "UTF8", 1, false, NULL}, "unicode"},
    {{NULL, "SQL_ASCII", 1, false, NULL}, ""},
};

static const encoding utf8 = {.postgres_name = "UTF8", .unit = 1};
static const encoding utf16le = {.name = "UTF-16LE", .unit = 2},
                      utf16be = {.name = "UTF-16BE", .unit = 2};
static const encoding utf32le = {.name = "UTF-32LE", .unit = 4},
                      utf32be = {.name = "UTF-32BE", .unit = 4};

/* ---- Which encoding ---- */

/* Heeds neither case nor punctuation. */
static bool is_among(const char *name, const char *list) {
    for (const char *at = name;; at++, list++) {
        while (*at && !isalnum((uint8_t)*at))
            at++;
        list += strspn(list, "-_");
        if (!*at && (!*list || *list == ' '))
            return true;
        if (to_lower(*at) != to_lower(*list)) {
            list = strchr(list, ' ');
            return list && is_among(name, list + 1);
        }
    }
}

encoding encoding_detected(span head) {
    if (head.len >= 4 && memcmp(head.bytes, "\xFF\xFE\0\0", 4) == 0)
        return utf32le;
    if (head.len >= 4 && memcmp(head.bytes, "\0\0\xFE\xFF", 4) == 0)
        return utf32be;
    if (starts_with(head, "\xFF\xFE"))
        return utf16le;
    if (starts_with(head, "\xFE\xFF"))
        return utf16be;

    /* Without a BOM: the high bytes of ASCII characters are zero. */
    const size_t units = min_size(head.len / 2, 512);
    size_t zeros[2] = {0};
    for (size_t i = 0; i < 2 * units; i++)
        zeros[i % 2] += head.bytes[i] == '\0';
    if (max_size(zeros[0], zeros[1]) <= max_size(units / 2, 1) ||
        min_size(zeros[0], zeros[1]) > units / 16)
        return utf8;
    return zeros[1] > zeros[0] ? utf16le : utf16be;
}

encoding encoding_named(const char *name, span head) {
    const encoding detected = encoding_detected(head);
    if (is_among(name, "UTF-16"))
        return detected.unit == 2 ? detected : utf16le;
    if (is_among(name, "UTF-32"))
        return detected.unit == 4 ? detected : utf32le;
    const encoding wide[] = {utf16le, utf16be, utf32le, utf32be};
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        if (is_among(name, wide[i].name))
            return wide[i];
    /* To iconv, an empty name is the locale's encoding, and //IGNORE drops bytes. */
    if (is_among(name, "") || strchr(name, '/'))
        fail(EXIT_USAGE, "--encoding: \"%s\" is not the name of an encoding", name);
    if (is_among(name, "MULE_INTERNAL"))
        fail(EXIT_USAGE, "--encoding: not even PostgreSQL converts MULE_INTERNAL to UTF8");
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        const encoding *e = &known[i].encoding;
        if (is_among(name, e->postgres_name) || (e->name && is_among(name, e->name)) ||
            is_among(name, known[i].aliases))
            return *e;
    }
    return (encoding){.name = name, .unit = 1};
}

/* ---- Converting ---- */

static iconv_t open_converter(const encoding *e, const char *to, const char *from) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        fail(EXIT_USAGE, "this system cannot convert the encoding \"%s\": see iconv -l", e->name);
    return converter;
}

iconv_t decoder_open(const encoding *e) {
    return open_converter(e, "UTF-8", e->name);
}

/* Advances `from` as far as it can. Returns 0, or EILSEQ or EINVAL for what stopped it. */
static int convert(iconv_t converter, span *from, text *to) {
    int error;
    do {
        char *in = (char *)from->bytes;
        size_t room = 2 * from->len + 16;
        char *out = text_reserve(to, room);
        error = iconv(converter, &in, &from->len, &out, &room) == (size_t)-1 ? errno : 0;
        from->bytes = in;
        to->len = (size_t)(out - to->bytes);
    } while (error == E2BIG);
    return error;
}

/* Some converters hold a character back, in case an accent follows. */
static void flush(iconv_t converter, text *to) {
    size_t room = 16;
    char *out = text_reserve(to, room);
    iconv(converter, NULL, NULL, &out, &room);
    to->len = (size_t)(out - to->bytes);
}

/* As convert, but it copies ASCII and shows iconv one character at a time. */
static int convert_singly(iconv_t converter, span *from, text *to) {
    while (from->len) {
        size_t len = 0;
        while (len < from->len && (uint8_t)from->bytes[len] < 0x80)
            len++;
        text_add(to, from->bytes, len);
        *from = span_after(*from, len);
        int error = from->len ? EINVAL : 0;
        for (len = 1; error == EINVAL && len <= from->len; len++)
            error = convert(converter, &(span){from->bytes, len}, to);
        if (error)
            return error;
        flush(converter, to);
        *from = span_after(*from, len - 1);
    }
    return 0;
}

size_t decode(const encoding *e, iconv_t decoder, span raw, bool last, text *to) {
    span rest = raw;
    for (int error; (error = (e->converts_singly ? convert_singly : convert)(decoder, &rest, to)) &&
                    (last || error != EINVAL);) {
        flush(decoder, to);
        for (size_t i = 0; i < e->unit && rest.len; i++, rest = span_after(rest, 1)) {
            const uint8_t byte = (uint8_t)rest.bytes[0];
            const uint8_t stand_in[] = {STAND_IN, (uint8_t)(0x80 + byte / 16),
                                        (uint8_t)(0x80 + byte % 16)};
            text_add(to, stand_in, STAND_IN_LEN);
        }
    }
    if (last)
        flush(decoder, to);
    return raw.len - rest.len;
}

static int byte_stood_in_for(span s) {
    if (s.len < STAND_IN_LEN || (uint8_t)s.bytes[0] != STAND_IN)
        return -1;
    return (s.bytes[1] & 0xF) << 4 | (s.bytes[2] & 0xF);
}

int first_undecoded_byte(span s) {
    const char *found = memchr(s.bytes, STAND_IN, s.len);
    return found ? byte_stood_in_for(span_after(s, (size_t)(found - s.bytes))) : -1;
}

size_t original_len(span original, span converted) {
    size_t len = 0;
    for (size_t ends = span_count(converted, '\n') + span_count(converted, '\r');
         ends && len < original.len; len++)
        ends -= is_line_end(original.bytes[len]);
    return len;
}

void encode(const encoding *e, span decoded, text *to) {
    iconv_t encoder = open_converter(e, e->name, "UTF-8");
    while (convert(encoder, &decoded, to)) {
        const int original = byte_stood_in_for(decoded);
        if (original < 0)
            fail(EXIT_IO, "cannot convert a rejected row back to %s", e->name);
        flush(encoder, to);
        text_add(to, &(uint8_t){(uint8_t)original}, 1);
        decoded = span_after(decoded, STAND_IN_LEN);
    }
    flush(encoder, to);
    iconv_close(encoder);
}
