"""Makes the database that the clients are tried on: places.py PLACESDB"""

import os
import sqlite3
import subprocess
import sys

# A line of towers northwards from 52, 5, about 111 m apart. The farther, the more is linked to it.
COUNT = 700
INTRODUCTION = "Tower 1 is invented. It has two sentences."
PICTURE = b"GIF89a invented"


def main():
    rows = [f"{n},Tower {n},{52 + n / 1000},5,Invented tower,{n},{1000 + n}\n" for n in range(1, COUNT + 1)]
    table = "page_id,title,lat,lon,description,links,length\n" + "".join(rows)
    subprocess.run([sys.argv[1], "import", "-"], input=table, text=True, check=True)
    with sqlite3.connect(os.environ["PLACESDB"]) as database:
        database.execute("INSERT INTO introduction VALUES (1, 1, 0, ?)", [INTRODUCTION])
        database.execute("UPDATE article SET placesdb_thumbnail = 'https://pictures.invalid/1' WHERE page_id = 1")
        database.execute("DELETE FROM setting WHERE name = 'kind_rules'")
        database.execute(
            "INSERT INTO picture (url, fetched_at, media_type, data) VALUES (?, 0, 'image/gif', ?)",
            ["https://pictures.invalid/1", PICTURE],
        )
    # No table has a column for pictures. With its kinds in doubt, the upgrade derives the records from the rows again.
    subprocess.run([sys.argv[1], "upgrade"], check=True)
    subprocess.run([sys.argv[1], "locations", "add", "52", "5", "--name", "Home"], check=True)
    subprocess.run([sys.argv[1], "saved", "add", "Tower 2"], check=True)


if __name__ == "__main__":
    main()
