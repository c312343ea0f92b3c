#include "encoding.h"

#include "console.h"

#include <ctype.h>
#include <errno.h>

/* A stand-in is this byte, which no UTF-8 holds, and then the two halves of the original. */
enum { STAND_IN = 0xF8, STAND_IN_LEN = 3 };

static const struct {
    const char *postgres_name;
    const char *name;
    const char *alias;
} known[] = {
    {"LATIN1", "ISO-8859-1", ""},
    {"LATIN2", "ISO-8859-2", ""},
    {"LATIN3", "ISO-8859-3", ""},
    {"LATIN4", "ISO-8859-4", ""},
    {"LATIN5", "ISO-8859-9", ""},
    {"LATIN6", "ISO-8859-10", ""},
    {"LATIN7", "ISO-8859-13", ""},
    {"LATIN8", "ISO-8859-14", ""},
    {"LATIN9", "ISO-8859-15", ""},
    {"LATIN10", "ISO-8859-16", ""},
    {"ISO_8859_5", "ISO-8859-5", ""},
    {"ISO_8859_6", "ISO-8859-6", ""},
    {"ISO_8859_7", "ISO-8859-7", ""},
    {"ISO_8859_8", "ISO-8859-8", ""},
    {"WIN866", "CP866", "windows866"},
    {"WIN874", "CP874", "windows874"},
    {"WIN1250", "CP1250", "windows1250"},
    {"WIN1251", "CP1251", "windows1251"},
    {"WIN1252", "CP1252", "windows1252"},
    {"WIN1253", "CP1253", "windows1253"},
    {"WIN1254", "CP1254", "windows1254"},
    {"WIN1255", "CP1255", "windows1255"},
    {"WIN1256", "CP1256", "windows1256"},
    {"WIN1257", "CP1257", "windows1257"},
    {"WIN1258", "CP1258", "windows1258"},
    {"KOI8R", "KOI8-R", ""},
    {"KOI8U", "KOI8-U", ""},
    {"SJIS", "CP932", "shiftjis"},
    {"EUC_JP", "EUC-JP", ""},
    {"EUC_KR", "EUC-KR", ""},
    {"EUC_TW", "EUC-TW", ""},
    {"EUC_CN", "GB2312", ""},
    {"GBK", "GBK", "cp936"},
    {"GB18030", "GB18030", ""},
    {"BIG5", "BIG5", "cp950"},
    {"UHC", "CP949", ""},
};

static const encoding utf8 = {NULL, "UTF8", 1};
static const encoding utf16le = {"UTF-16LE", NULL, 2}, utf16be = {"UTF-16BE", NULL, 2};
static const encoding utf32le = {"UTF-32LE", NULL, 4}, utf32be = {"UTF-32BE", NULL, 4};

/* ---- Which encoding ---- */

/* Heeds neither case nor punctuation. */
static bool same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "-_ ");
        b += strspn(b, "-_ ");
        if (tolower((uint8_t)*a) != tolower((uint8_t)*b))
            return false;
        if (!*a)
            return true;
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
    if (same_name(name, "UTF-8"))
        return utf8;
    if (same_name(name, "UTF-16"))
        return detected.unit == 2 ? detected : utf16le;
    if (same_name(name, "UTF-32"))
        return detected.unit == 4 ? detected : utf32le;
    const encoding wide[] = {utf16le, utf16be, utf32le, utf32be};
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        if (same_name(name, wide[i].name))
            return wide[i];
    /* To iconv, an empty name is the locale's encoding, and //IGNORE drops bytes. */
    if (!name[strspn(name, "-_ ")] || strchr(name, '/'))
        fail(EXIT_USAGE, "--encoding: \"%s\" is not the name of an encoding", name);
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (same_name(name, known[i].postgres_name) || same_name(name, known[i].name) ||
            same_name(name, known[i].alias))
            return (encoding){known[i].name, known[i].postgres_name, 1};
    return (encoding){name, NULL, 1};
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

size_t decode(const encoding *e, iconv_t decoder, span raw, bool last, text *to) {
    span rest = raw;
    for (int error; (error = convert(decoder, &rest, to)) && (last || error != EINVAL);) {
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
