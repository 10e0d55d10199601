import gc
import pickle
import re
import sqlite3
import subprocess
import sys
from pathlib import Path

import geopandas
import pandas
import pytest
import shapely

import placesdb

DOCS = Path(__file__).parents[2] / "docs"


def test_questions_are_answered_as_the_command_does(places, titles_by_command, tmp_path):
    polygon = shapely.Point(4.88, 52.36).buffer(0.05).difference(shapely.Point(4.88, 52.36).buffer(0.03))
    (tmp_path / "ring.wkt").write_text(polygon.wkt)
    inside = ["within", tmp_path / "ring.wkt"]
    along = "along --via 52.3,4.8 --via 52.4,4.9 --sort route".split()
    cases = [
        (places.near(52.35, 4.83, radius=2500.5, sights=True), "near 52.35 4.83 --radius 2500.5m --sights".split()),
        (places.near((52.35, 4.83), exclude_kind=["park"], saved=False), "near 52.35 4.83 --exclude-kind park".split()),
        (places.near(shapely.Point(4.83, 52.35)), "near 52.35 4.83".split()),
        (places.near("Plaats 7 é", sort="distance", offset=3), ["near", "Plaats 7 é", "--sort=distance", "--offset=3"]),
        (places.view(179.9, -17, -179.9, -16, limit="all"), "view 179.9,-17,-179.9,-16 --limit all".split()),
        (places.view(polygon.bounds), ["view", ",".join(map(str, polygon.bounds))]),
        (places.search("plaats 12", near=(0, 0), prefix=True), ["search", "plaats 12", "--near=0,0", "--prefix"]),
        (places.along([(52.3, 4.8), (52.4, 4.9)], sort="route"), along),
        (places.along(shapely.LineString([(4.8, 52.3), (4.9, 52.4)]), sort="route"), along),
        (places.within(polygon), inside),
        (places.within(shapely.MultiPolygon([polygon]).wkt), inside),
        (places.within(geopandas.GeoDataFrame(geometry=[polygon, None, shapely.Point(0, 0)], crs=4326)), inside),
    ]
    for answer, arguments in cases:
        assert len(answer) > 0 and [article.title for article in answer] == titles_by_command(*arguments), arguments


def test_an_answer_is_articles_and_columns(places, table):
    answer = places.near(52.35, 4.83, limit=3, fields=["page_id", "title", "lat", "popularity", "languages"])
    places.close()
    row = table.iloc[answer[-1].page_id - 1]
    assert answer[-1] == dict(page_id=row.page_id, title=row.title, lat=row.lat, popularity=None, languages=None)
    assert answer[1:] == [answer[1], answer[2]] and answer["title"].tolist() == [article.title for article in answer]
    assert pandas.DataFrame(answer).title.tolist() == pandas.DataFrame(answer.columns).title.tolist()
    assert list(pickle.loads(pickle.dumps(answer))) == list(answer) and answer.coverage == "unknown"
    assert not hasattr(answer[0], "url")


@pytest.mark.parametrize("kind, cause, call", [
    (TypeError, "no option 'radus'; did you mean radius", lambda places: places.near(0, 0, radus=5)),
    (ValueError, "^exclude_kind: ", lambda places: places.near(0, 0, exclude_kind="musem")),
    (ValueError, "^radius: ", lambda places: places.count([0], [0], radius=-1)),
    (ValueError, "^kind: the list is empty", lambda places: places.near(0, 0, kind=[])),
    (ValueError, "out of range", lambda places: places.near(91, 0)),
    (ValueError, "a place is", lambda places: places.near(52.35)),
    (ValueError, "null character", lambda places: places.search("a\0b")),
    (ValueError, "not UTF-8", lambda places: places.search("\udcff")),
    (ValueError, "projected", lambda places: places.within(shapely.box(120_000, 480_000, 121_000, 481_000))),
    (ValueError, "is a file", lambda places: places.along(__file__)),
    (LookupError, "Xyzzy", lambda places: places.show("Xyzzy")),
    (FileNotFoundError, "placesdb ingest", lambda places: placesdb.open("/no/such/file")),
    (ValueError, "not open", lambda places: places.close() or places.near(0, 0)),
])
def test_errors_are_pythons_own(places, kind, cause, call):
    with pytest.raises(kind, match=cause) as raised:
        call(places)
    assert isinstance(raised.value, placesdb.Error)


def test_a_notice_is_a_warning_about_the_callers_line(places):
    with pytest.warns(placesdb.Notice, match="no wiki 'xx'") as issued:
        answer = places.near(0, 0, lang=["xx", "en"])
        places.count([0], [0], radius=5, lang=["xx", "en"])
    assert [warning.filename for warning in issued] == [__file__] * 2 and answer.notices == [str(issued[0].message)]


def test_closing_leaves_the_lock_of_pythons_sqlite(path):
    holder = sqlite3.connect(path, isolation_level=None)
    holder.execute("BEGIN IMMEDIATE")
    with placesdb.open(path) as places:
        assert len(places.near(0, 0)) == 50
    other = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    assert b"locked" in subprocess.run([sys.executable, "-c", other, path], capture_output=True).stderr
    holder.close()


def test_a_private_sqlite_is_kept_off_an_open_file(path, tmp_path, monkeypatch):
    monkeypatch.setattr(placesdb._private_sqlite, "_has_private_sqlite", lambda: True)
    monkeypatch.setenv("PLACESDB", str(path))
    gc.collect()
    with placesdb.open() as places:
        assert places.path == str(path)
        placesdb.open(path).close()
        for name in path, f"file:{path}?mode=ro":
            with pytest.raises(placesdb.Error, match="placesdb has .* open"):
                sqlite3.connect(name, uri=True)
        sqlite3.connect(tmp_path / "other.db").close()
    holder = sqlite3.connect(path)
    with pytest.raises(placesdb.Error, match="close that connection first"):
        placesdb.open(path)
    holder.close()
    placesdb.open(path).close()


@pytest.mark.parametrize("page", ["python.md", "recipes.md", "../README.md"])
def test_the_docs_examples_run(page, command, tmp_path):
    command(tmp_path / "places.db", "ingest", "--sample")
    script = "".join(re.findall(r"(?s)```python\n(.*?)```", (DOCS / page).read_text()))
    output = subprocess.check_output([sys.executable, "-c", script], env={"PLACESDB": tmp_path / "places.db"})
    assert b"Rijksmuseum" in output
