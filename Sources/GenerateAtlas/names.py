"""Collects what the countries, the divisions and groups of divisions are called."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Iterable, Iterator
from xml.etree import ElementTree

from divisions import Division, Fields
from folding import letters

# Natural Earth's languages, and then some whose speakers would otherwise miss their own country's name.
LANGUAGES = "ar bn de el en es fa fr he hi hu id it ja ko nl pl pt ru sv tr uk ur vi zh".split()
MORE_LANGUAGES = "cs da fi hr no ro".split()
NAME_COLUMNS = [f"name_{language}" for language in LANGUAGES + ["zht"]]

EVERYDAY_NAMES = {
    "GB": ["UK", "Britain", "Great Britain"], "US": ["America"], "NL": ["Holland", "The Netherlands"], "KR": ["Korea"],
    "TR": ["Türkiye"], "CD": ["DR Congo", "DRC"], "BA": ["Bosnia"], "TT": ["Trinidad"],
}
EVERYDAY_GROUP_NAMES = {"Greater London": "London", "Yorkshire and the Humber": "Yorkshire", "Kinki": "Kansai"}
COMPASS_WORDS = re.compile(r"(?i)((north|south|east|west|mid|far|upper|centr[aeo]l?|border)(ern)?[ -]?)+")

# Where an address ends with the code of a state or province.
COUNTRIES_WITH_USUAL_CODES = {"CA", "AU", "BR"}
COUNTRIES_WITH_ABBREVIATIONS = {"US", "CA", "AU"}


class Sort(IntEnum):
    """As `AtlasName.Sort` in Swift."""

    COUNTRY_NAME = 0
    REGION_NAME = 1
    STATE_CODE = 2
    COUNTRY_CODE = 3
    USUAL_REGION_CODE = 4
    RARE_REGION_CODE = 5


@dataclass(frozen=True)
class Name:
    text: str
    sort: Sort
    divisions: frozenset[int]


class Locales:
    """Unicode's CLDR. Natural Earth lacks the names of some ISO countries, and has each group's in one language."""

    def __init__(self, folder: Path) -> None:
        self.names: dict[str, list[str]] = defaultdict(list)
        self.english: dict[str, str] = {}
        for language in LANGUAGES + MORE_LANGUAGES:
            for subfolder, tag in (("main", "territory"), ("subdivisions", "subdivision")):
                for element in ElementTree.parse(folder / subfolder / f"{language}.xml").iter(tag):
                    text = (element.text or "").replace(" & ", " and ").rstrip("¹²³")
                    self.names[element.attrib["type"]].append(text)
                    if language == "en" and "alt" not in element.attrib:
                        self.english[element.attrib["type"]] = text
        groups = ElementTree.parse(folder / "supplemental/subdivisions.xml").iter("subgroup")
        self.parents = {
            child: group.attrib["type"] for group in groups for child in group.attrib["contains"].split()
            if group.attrib["type"].islower()
        }


def locale_key(division: Division) -> str:
    return division.code.replace("-", "").lower()


def texts(fields: Fields, columns: Iterable[str]) -> list[str]:
    return [text for column in columns for text in (fields.get(column) or "").split("|") if text]


def country_title(code: str, rows: list[Fields], locales: Locales) -> str:
    """CLDR's name, unless that is one for a menu, such as `Congo - Kinshasa`."""
    title = locales.english[code]
    return str(rows[0]["NAME_EN"]) if rows and re.search(r" - | SAR | \(|Territories$", title) else title


def division_titles(divisions: list[Division], locales: Locales) -> list[str]:
    """Natural Earth's English names, unless two of a country share one, as Washington's state and district do."""
    titles = [next(iter(texts(division.fields, ["name_en", "name"])), "") for division in divisions]
    counts = Counter((country, title) for country, _, title in {
        (division.country, division.code, title) for division, title in zip(divisions, titles)
    })
    return [
        locales.english.get(locale_key(division), title) if counts[division.country, title] > 1 else title
        for division, title in zip(divisions, titles)
    ]


def country_names(code: str, rows: list[Fields], members: frozenset[int], locales: Locales) -> Iterator[Name]:
    columns = ["NAME", "NAME_LONG", "ADMIN", "FORMAL_EN"] + [column.upper() for column in NAME_COLUMNS]
    # Other languages' initials clash with codes: in French the United Kingdom is RU.
    names = [text for text in locales.names[code] if not text.isascii() or not text.isupper()]
    names += EVERYDAY_NAMES.get(code, []) + [text for row in rows for text in texts(row, columns)]
    initials = [row["ABBREV"] for row in rows if re.fullmatch(r"([A-Z]\.){3}", row["ABBREV"])]
    for text in names + initials + [code] + [row["ISO_A3_EH"] for row in rows if row["ISO_A3_EH"].isalpha()]:
        is_code = text.isascii() and text.isupper()
        yield Name(text, Sort.COUNTRY_CODE if is_code else Sort.COUNTRY_NAME, members)


def division_names(number: int, division: Division, title: str) -> Iterator[Name]:
    members = frozenset([number])
    for text in [title, division.code] + texts(division.fields, ["name", "name_alt", "name_local"] + NAME_COLUMNS):
        # The other names include codes and abbreviations, which must not pass for names.
        if text == division.code or not text.isascii() or len(letters(text)) > 2 and not text.endswith("."):
            yield Name(text, Sort.REGION_NAME, members)
    codes = [division.code[3:]] if division.code[3:].isalpha() and len(division.code) > 4 else []
    if division.country in COUNTRIES_WITH_ABBREVIATIONS:
        codes += texts(division.fields, ["abbrev"])
    usual = Sort.USUAL_REGION_CODE if division.country in COUNTRIES_WITH_USUAL_CODES else Sort.RARE_REGION_CODE
    for code in codes:
        yield Name(code, Sort.STATE_CODE if division.country == "US" else usual, members)


def group_names(divisions: list[Division], locales: Locales) -> Iterator[Name]:
    """Groups such as Tuscany, which is ten provinces, and Scotland."""
    own: dict[tuple[str, str], set[int]] = defaultdict(set)
    iso: dict[str, set[int]] = defaultdict(set)
    for number, division in enumerate(divisions):
        for text in texts(division.fields, ["region", "geonunit"]):
            if text != division.fields["admin"] and not COMPASS_WORDS.fullmatch(text):
                own[division.country, text].add(number)
        if parent := locales.parents.get(locale_key(division)):
            iso[parent].add(number)
    grouped = set().union(*iso.values())
    for (_, text), members in own.items():
        for name in {text, EVERYDAY_GROUP_NAMES.get(text, text)}:
            yield Name(name, Sort.REGION_NAME, frozenset(members))
    for key, members in iso.items():
        # A division that ISO has since abolished belongs where its fellows do.
        whole = members.union(*(fellows for fellows in own.values() if fellows & grouped == members))
        for name in locales.names[key] + [key]:
            if not COMPASS_WORDS.fullmatch(name):
                yield Name(name, Sort.REGION_NAME, frozenset(whole))
