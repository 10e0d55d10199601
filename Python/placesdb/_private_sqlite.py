"""Keeps two copies of SQLite off one file.

Some builds of Python, such as uv's, have a private SQLite inside, while the library uses the system's. A file's locks
belong to the whole process, so each copy would drop the other's, and could undo a transaction that is under way.
"""

import contextlib
import ctypes
import functools
import os
import sys
import urllib.parse
from collections.abc import Iterator
from typing import Any

from ._errors import Error
from ._library import library

_REASON = "this Python's sqlite3 has a private SQLite, and two of them on one file can damage it"

# The device and inode of each open database, as often as it is open.
_held_files: list[tuple[int, int]] = []


@contextlib.contextmanager
def kept_from_sqlite3(path: str) -> Iterator[None]:
    """If sqlite3 has a private SQLite, refuses a file that it has open, and makes it refuse the file meanwhile."""
    file = _identity(path)
    if file is None or not _has_private_sqlite():
        yield
        return
    if file not in _held_files and file in map(_identity, os.scandir("/proc/self/fd")):
        raise _conflict(f"{path} is open already; close that connection first, since {_REASON}")
    _watch_connections()
    _held_files.append(file)
    try:
        yield
    finally:
        _held_files.remove(file)


@functools.cache
def _has_private_sqlite() -> bool:
    module = sys.modules.get("_sqlite3")
    if module is None:
        return False
    # A module without a file is part of the interpreter. A private SQLite may hide its functions.
    pythons = getattr(ctypes.CDLL(getattr(module, "__file__", None)), "sqlite3_libversion", None)
    return pythons is None or _address(pythons) != _address(library.sqlite3_libversion)


@functools.cache
def _watch_connections() -> None:
    sys.addaudithook(_refuse_held_file)


def _refuse_held_file(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "sqlite3.connect":
        return
    name = os.fsdecode(arguments[0])
    path = urllib.parse.unquote(urllib.parse.urlsplit(name).path) if name.startswith("file:") else name
    if _identity(path) in _held_files:
        raise _conflict(f"placesdb has {path} open; call its close() first, since {_REASON}")


def _identity(path: str | os.PathLike[str]) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def _address(function: Any) -> int | None:
    return ctypes.cast(function, ctypes.c_void_p).value


def _conflict(message: str) -> Error:
    error = Error(message)
    error.code = "conflict"
    return error
