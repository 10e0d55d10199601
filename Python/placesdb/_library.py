"""placesdb.h for ctypes, which releases the interpreter's lock during each call."""

import contextlib
import ctypes
from collections.abc import Sequence
from ctypes import POINTER, c_char, c_char_p, c_size_t, c_uint64, c_void_p
from pathlib import Path

from ._errors import InvalidInput, error_for

# The loader then gives the library the SQLite that Python uses. Two copies in a process would drop each other's locks.
with contextlib.suppress(ImportError):
    import sqlite3  # noqa: F401


class CError(ctypes.Structure):
    _fields_ = [("code", c_char * 32), ("option", c_char * 32), ("message", c_char * 1984)]


class CColumn(ctypes.Structure):
    _fields_ = [
        ("name", c_char_p),
        ("is_known", c_void_p),
        ("texts", c_void_p),
        ("text_offsets", POINTER(c_size_t)),
        ("integers", c_void_p),
        ("numbers", c_void_p),
        ("truths", c_void_p),
    ]


class CAnswer(ctypes.Structure):
    _fields_ = [
        ("row_count", c_size_t),
        ("column_count", c_size_t),
        ("columns", POINTER(CColumn)),
        ("document", c_void_p),
        ("document_size", c_size_t),
        ("coverage", c_char_p),
        ("notice_count", c_size_t),
        ("notices", POINTER(c_char_p)),
    ]


_HANDLE = c_uint64
_OPTIONS = POINTER(c_char_p)
_ERROR = POINTER(CError)
_POSITIONS = [c_void_p, c_void_p, c_size_t]

library = ctypes.CDLL(str(Path(__file__).with_name("libplacesdb.so")))


def _declare(name: str, result: type | None, *parameters: type) -> None:
    function = getattr(library, name)
    function.restype = result
    function.argtypes = parameters


_declare("placesdb_version", c_char_p)
_declare("placesdb_default_path", c_size_t, c_char_p, c_size_t)
_declare("placesdb_open", _HANDLE, c_char_p, _OPTIONS, _ERROR)
_declare("placesdb_query", _HANDLE, _HANDLE, c_char_p, c_char_p, _OPTIONS, _HANDLE, _ERROR)
_declare("placesdb_count", _HANDLE, _HANDLE, *_POSITIONS, _OPTIONS, _HANDLE, _ERROR)
_declare("placesdb_nearest", _HANDLE, _HANDLE, *_POSITIONS, _OPTIONS, _HANDLE, _ERROR)
_declare("placesdb_where", _HANDLE, *_POSITIONS, _HANDLE, _ERROR)
_declare("placesdb_read", POINTER(CAnswer), _HANDLE)
_declare("placesdb_cancellation", _HANDLE)
_declare("placesdb_cancel", None, _HANDLE)
_declare("placesdb_free", None, _HANDLE)


def version() -> str:
    return str(library.placesdb_version().decode())


def default_path() -> str:
    buffer = ctypes.create_string_buffer(library.placesdb_default_path(None, 0) + 1)
    library.placesdb_default_path(buffer, len(buffer))
    return buffer.value.decode()


def make(function: str, *arguments: object) -> int:
    """Calls a function that makes a handle, and raises its error."""
    error = CError()
    handle: int = getattr(library, function)(*arguments, error)
    if not handle:
        raise error_for(error.code.decode(), error.option.decode(), error.message.decode())
    return handle


def c_text(text: str) -> bytes:
    if "\0" in text:
        raise InvalidInput("text cannot have a null character")
    # The library refuses what is not UTF-8, and says which argument it is.
    return text.encode(errors="surrogatepass")


def c_list(texts: Sequence[str]) -> "ctypes.Array[c_char_p]":
    return (c_char_p * (len(texts) + 1))(*map(c_text, texts))
