"""The library's answers, as NumPy's arrays and as articles."""

import ctypes
import functools
from collections.abc import Sequence
from typing import Any, TypeAlias, overload

import numpy
from numpy.typing import NDArray

from ._library import CAnswer, CColumn

Column: TypeAlias = NDArray[Any]
"""A value for each row. What is missing is NaN among floats, None among texts, and masked among the rest."""


class Article(dict[str, Any]):
    """An article's fields, as keys and as attributes. What is not known is None."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"the answer has no field {name!r}; `fields` chooses others") from None


class Answer(Sequence[Article]):
    """The articles that a question found, in its order.

    Attributes:
        columns: The same by field, ready for `pandas.DataFrame`.
        coverage: How much of the area was fetched: "full", "partial", "none" or "unknown".
        notices: What was also issued as `Notice` warnings.
    """

    def __init__(self, answer: CAnswer) -> None:
        self._row_count: int = answer.row_count
        self.columns: dict[str, Column] = {
            column.name.decode(): _copy_column(column, answer.row_count)
            for column in answer.columns[:answer.column_count]
        }
        self.coverage: str = (answer.coverage or b"unknown").decode()
        self.notices: list[str] = [notice.decode() for notice in answer.notices[:answer.notice_count]]

    def __len__(self) -> int:
        return self._row_count

    @overload
    def __getitem__(self, index: int) -> Article:
        ...

    @overload
    def __getitem__(self, index: slice) -> list[Article]:
        ...

    @overload
    def __getitem__(self, index: str) -> Column:
        ...

    def __getitem__(self, index: int | slice | str) -> Article | list[Article] | Column:
        """An article by its number, or a column by its name."""
        if isinstance(index, str):
            return self.columns[index]
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        return Article((name, values[index]) for name, values in self._values.items())

    def __repr__(self) -> str:
        lines = [f"<Answer of {len(self):,}, coverage {self.coverage}>"] + [repr(article) for article in self[:5]]
        return "\n".join(lines + (["…"] if len(self) > 5 else []))

    @functools.cached_property
    def _values(self) -> dict[str, list[Any]]:
        """The columns as Python's own values, which are made only if an article is asked for."""
        # NaN alone differs from itself.
        return {
            name: [value if value == value else None for value in column.tolist()]
            for name, column in self.columns.items()
        }


def _copy_column(column: CColumn, row_count: int) -> Column:
    is_missing = ~_copy_array(column.is_known, bool, row_count)
    if column.numbers:
        return _copy_array(column.numbers, numpy.float64, row_count)
    if column.texts:
        joined = ctypes.string_at(column.texts, column.text_offsets[row_count]).decode(errors="replace")
        texts = numpy.array(joined.split("\0")[:-1], dtype=object)
        texts[is_missing] = None
        return texts
    values = _copy_array(column.integers or column.truths, numpy.int64 if column.integers else bool, row_count)
    if not is_missing.any():
        return values
    masked = values.view(numpy.ma.MaskedArray)
    masked.mask = is_missing
    return masked


def _copy_array(address: int, kind: type, count: int) -> Column:
    values: Column = numpy.empty(count, kind)
    ctypes.memmove(values.ctypes.data, address, values.nbytes)
    return values
