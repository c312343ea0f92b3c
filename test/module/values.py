"""Sample fields for each type that pgint converts: usual, unusual and invalid spellings."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random


@dataclass(frozen=True)
class Kind:
    usual: Callable[[Random], str]  # pgint must convert these itself.
    odd: list[str]  # Unusual spellings that the server accepts.
    bad: list[str]


def _digits(rng: Random, most: int) -> str:
    alphabet = rng.choice(["0123456789", "0123456789", "0009", "9", "045"])
    return "".join(rng.choices(alphabet, k=rng.randint(1, most)))


def _decimal(whole: int, places: int) -> Callable[[Random], str]:
    def draw(rng: Random) -> str:
        fraction = rng.choice(["", "." + _digits(rng, places), "." + _digits(rng, places)])
        return rng.choice(["", "", "-"]) + (_digits(rng, whole) if whole else "0") + fraction

    return draw


def _float(max_exponent: int) -> Callable[[Random], str]:
    def draw(rng: Random) -> str:
        exponent = rng.randint(-max_exponent, max_exponent)
        return rng.choice([_decimal(6, 4)(rng), repr(rng.random() * 10.0**exponent)])

    return draw


def _moment(rng: Random) -> datetime:
    start, years = rng.choice([(1, 9998), (1890, 160), (1999, 2), (2026, 1)])
    return datetime(start, 1, 2) + timedelta(seconds=rng.randrange(years * 365 * 86400))


def _fraction(rng: Random) -> str:
    return rng.choice(["", "." + _digits(rng, 6)])


def _timestamp(rng: Random) -> str:
    if rng.random() < 0.3:
        return f"{_styled_date(rng)} {_styled_time(rng)}"
    offset = rng.choice(["", "", "Z", "+00", "-08", "+05:30"])
    return _moment(rng).isoformat(rng.choice(" T")) + _fraction(rng) + offset


def _styled_date(rng: Random) -> str:
    """In a spelling that is valid whether the day or the month comes first."""
    day = _moment(rng).replace(day=rng.randint(1, 12), year=rng.randint(1970, 2060))
    forms = ["%d/%m/%Y", "%d.%m.%Y", "%m-%d-%y", "%d %b %Y", "%d-%b-%Y", "%a %B %d, %Y"]
    return day.strftime(rng.choice(forms))


def _styled_time(rng: Random) -> str:
    return _moment(rng).strftime(rng.choice(["%H:%M", "%I:%M:%S %p", "%H:%M:%S UTC", "%H:%M GMT"]))


def _sometimes(
    rare: Callable[[Random], str], usual: Callable[[Random], str]
) -> Callable[[Random], str]:
    return lambda rng: (rare if rng.random() < 0.3 else usual)(rng)


def _listed(
    brackets: str, element: Callable[[Random], str], sizes: list[int]
) -> Callable[[Random], str]:
    def draw(rng: Random) -> str:
        elements = [element(rng) for _ in range(rng.choice(sizes))]
        return brackets[0] + rng.choice([",", ",", ", "]).join(elements) + brackets[1]

    return draw


def _array(element: Kind) -> Kind:
    # A value of under 127 bytes gets a short header, and 33 NULL bits need a second word.
    sizes = [0, 1, 2, 3, 5, 8, 9, 13, 14, 26, 27, 33, 65]
    plain = _listed("{}", element.usual, sizes)
    with_nulls = _listed("{}", _sometimes(lambda rng: "NULL", element.usual), sizes)
    odd = ["{{1,2},{3,4}}", "[0:1]={1,2}", '{"1", 2}', " { } ", "{null}", "{{1}}"]
    bad = ["", "{1,}", "{1,,2}", "{1", "{1}x", "[1,2]", "{1,{2}}", '{"NULL"}', "{1 2}"]
    return Kind(
        _sometimes(with_nulls, plain),
        odd + [f"{{1,{value}}}" for value in element.odd],
        bad + [f"{{1,{value}}}" for value in element.bad],
    )


def _vector(sizes: list[int], *bad: str) -> Kind:
    odd = [" [1, +2 , 0x3] ", "[1e-50,-0,1e-40]"]
    refused = [
        "",
        "[]",
        "{1,2,3}",
        "[1,2,NULL]",
        "[1,2,NaN]",
        "[1,2,inf]",
        "[1,2,1e39]",
        "[1,2,3,]",
    ]
    return Kind(_listed("[]", _float(30), sizes), odd, [*refused, *bad])


def _text(most: int) -> Callable[[Random], str]:
    def draw(rng: Random) -> str:
        alphabet = rng.choice([["a", "b", " "], ["a", "é", "王", "😀", " ", "\\t", "\\\\"]])
        return "".join(rng.choices(alphabet, k=rng.randint(0, most)))

    return draw


def _uuid(rng: Random) -> str:
    h = rng.randbytes(16).hex()
    return rng.choice([str.lower, str.upper])(f"{h[:8]}-{h[8:12]}-{h[12:16]}-{h[16:20]}-{h[20:]}")


def _integer(bits: int) -> Kind:
    limit = 1 << bits - 1
    odd = [" 1 ", "0x1F", "1_0", "+5", str(-limit)]
    return Kind(lambda rng: str(rng.randrange(-limit, limit)), odd, ["", "1.0", str(limit)])


def _numeric(whole: int, places: int, *bad: str) -> Kind:
    odd = ["NaN", "-0", "-0.000", " 0 ", "1e-9", ".001", "0.", "0x0", "0." + "0" * 70 + "1"]
    return Kind(_decimal(whole, places), odd, ["", "1..2", "1e", "-", *bad])


def _limited(length: int) -> Kind:
    too_long = ["x" * (length + 1), "é" * (length + 1), " " * length + "x"]
    return Kind(_text(length), ["x" * length + "  ", "é" * length + " "], too_long)


_HUGE = ["9" * 38, "-" + "9" * 38, "1" + "0" * 38, "-18446744073709551616", "1e300", "-Infinity"]
_FLOATS = ["NaN", "-inf", "-0", " 1 ", "1e-40", "0x10", ".5", "1." + "3" * 60]
_DATES = ["epoch", "infinity", "01/02/03", "2026-1-2", "20260102", "0044-03-15 BC", "12026-01-01"]
_DATES += ["-infinity", "4714-11-24 BC", "294246-12-31", "2026.002", "J2461042"]
_STAMPS = [*_DATES, "2026-01-02", "2026-01-02 03:04", "2026-12-31 24:00:00", "2016-12-31 23:59:60"]
_STAMPS += ["2026-01-02 03:04:05 Asia/Tokyo", "2026-01-02 03:04:05 PST"]
_STAMPS += ["2026-01-02 03:04:05.9999995", "9999-12-31 23:59:59.999999", "0001-01-01 00:00:00+15"]
_NO_DATES = ["", "x", "2026-02-29", "0000-01-01", "2026-01-02 25:00:00", "2026-01-02 03:04:05+16"]
_NO_DATES += ["13/13/2026", "30 Feb 2026", "01/02/2026 13:00 PM"]
_TIME = Kind(
    _sometimes(_styled_time, lambda rng: str(_moment(rng).time()) + _fraction(rng)),
    ["24:00:00", "allballs", "1:02 pm", "03:04", "03:04:05+02", "23:59:59.9999999"],
    ["", "24:00:01", "12:60:00"],
)

KINDS = {
    "int2": _integer(16),
    "int4": _integer(32),
    "int8": _integer(64),
    "numeric": Kind(_decimal(19, 19), _numeric(0, 1).odd + _HUGE, ["", "1e999999", "1 2"]),
    "numeric(15,2)": _numeric(12, 4, "9999999999999.995", "Infinity"),
    "numeric(5,0)": _numeric(4, 2, "99999.5"),
    "numeric(9,3)": _numeric(5, 5, "1000000"),
    "numeric(38,9)": _numeric(28, 10, "1e29"),
    "numeric(4,-3)": _numeric(6, 2, "9999500"),
    "numeric(30,29)": _numeric(0, 30, "10"),
    "float4": Kind(_float(30), _FLOATS, ["", "1e39", "1e-50", "1x"]),
    "float8": Kind(_float(300), [*_FLOATS, "4.9e-324"], ["", "1e309", "1e-400", "1x"]),
    "bool": Kind(lambda rng: rng.choice(["t", "f", "true"]), ["YES", " of ", "0"], ["", "o", "2"]),
    "uuid": Kind(_uuid, ["{" + "ab" * 16 + "}", "-".join(["abcd"] * 8)], ["", "ab" * 15 + "ag"]),
    "date": Kind(
        _sometimes(_styled_date, lambda rng: str(_moment(rng).date())), _STAMPS, _NO_DATES
    ),
    "time": _TIME,
    "time(2)": _TIME,
    **{
        f"{name}{precision}": Kind(_timestamp, _STAMPS, _NO_DATES)
        for name in ("timestamp", "timestamptz")
        for precision in ("", "(0)", "(3)")
    },
    "text": Kind(_text(12), ["x" * n for n in (15, 16, 31, 32, 63, 64, 126, 127, 1900)], []),
    "varchar": Kind(_text(150), [""], []),
    "bpchar": Kind(_text(40), ["a  "], []),
    **{f"{name}({n})": _limited(n) for name in ("varchar", "char") for n in (1, 14, 30, 125)},
}
KINDS |= {f"{name}[]": _array(KINDS[name]) for name in ("int2", "int4", "int8", "float4", "float8")}
KINDS["vector"] = _vector([1, 2, 30, 31, 70], "[" + "1," * 16000 + "1]")
KINDS["vector(3)"] = _vector([3], "[1,2]", "[1,2,3,4]")
