"""read_csv and read_copy."""

from collections.abc import Iterable, Iterator
from typing import Literal

from . import _native
from ._arguments import (
    DateOrder,
    Schema,
    checked_offset,
    checked_schema,
    date_order_bit,
    goes_on_after_errors,
    null_words_of,
    thread_count,
)
from ._columns import declare, infer, unique_names
from ._errors import warn
from ._header import Head, read_head
from ._pieces import Options
from ._source import Input, open_source
from ._table import Rows, Start, Survey, Table
from ._warnings import (
    bare_row_warnings,
    header_warnings,
    merged_row_warnings,
    point_warnings,
    text_warnings,
)

# In a column of text these may be values: NA is also Namibia.
_USUAL_NULL_WORDS = ("NA", "N/A", "n/a", "NULL", "null", "None", "#N/A", "<NA>", "\\N")
# COPY has no way to do without a quote or a NULL marker, but text does not hold these.
_NO_QUOTE, _NO_MARKER = "\x16", "\x02no marker\x02"


def read_csv(
    source: Input,
    schema: Schema | None = None,
    *,
    delimiter: str | None = None,
    quote: str | None = '"',
    null_values: str | Iterable[str] | None = None,
    header: bool | Literal["infer"] | None = "infer",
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
    header       False or None if the first line is a row. A schema of all columns then names them.
                 By default it is the header, with a warning if it looks like a row.
    columns      The names of those to keep.
    skip_rows    The lines above the header.
    date_order   For dates like 01/02/2026 that fit more than one.
    utc_offset   For the timestamptz values that have none: "UTC", "+01".
    threads      By default one for each core.
    on_error     "skip" leaves out bad rows, and lists them in the result's bad_rows.
    """
    schema, threads = checked_schema({} if schema is None else schema), thread_count(threads)
    skips = goes_on_after_errors(on_error, "skip")
    if header != "infer" and not isinstance(header, bool | None):
        raise TypeError("header must be True or False. To pass over lines, give skip_rows")
    if not isinstance(skip_rows, int) or skip_rows < 0:
        raise TypeError(f"skip_rows must be a count of lines, not {skip_rows!r}")
    if any(c is not None and len(c.encode()) != 1 for c in (delimiter, quote)):
        raise ValueError("delimiter and quote must each be one ASCII character")
    null_words = _USUAL_NULL_WORDS if null_values is None else null_words_of(null_values)
    # In text, "" is an empty string. The usual null words are values there too.
    not_for_text = _native.FORCE_NULL | (_native.NULL_WORDS if null_values is None else 0)

    opened = open_source(source, encoding)
    head = read_head(
        opened, delimiter, quote, None if header == "infer" else bool(header), skip_rows
    )
    warn(header_warnings(head) if header == "infer" else [])
    names = _names(head, [] if header else list(schema))
    declared = Options(
        columns=tuple(declare(names, schema, columns, _native.NULL_WORDS | _native.FORCE_NULL)),
        flags=_native.CSV
        | _native.STRICT_QUOTES
        | _native.REJECT_MALFORMED
        | _native.SQUARE_BRACKETS,
        delimiter=head.delimiter,
        quote=quote or _NO_QUOTE,
        null_words=null_words,
        date_order=date_order_bit(date_order),
        utc_offset=checked_offset(utc_offset),
    )
    is_single = len(names) == 1
    declared = _clear_in_text(
        _reject_blank_lines(declared) if is_single else declared, not_for_text
    )
    rows = Rows(opened, head.start, threads, skips)
    found = rows.survey(declared, is_whole=is_single)
    options, messages = infer(declared, found.evidence)
    options = _clear_in_text(options, not_for_text)
    if columns is None and not declared.columns[-1].type:
        options = _drop_padding(options, head, found)

    tail = bytes(opened.read(max(opened.size - (1 << 16), 0), 1 << 16))
    messages += _type_warnings(head, declared, options, found)
    messages += bare_row_warnings(head, tail)
    messages += merged_row_warnings(head)
    trailing_blanks = len(tail[len(tail.rstrip()) :].splitlines()[1:])
    if is_single and found.blank_rows > trailing_blanks:
        messages.append("blank lines are left out. If they are nulls, use read_copy with null=''")
    warn(messages)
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
    if not isinstance(header, bool):
        raise TypeError("header must be True or False")
    declared = Options(
        columns=tuple(declare(list(checked_schema(schema)), schema, columns, 0)),
        flags=_native.REJECT_MALFORMED | (_native.HEADER if header else 0),
        delimiter=delimiter,
        null_marker=null,
        date_order=date_order_bit(date_order),
        utc_offset=checked_offset(utc_offset),
    )
    opened = open_source(source, encoding)
    rows = Rows(opened, Start(0, 0), threads, skips)
    found = rows.survey(declared, is_whole=False)
    options, messages = infer(declared, found.evidence)
    warn(messages)
    return Table(rows, options, found.bad_rows)


def _names(head: Head, offered: list[str]) -> list[str]:
    """Without a header, a schema gives the names if it has one for each column."""
    names = unique_names(head.names)
    is_padded = not any(row.fields[-1] for row in head.rows)
    if len(offered) not in (len(names), len(names) - is_padded) or set(offered) <= set(names):
        return names
    return unique_names(offered + [""] * (len(names) - len(offered)))


def _reject_blank_lines(options: Options) -> Options:
    """In a file of one column, a blank line looks like an empty field, which would be a null.

    So the empty string becomes the marker for DEFAULT, which is forbidden. The reader rejects the
    line, and reader.c drops it.
    """
    (column,) = options.columns
    return options._replace(
        columns=(column._replace(flags=column.flags | _native.NO_DEFAULT),),
        null_marker=_NO_MARKER,
        default_marker="",
        null_words=("", *options.null_words),
    )


def _clear_in_text(options: Options, flags: int) -> Options:
    """Clears those flags in the columns that are known to be text."""
    columns = (
        c._replace(flags=c.flags & ~flags) if c.type.startswith(("text", "varchar", "char")) else c
        for c in options.columns
    )
    return options._replace(columns=tuple(columns))


def _drop_padding(options: Options, head: Head, found: Survey) -> Options:
    """A delimiter at the end of each line makes a last column with no name and no value."""
    *others, last = options.columns
    is_unnamed = not head.names[-1] and last.name == f"c{len(head.names)}"
    is_empty = not any(found.evidence[-1]) and not any(row.fields[-1] for row in head.rows)
    if is_unnamed and is_empty and others and last.type == "text":
        return options._replace(columns=(*others, last._replace(flags=_native.SKIP)))
    return options


def _type_warnings(head: Head, declared: Options, final: Options, found: Survey) -> Iterator[str]:
    infers = not all(column.type for column in declared.columns)
    if infers and found.bad_rows and not any(map(any, found.evidence)):
        yield f"no row was left to infer types from. The first bad one: {found.bad_rows[0]}"
        return
    for i, (before, after) in enumerate(zip(declared.columns, final.columns, strict=True)):
        has_dates = _native.inferred_type(found.evidence[i], 0)[1]
        if not before.type and after.type == "text" and not has_dates:
            yield from text_warnings(head, i, after.name, ("", *final.null_words))
        elif not before.type and after.type.startswith("numeric"):
            yield from point_warnings(head, i, after.name)
