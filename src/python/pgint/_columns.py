"""The columns' names and types, from the header, the schema and the evidence of the rows."""

from collections.abc import Iterable
from functools import reduce
from operator import and_

from . import _native
from ._arguments import DATE_ORDERS, Schema
from ._pieces import Column, Options


def unique_names(given: list[str]) -> list[str]:
    """A column with no name is c1, c2 and so on. A name that is repeated gets _2, _3."""
    taken = dict.fromkeys(given, 0)
    names = []
    for position, wanted in enumerate(given, 1):
        stem = name = wanted or f"c{position}"
        while taken.get(name, 0) or (name != wanted and name in taken):
            taken[stem] = max(taken[stem], 1) + 1
            name = f"{stem}_{taken[stem]}"
        taken[name] = 1
        names.append(name)
    return names


def _positions(names: list[str], wanted: Iterable[str], what: str) -> dict[int, str]:
    """Letter case matters only between names that differ in nothing else."""
    exact = {name: i for i, name in enumerate(names)}
    folded = {name.casefold(): i for name, i in reversed(exact.items())}
    found: dict[int, str] = {}
    for name in wanted:
        position = exact.get(name, folded.get(str(name).casefold()))
        if position is None:
            listed = ", ".join(map(repr, names[:50])) + ", ..." * (len(names) > 50)
            raise ValueError(f"{what} names {name!r}, but the columns are {listed}")
        if found.setdefault(position, name) != name:
            raise ValueError(f"{what} names the column {names[position]!r} twice")
    return found


def declare(
    names: list[str], schema: Schema, keep: Iterable[str] | None, flags: int
) -> list[Column]:
    """A column gets its name as the caller spells it."""
    declared = _positions(names, schema, "the schema")
    wanted = names if keep is None else [keep] if isinstance(keep, str) else keep
    if not (kept := _positions(names, wanted, "columns")):
        raise ValueError("columns must name at least one")
    columns = []
    for i, name in enumerate(names):
        type_ = schema[declared[i]] if i in declared else None
        if not isinstance(type_, str | None):
            raise TypeError(f"a type is a PostgreSQL name such as 'int8', not {type_!r}")
        type_ = "" if type_ is None else _native.type_name(type_)
        if i in kept:
            columns.append(Column(declared.get(i, kept[i]), type_, _native.BYTES | flags))
        else:
            columns.append(Column(name, "text", _native.SKIP))
    return columns


def infer(options: Options, evidence: list[bytes]) -> tuple[Options, list[str]]:
    """Gives every column a type. Also returns the warnings about dates that stay text."""
    orders = [_native.inferred_type(seen, 0)[1] for seen in evidence]
    shared = reduce(and_, filter(None, orders), sum(DATE_ORDERS.values()))
    date_order = options.date_order or (shared if shared.bit_count() == 1 else 0)
    columns, messages = [], []
    for column, seen, fitting in zip(options.columns, evidence, orders, strict=True):
        type_ = column.type or _native.inferred_type(seen, date_order)[0]
        columns.append(column._replace(type=type_))
        if fitting and type_ == "text":
            choices = " or ".join(repr(name) for name, bit in DATE_ORDERS.items() if bit & fitting)
            messages.append(
                f"column {column.name!r} is read as text. For dates, give date_order={choices}"
            )
    return options._replace(columns=tuple(columns), date_order=date_order), messages
