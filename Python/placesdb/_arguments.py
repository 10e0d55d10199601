"""Python's values as the library takes them. The library alone knows which options there are, and checks them."""

import numbers
import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, SupportsFloat, TypeAlias

import numpy
from numpy.typing import ArrayLike, NDArray

from ._errors import InvalidInput, UnknownOption

Option: TypeAlias = str | float | bool | Iterable[str | float] | None
Radii: TypeAlias = list[Any] | tuple[float | str, ...]


class HasGeometry(Protocol):
    """A shape of Shapely's, a GeoSeries, a GeoDataFrame or the like."""

    @property
    def __geo_interface__(self) -> Mapping[str, Any]:
        ...


Geometry: TypeAlias = HasGeometry | Mapping[str, Any] | str
Place: TypeAlias = str | Sequence[float] | HasGeometry
Latitudes: TypeAlias = ArrayLike | HasGeometry
Longitudes: TypeAlias = ArrayLike | None


def option_entries(options: Mapping[str, Option]) -> list[str]:
    """A list stands for an option that is repeated. None and False leave the option out."""
    if "format" in options:
        raise UnknownOption("there is no option 'format', since an answer is columns")
    entries = []
    for keyword, value in options.items():
        name = keyword.replace("_", "-")
        if isinstance(value, (bool, numpy.bool_)):
            entries += [name] if value else []
        elif isinstance(value, Iterable) and not isinstance(value, str):
            items = [f"{name}={item}" for item in value]
            # Left out, a filter would pass everything.
            if not items:
                raise InvalidInput(f"{keyword}: the list is empty")
            entries += items
        elif value is not None:
            entries.append(f"{name}={value}")
    return entries


def place_text(place: Any) -> str:
    if isinstance(getattr(place, "x", None), float) and hasattr(place, "__geo_interface__"):
        place = place.y, place.x
    return _degrees_text(place, count=2, expected="a place is a name, or a latitude and a longitude")


def box_text(box: object) -> str:
    return _degrees_text(box, count=4, expected="a box is its west, south, east and north")


def _degrees_text(value: object, count: int, expected: str) -> str:
    """Text stays as it is, and numbers are written out in full."""
    if isinstance(value, str):
        return value
    parts = list(value) if isinstance(value, Iterable) else []
    if len(parts) != count or not all(numpy.ndim(part) == 0 and isinstance(part, SupportsFloat) for part in parts):
        raise InvalidInput(f"{expected}, not {reprlib.repr(value)}")
    return ",".join(repr(float(part)) for part in parts)


def positions(lat: Any, lon: Longitudes) -> tuple[NDArray[numpy.float64], NDArray[numpy.float64]]:
    """Latitudes and longitudes, given as such or as GeoPandas' points."""
    if lon is None:
        try:
            lat, lon = lat.geometry.y, lat.geometry.x
        except (AttributeError, ValueError):
            raise InvalidInput("a batch takes latitudes and longitudes, or a GeoDataFrame of points") from None
    latitudes, longitudes = _degrees(lat), _degrees(lon)
    if len(latitudes) != len(longitudes):
        raise InvalidInput(f"there are {len(latitudes):,} latitudes, but {len(longitudes):,} longitudes")
    return latitudes, longitudes


def _degrees(values: Any) -> NDArray[numpy.float64]:
    """Latitudes or longitudes as one block of floats, with NaN for whatever is missing."""
    if hasattr(values, "isna"):
        # NumPy cannot make a float of pandas' own missing value.
        values = numpy.where(values.isna(), numpy.nan, numpy.asarray(values))
    elif isinstance(values, numpy.ma.MaskedArray):
        values = numpy.where(values.mask, numpy.nan, values.data)
    try:
        array = numpy.ascontiguousarray(values, dtype=numpy.float64)
    except (TypeError, ValueError) as error:
        raise InvalidInput(f"latitudes and longitudes are sequences of numbers: {error}") from None
    if array.ndim != 1:
        raise InvalidInput(f"latitudes and longitudes are each one column, not of the shape {array.shape}")
    return array


def well_known_text(geometry: object) -> str:
    """The text of GeoJSON's objects, or of anything that can give those."""
    if isinstance(geometry, (str, os.PathLike)) and os.path.isfile(geometry):
        raise InvalidInput(f"{geometry} is a file; read it with GeoPandas, as read_file(name) or, for a GPX track, "
                           'read_file(name, layer="tracks")')
    if isinstance(geometry, str):
        return geometry
    shape = getattr(geometry, "__geo_interface__", geometry)
    if not isinstance(shape, Mapping) or "type" not in shape:
        raise InvalidInput(f"a geometry is a shape, GeoJSON or well-known text, not a {type(geometry).__name__}")
    if "coordinates" in shape:
        return f"{shape['type']} {_bracketed(shape['coordinates'], is_outermost=True)}"
    parts = shape.get("features") or shape.get("geometries") or [shape.get("geometry")]
    return " ".join(well_known_text(part) for part in parts if part is not None)


def _bracketed(coordinates: Sequence[Any], is_outermost: bool = False) -> str:
    if len(coordinates) == 0:
        return "EMPTY"
    if not isinstance(coordinates[0], numbers.Real):
        return "(" + ",".join(map(_bracketed, coordinates)) + ")"
    position = f"{float(coordinates[0])!r} {float(coordinates[1])!r}"
    return f"({position})" if is_outermost else position
