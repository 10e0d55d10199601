"""Offline search for nearby Wikipedia articles, in a file that the `placesdb` command has filled.

    with placesdb.open("places.db") as places:
        for article in places.near(52.35, 4.83, radius=10_000, sights=True):
            print(article.title, article.distance_m)
        listings["museums"] = places.count(listings.lat, listings.lon, radius=500, kind="museum")
"""

from ._answers import Answer, Article, Column
from ._errors import Ambiguous, Error, InvalidInput, MissingDatabase, NotFound, Notice, UnknownOption
from ._library import version
from ._places import Places, open as open, where  # noqa: F401

__version__ = version()
# A star import must not hide the built-in `open`.
__all__ = [
    "Ambiguous", "Answer", "Article", "Column", "Error", "InvalidInput", "MissingDatabase", "NotFound", "Notice",
    "Places", "UnknownOption", "where",
]
