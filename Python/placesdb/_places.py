"""A database and the questions that it answers."""

import contextlib
import functools
import os
import threading
import warnings
import weakref
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, overload

from ._answers import Answer, Article, Column
from ._arguments import (Geometry, Latitudes, Longitudes, Option, Place, Radii, box_text, option_entries, place_text,
                         positions, well_known_text)
from ._errors import Error, Notice
from ._library import c_list, c_text, default_path, library, make
from ._private_sqlite import kept_from_sqlite3


class Places:
    """An open database, which any number of threads may share. `placesdb.open` makes one.

    Distances are metres, or text with a unit. Keywords are the command's options, with _ for -:

        limit=10, offset=10             50 articles, unless limit is given; "all" has no limit
        sort="distance"                 or "top", "here", "title" and, along a route, "route"
        sights=True, kind="museum"      filters, as are match, country, lang, exclude_kind, max_dim and saved
        fields=["title", "wikidata"]    the columns

    An option that takes several values takes a list.
    A batch takes latitudes and longitudes, or a GeoDataFrame of points.

    Attributes:
        path: The database's file.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None, *, cache: int | None = None) -> None:
        self.path = default_path() if path is None else os.fsdecode(path)
        with contextlib.ExitStack() as opened:
            opened.enter_context(kept_from_sqlite3(self.path))
            self._handle = make("placesdb_open", c_text(self.path), c_list(option_entries({"cache": cache})))
            opened.callback(library.placesdb_free, self._handle)
            self._release = weakref.finalize(self, opened.pop_all().close)

    def close(self) -> None:
        """Closes the file. Answers stay usable."""
        self._release()

    def __enter__(self) -> "Places":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def near(self, lat: float | Place, lon: float | None = None, **options: Option) -> Answer:
        """The top articles around a latitude and a longitude, a point or a name. `radius` is 10 km by default."""
        return self._ask("near", place_text(lat if lon is None else (lat, lon)), options)

    def view(self, *edges: float | Iterable[float] | str, **options: Option) -> Answer:
        """The top articles in a box: west, south, east and north, by themselves or as one sequence."""
        return self._ask("view", box_text(edges[0] if len(edges) == 1 else edges), options)

    def search(self, text: str, *, near: Place | None = None, **options: Option) -> Answer:
        """Articles by name or description, preferring those `near` a place. `prefix=True` completes a name."""
        return self._ask("search", text, {"near": None if near is None else place_text(near), **options})

    def along(self, route: Geometry | Iterable[Place], **options: Option) -> Answer:
        """The top articles along a line, or along places that are each a name or a latitude and a longitude.

        `radius` is 1 km unless it is given. `every=5000` gives the best of each stretch.
        """
        if isinstance(route, (str, Mapping)) or hasattr(route, "__geo_interface__") or not isinstance(route, Iterable):
            return self._ask("along", well_known_text(route), options)
        return self._ask("along", None, {"via": [place_text(stop) for stop in route], **options})

    def within(self, polygons: Geometry, **options: Option) -> Answer:
        """The top articles inside a shape, a GeoDataFrame, GeoJSON or well-known text, in degrees."""
        return self._ask("within", well_known_text(polygons), options)

    def show(self, title: str, **options: Option) -> Article:
        """The article with a title, a link or a Wikidata id."""
        return self._ask("show", title, options)[0]

    def saved(self, **options: Option) -> Answer:
        """The articles and places on your lists, or on one `list`."""
        return self._ask("saved", None, options)

    @overload
    def count(self, lat: Latitudes, lon: Longitudes = None, *, radius: float | str, by: None = None,
              **filters: Option) -> Column:
        ...

    @overload
    def count(self, lat: Latitudes, lon: Longitudes = None, *, radius: float | str, by: Literal["kind"],
              **filters: Option) -> dict[str, Column]:
        ...

    @overload
    def count(self, lat: Latitudes, lon: Longitudes = None, *, radius: Radii, by: Literal["kind"] | None = None,
              **filters: Option) -> dict[str, Column]:
        ...

    def count(self, lat: Latitudes, lon: Longitudes = None, *, radius: float | str | Radii,
              by: Literal["kind"] | None = None, **filters: Option) -> Column | dict[str, Column]:
        """The exact number of articles within `radius` of each position, as an array of integers.

        With a list of radii, or `by="kind"`, it gives columns by name, such as count_500m and museum_2km.
        """
        columns = self._ask_each("placesdb_count", lat, lon, {"radius": radius, "by": by, **filters})
        is_list = isinstance(radius, Iterable) and not isinstance(radius, str)
        return columns if is_list or len(columns) > 1 else columns.popitem()[1]

    def nearest(self, lat: Latitudes, lon: Longitudes = None, **options: Option) -> dict[str, Column]:
        """The nearest article to each position, as columns by name. Choosing `fields` makes it quicker.

        It takes the filters and `radius`. `sort="here"` gives what one is probably looking at.
        """
        return self._ask_each("placesdb_nearest", lat, lon, options)

    def where(self, lat: Latitudes, lon: Longitudes = None) -> dict[str, Column]:
        """The same as `placesdb.where`."""
        return where(lat, lon)

    def _ask(self, question: str, subject: str | None, options: Mapping[str, Option]) -> Answer:
        text = None if subject is None else c_text(subject)
        return _answer("placesdb_query", self._handle, c_text(question), text, c_list(option_entries(options)))

    def _ask_each(self, call: str, lat: Latitudes, lon: Longitudes, options: dict[str, Option]) -> dict[str, Column]:
        return _answer(call, self._handle, *_positions(lat, lon), c_list(option_entries(options))).columns


def open(path: str | os.PathLike[str] | None = None, *, cache: int | None = None) -> Places:
    """Opens a database for reading: by default, the one that the command uses.

    `cache` is the most megabytes to keep between calls, 256 unless it is given.
    """
    return Places(path, cache=cache)


def where(lat: Latitudes, lon: Longitudes = None) -> dict[str, Column]:
    """The country, region, country_name and region_name of each position, as columns. It needs no database."""
    return _answer("placesdb_where", *_positions(lat, lon)).columns


def _positions(lat: Latitudes, lon: Longitudes) -> tuple[object, object, int]:
    latitudes, longitudes = positions(lat, lon)
    # Unlike a bare address, `ctypes` keeps its array alive.
    return latitudes.ctypes, longitudes.ctypes, len(latitudes)


def _answer(call: str, *arguments: object) -> Answer:
    cancellation = library.placesdb_cancellation()

    def ask() -> Answer:
        handle = make(call, *arguments, cancellation)
        try:
            return Answer(library.placesdb_read(handle).contents)
        finally:
            library.placesdb_free(handle)

    try:
        answer = _interruptibly(ask)
    except Error as error:
        # The other thread's frames would only bury the caller's line.
        raise error.with_traceback(None) from None
    finally:
        library.placesdb_cancel(cancellation)
        library.placesdb_free(cancellation)
    for notice in answer.notices:
        # The warning names the line that called the public method.
        warnings.warn(notice, Notice, stacklevel=4)
    return answer


def _interruptibly(ask: Callable[[], Answer]) -> Answer:
    """Runs a call so that Ctrl-C can stop it.

    Python raises KeyboardInterrupt only in the main thread, and not while that thread is in C. So a worker makes the
    call, and the main thread waits for it in Python.
    """
    if threading.current_thread() is not threading.main_thread():
        return ask()
    return _worker(os.getpid()).submit(ask).result()


@functools.cache
def _worker(process_id: int) -> ThreadPoolExecutor:
    """One for each process, since a fork copies no thread."""
    return ThreadPoolExecutor(max_workers=1, thread_name_prefix="placesdb")
