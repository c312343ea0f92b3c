"""read_csv and read_copy."""

from collections.abc import Iterable, Iterator
from typing import Literal

from . import _native
from ._arguments import DateOrder, date_order_bit, goes_on_after_errors, thread_count
from ._columns import Schema, declare, infer, unique_names
from ._doubts import doubt_bare_rows, doubt_header, doubt_points, doubt_text
from ._errors import warn
from ._header import Head, read_head
from ._pieces import Options
from ._source import Input, open_source
from ._table import Rows, Start, Survey, Table

# In a column of text these may be values: NA is also Namibia.
_USUAL_NULL_WORDS = ("", "NA", "N/A", "n/a", "NULL", "null", "None", "#N/A", "<NA>", "\\N")
# COPY has no way to do without a quote or a NULL marker, but text does not hold these.
_NO_QUOTE, _NO_MARKER = "\x01", "\x02"


def read_csv(
    source: Input,
    schema: Schema | None = None,
    *,
    delimiter: str | None = None,
    quote: str | None = '"',
    null_values: str | Iterable[str] | None = None,
    header: bool | None = None,
    columns: Iterable[str] | None = None,
    skip_rows: int = 0,
    encoding: str = "utf-8",
    date_order: DateOrder | None = None,
    utc_offset: str | None = None,
    threads: int | None = None,
    on_error: Literal["raise", "skip"] = "raise",
) -> Table:
    """Opens a CSV file, infers the types that the schema leaves open, and returns its rows.

    source       A path, bytes or a file object. A path may end in .gz, .bz2 or .xz.
    schema       PostgreSQL's types for some columns or all, as in {"fare": "numeric(8,2)"}.
    delimiter    By default the comma, tab, semicolon or bar that fits the first rows.
    quote        None if quotes are plain text.
    null_values  More spellings of null than the empty field, for every column. By default NA,
                 NULL and the like are null, but only in columns that are not text.
    header       False if the first line is a row. A schema of all columns then names them.
    columns      The names of those to keep.
    skip_rows    The lines above the header.
    date_order   For dates like 01/02/2026 that fit more than one.
    utc_offset   For the timestamptz values that have none: "UTC", "+01".
    threads      By default one for each core.
    on_error     "skip" leaves out bad rows, and lists them in the result's bad_rows.
    """
    schema, threads = schema or {}, thread_count(threads)
    skips = goes_on_after_errors(on_error, "skip")
    if not isinstance(header, bool | None):
        raise TypeError("header must be True or False. To pass over lines, give skip_rows")
    if any(c is not None and len(c.encode()) != 1 for c in (delimiter, quote)):
        raise ValueError("delimiter and quote must each be one ASCII character")
    given_words = [null_values] if isinstance(null_values, str) else null_values
    null_words = _USUAL_NULL_WORDS if given_words is None else ("", *given_words)

    opened = open_source(source, encoding)
    head = read_head(opened, delimiter, quote, header, skip_rows)
    warn(doubt_header(head) if header is None else [])
    names = _names(head, list(schema) if header is False else [])
    # In a single column a blank line would be a null. As a forbidden DEFAULT, it is left out.
    is_single = len(names) == 1
    flags = _native.NULL_WORDS | (_native.NO_DEFAULT if is_single else 0)
    declared = Options(
        tuple(declare(names, schema, columns, flags)),
        _native.CSV | _native.STRICT_QUOTES | _native.REJECT_MALFORMED,
        head.delimiter,
        quote or _NO_QUOTE,
        _NO_MARKER if is_single else "",
        "" if is_single else None,
        null_words,
        date_order_bit(date_order),
        utc_offset,
    )
    keeps_words = given_words is None
    declared = _spare_text(declared, keeps_words)
    rows = Rows(opened, head.start, threads, skips)
    found = rows.survey(declared, is_whole=is_single)
    options, doubts = infer(declared, found.evidence)
    options = _drop_padding(_spare_text(options, keeps_words), head, found)

    tail = bytes(opened.read(max(opened.size - (1 << 16), 0), 1 << 16))
    doubts += _doubt_inferred_types(head, declared, options, found)
    doubts += doubt_bare_rows(head, tail)
    if is_single and found.blank_rows >= len(tail[len(tail.rstrip()) :].splitlines() or [0]):
        doubts.append("blank lines are left out, although in a single column they may be nulls")
    warn(doubts)
    return Table(rows, options, found.bad_rows)


def read_copy(
    source: Input,
    schema: Schema,
    *,
    delimiter: str = "\t",
    null: str = "\\N",
    header: bool = False,
    columns: Iterable[str] | None = None,
    encoding: str = "utf-8",
    date_order: DateOrder | None = None,
    utc_offset: str | None = None,
    threads: int | None = None,
    on_error: Literal["raise", "skip"] = "raise",
) -> Table:
    """Reads PostgreSQL's COPY text format, exactly as COPY FROM does.

    The schema has every column, in the file's order. A type of None is inferred. delimiter, null
    and header are COPY's options, and the rest are as for read_csv.
    """
    threads, skips = thread_count(threads), goes_on_after_errors(on_error, "skip")
    declared = Options(
        tuple(declare(list(schema), schema, columns, 0)),
        _native.REJECT_MALFORMED | (_native.HEADER if header else 0),
        delimiter,
        null_marker=null,
        date_order=date_order_bit(date_order),
        utc_offset=utc_offset,
    )
    opened = open_source(source, encoding)
    rows = Rows(opened, Start(0, 0), threads, skips)
    found = rows.survey(declared, is_whole=False)
    options, doubts = infer(declared, found.evidence)
    warn(doubts)
    return Table(rows, options, found.bad_rows)


def _names(head: Head, offered: list[str]) -> list[str]:
    """Without a header, a schema gives the names if it has one for each column."""
    names = unique_names(head.names)
    is_padded = not any(row.fields[-1] for row in head.rows)
    if len(offered) not in (len(names), len(names) - is_padded) or set(offered) <= set(names):
        return names
    return unique_names(offered + [""] * (len(names) - len(offered)))


def _is_text(type_name: str) -> bool:
    return type_name.startswith(("text", "varchar", "char"))


def _spare_text(options: Options, keeps_words: bool) -> Options:
    """Makes the null words ordinary values in the columns that are known to be text."""
    mask = ~_native.NULL_WORDS if keeps_words else -1
    columns = (c._replace(flags=c.flags & mask) if _is_text(c.type) else c for c in options.columns)
    return options._replace(columns=tuple(columns))


def _drop_padding(options: Options, head: Head, found: Survey) -> Options:
    """A delimiter at the end of each line makes a last column with no name and no value."""
    *others, last = options.columns
    is_unnamed = not head.names[-1] and last.name == f"c{len(head.names)}"
    is_empty = not any(found.evidence[-1]) and not any(row.fields[-1] for row in head.rows)
    if is_unnamed and is_empty and any(c.flags for c in others) and last.type == "text":
        return options._replace(columns=(*others, last._replace(flags=_native.SKIP)))
    return options


def _doubt_inferred_types(
    head: Head, declared: Options, final: Options, found: Survey
) -> Iterator[str]:
    for i, (before, after) in enumerate(zip(declared.columns, final.columns, strict=True)):
        has_dates = _native.inferred_type(found.evidence[i], 0)[1]
        if not before.type and after.type == "text" and not has_dates:
            yield from doubt_text(head, i, after.name, final.null_words)
        elif not before.type and after.type.startswith("numeric"):
            yield from doubt_points(head, i, after.name)
