PREFIX ?= /usr/local
VERSION = $(shell $(DIST_BINARY) --version | cut -d' ' -f2)
SWIFT_FILES = Package.swift Migrations Sources Tests Benchmarks

# The installed command carries Swift's runtime, so it needs neither the toolchain nor this folder.
DIST_BUILD = --scratch-path .build/dist -c release --product placesdb --static-swift-stdlib
DIST_BINARY = .build/dist/release/placesdb

.PHONY: demo test test-apple-sqlite test-newest-sqlite install uninstall dist bench bench-peers soak fuzz lint lint-rivals format folding-table libraries standalone

demo: libraries
	swift build --product placesdb
	@scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && export PLACESDB="$$scratch/demo.db" && set -x && \
	  .build/debug/placesdb ingest --sample && .build/debug/placesdb near 52.35 4.83 --radius 10km

test: libraries
	swift test $(ARGS)

test-apple-sqlite: libraries
	folder=$$(.ci/apple-sqlite) && .ci/test-on-sqlite "$$folder" $(ARGS)

test-newest-sqlite: libraries
	[ -d .build/newest-sqlite ] || micromamba create -q -y -p .build/newest-sqlite -c conda-forge libsqlite
	mkdir -p .build/newest-sqlite/alone && ln -sf ../lib/libsqlite3.so.0 .build/newest-sqlite/alone
	.ci/test-on-sqlite .build/newest-sqlite/alone $(ARGS)

install: standalone
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -s $(DIST_BINARY) "$(DESTDIR)$(PREFIX)/bin/placesdb"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/placesdb"

dist: standalone
	rm -rf dist && mkdir -p dist/placesdb-$(VERSION)
	install -s $(DIST_BINARY) dist/placesdb-$(VERSION)/placesdb
	cp -R README.md CHANGELOG.md LICENSE NOTICE.md docs dist/placesdb-$(VERSION)
	tar -C dist -czf dist/placesdb-$(VERSION)-$$(uname -s | tr A-Z a-z)-$$(uname -m).tar.gz placesdb-$(VERSION)

bench: libraries
	@swift build -c release >&2
	@.build/release/PlacesBenchmarks $(ARGS)

bench-peers: libraries
	@.ci/need postgresql-15-postgis-3 libsqlite3-mod-spatialite redis-server default-jdk-headless liblucene8-java \
	  python3-pandas python3-scipy
	@swift build -c release >&2
	@Benchmarks/with-peers .build/release/PlacesBenchmarks $(ARGS)

soak: libraries
	PLACESDB_SOAK=1 swift test -c release -Xswiftc -enable-testing $(ARGS)

FUZZ_SECONDS ?= 60
fuzz: libraries
	Tests/Fuzz/run $(FUZZ_SECONDS) $(ARGS)

lint:
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)

# The benchmark's rivals are written in Java and Python.
lint-rivals:
	@.ci/need default-jdk-headless liblucene8-java checkstyle flake8 mypy python3-numpy
	checkstyle -c /google_checks.xml -p Benchmarks/Rivals/checkstyle.properties Benchmarks/Rivals/*.java
	javac -Xlint:all -Werror -cp "$$(echo /usr/share/java/lucene-core-8*.jar)" -d .build/rivals Benchmarks/Rivals/*.java
	/usr/bin/flake8 Benchmarks/Rivals
	/usr/bin/mypy --strict --ignore-missing-imports --cache-dir .build/mypy Benchmarks/Rivals/*.py

format:
	swift format --in-place --recursive --parallel $(SWIFT_FILES)

# The file's indexes depend on this table, so a new one needs a new format version: see docs/database.md.
folding-table:
	swift Sources/GenerateFolding/main.swift > .build/FoldingTable.swift
	mv .build/FoldingTable.swift Sources/PlacesDB/Text/FoldingTable.swift

libraries:
	@.ci/need libsqlite3-dev zlib1g-dev

standalone: libraries
	@.ci/need libcurl4-openssl-dev libxml2-dev
	swift build $(DIST_BUILD)
