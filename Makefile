PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*let version = "\(.*\)"/\1/p' Sources/PlacesCommon/ThisRelease.swift)
SWIFT_FILES = Package.swift Migrations Sources Tests Benchmarks

# What is installed carries Swift's runtime, so it needs neither the toolchain nor this folder.
DIST_BUILD = --scratch-path .build/dist -c release --static-swift-stdlib
DIST_BINARY = .build/dist/release/placesdb

# The C library needs Linux and Swift 6.3. Its number changes only if a program built with the old header would break.
HAS_C_LIBRARY := $(filter Linux,$(shell swift --version 2>&1 | grep -qE 'Swift version 6\.[0-2]\b' || uname -s))
C_LIBRARY_NAME = libplacesdb.so.1
C_LIBRARY = .build/$(C_LIBRARY_NAME)
C_ARCHIVE = .build/dist/release/libPlacesC.a
C_HEADER = Sources/PlacesCHeader/placesdb.h
PYTHON_TOOLS = .build/python-tools
PYTHON_RIVALS = .build/python-rivals

# A folder with leaflet.js and leaflet.css, and Leaflet's licence. The defaults are Debian's.
LEAFLET ?= /usr/share/javascript/leaflet
LEAFLET_LICENCE ?= /usr/share/doc/libjs-leaflet/copyright
PAGE = Sources/PlacesServer/Page

# The tests take several times as long unoptimised. CONFIGURATION=debug builds sooner after an edit.
CONFIGURATION ?= release
export CONFIGURATION
TEST_BUILD = -c $(CONFIGURATION) -Xswiftc -enable-testing $(SWIFT_FLAGS)

# The suites that need the earlier releases built.
RELEASE_TESTS = 'PlacesCLITests\.Release(Example)?Tests'

.PHONY: demo test-build test test-releases test-apple-sqlite test-newest-sqlite test-clients release-check
.PHONY: test-c test-python c-archive c-library wheel
.PHONY: install uninstall dist bench bench-peers soak fuzz
.PHONY: lint lint-shell lint-page lint-python lint-lua lint-lua-types lint-java lint-c
.PHONY: documentation format folding-table base-map atlas libraries standalone

demo: libraries
	swift build --product placesdb
	@rm -f .build/demo.db
	.build/debug/placesdb ingest --sample --db .build/demo.db
	.build/debug/placesdb near 52.35 4.83 --radius 10km --db .build/demo.db
	.build/debug/placesdb streets --sample --output .build/demo.pmtiles
	.build/debug/placesdb site --bbox 4.8,52.3,5,52.42 --tiles .build/demo.pmtiles --output .build/demo-site --db .build/demo.db
	@printf '\nTo open the map, with its streets:\n  %s\n' \
	  '.build/debug/placesdb serve --open --tiles .build/demo.pmtiles --db .build/demo.db'

test-build: libraries
	swift build --build-tests $(TEST_BUILD)

test: test-build
	swift test -c $(CONFIGURATION) --skip-build --skip $(RELEASE_TESTS) $(ARGS)

test-releases: test-build
	.ci/released
	.ci/released-examples
	swift test -c $(CONFIGURATION) --skip-build --filter $(RELEASE_TESTS) $(ARGS)

test-apple-sqlite: test-build
	folder=$$(.ci/apple-sqlite) && .ci/test-on-sqlite "$$folder" $(ARGS)

test-clients: test-build
	@.ci/need python3-venv
	Tests/Clients/run $(ARGS)

test-newest-sqlite: test-build
	[ -d .build/newest-sqlite ] || micromamba create -q -y -p .build/newest-sqlite -c conda-forge libsqlite
	mkdir -p .build/newest-sqlite/alone && ln -sf ../lib/libsqlite3.so.0 .build/newest-sqlite/alone
	.ci/test-on-sqlite .build/newest-sqlite/alone $(ARGS)

test-c:
	$(MAKE) install PREFIX="$(CURDIR)/.build/prefix"
	Tests/C/run "$(CURDIR)/.build/prefix"

test-python: wheel standalone
	Tests/Python/run dist/placesdb-$(VERSION)-*.whl $(DIST_BINARY) $(ARGS)

release-check:
	.ci/release-check $(STEPS)

# Leaflet and the licences. The rest of the page is inside the command.
define install_companions
install -d $(1)/leaflet
install -m 644 LICENSE NOTICE.md $(1)
install -m 644 "$(LEAFLET)/leaflet.js" "$(LEAFLET)/leaflet.css" $(1)/leaflet
install -m 644 "$(LEAFLET_LICENCE)" $(1)/leaflet/LICENSE
endef

install: standalone $(if $(HAS_C_LIBRARY),c-library)
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -s $(DIST_BINARY) "$(DESTDIR)$(PREFIX)/bin/placesdb"
	$(call install_companions,"$(DESTDIR)$(PREFIX)/share/placesdb")
ifneq ($(HAS_C_LIBRARY),)
	install -d "$(DESTDIR)$(PREFIX)/include" "$(DESTDIR)$(PREFIX)/lib/pkgconfig"
	install -m 644 $(C_HEADER) "$(DESTDIR)$(PREFIX)/include"
	install -m 644 $(C_LIBRARY) "$(DESTDIR)$(PREFIX)/lib"
	ln -sf $(C_LIBRARY_NAME) "$(DESTDIR)$(PREFIX)/lib/libplacesdb.so"
	printf 'prefix=%s\nversion=%s\n' "$(PREFIX)" $(VERSION) | cat - Sources/PlacesC/placesdb.pc \
	  > "$(DESTDIR)$(PREFIX)/lib/pkgconfig/placesdb.pc"
	[ -n "$(DESTDIR)" ] || [ "$$(id -u)" != 0 ] || ldconfig
endif

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/placesdb" "$(DESTDIR)$(PREFIX)/include/placesdb.h"
	rm -f "$(DESTDIR)$(PREFIX)"/lib/libplacesdb.so* "$(DESTDIR)$(PREFIX)/lib/pkgconfig/placesdb.pc"
	rm -rf "$(DESTDIR)$(PREFIX)/share/placesdb"

dist: standalone
	rm -rf dist/placesdb-$(VERSION) dist/*.tar.gz && mkdir -p dist/placesdb-$(VERSION)
	install -s $(DIST_BINARY) dist/placesdb-$(VERSION)/placesdb
	$(call install_companions,dist/placesdb-$(VERSION))
	cp -R README.md CHANGELOG.md docs dist/placesdb-$(VERSION)
	tar -C dist -czf dist/placesdb-$(VERSION)-$$(uname -s | tr A-Z a-z)-$$(uname -m).tar.gz placesdb-$(VERSION)

# SQLite stays out of the wheel: a second copy in a process would drop the locks of Python's own.
wheel: c-library $(PYTHON_TOOLS)
	rm -rf .build/wheel dist/*.whl && cp -R Python .build/wheel
	cp $(C_LIBRARY) .build/wheel/placesdb/libplacesdb.so
	cp LICENSE NOTICE.md .build/wheel && cp docs/python.md .build/wheel/README.md
	cd .build/wheel && PLACESDB_VERSION=$(VERSION) $(CURDIR)/$(PYTHON_TOOLS)/bin/hatchling build --target wheel
	PATH="$(CURDIR)/$(PYTHON_TOOLS)/bin:$$PATH" auditwheel repair --exclude libsqlite3.so.0 --wheel-dir dist .build/wheel/dist/*.whl

$(PYTHON_TOOLS): Python/requirements.txt
$(PYTHON_RIVALS): Tests/Python/requirements.txt
$(PYTHON_TOOLS) $(PYTHON_RIVALS):
	@.ci/need python3-venv
	/usr/bin/python3 -m venv $@
	$@/bin/pip install --quiet --disable-pip-version-check -r $^ || { rm -rf $@ && false; }
	touch $@

bench: libraries
	@swift build -c release >&2
	@.build/release/PlacesBenchmarks $(ARGS)

# Debian's SciPy and pandas are years older than those that an analyst installs.
bench-peers: wheel $(PYTHON_RIVALS)
	@.ci/need postgresql-15-postgis-3 libsqlite3-mod-spatialite redis-server default-jdk-headless liblucene8-java \
	  wrk nginx-light chromium chromium-driver
	@swift build -c release >&2
	@PYTHONPATH="$(CURDIR)/.build/wheel" Benchmarks/with-peers .build/release/PlacesBenchmarks \
	  --python $(PYTHON_RIVALS)/bin/python $(ARGS)

soak:
	PLACESDB_SOAK=1 $(MAKE) test

FUZZ_SECONDS ?= 60
fuzz: libraries
	Tests/Fuzz/run $(FUZZ_SECONDS) $(ARGS)

lint:
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)

lint-shell:
	@.ci/need shellcheck
	shellcheck $$(git grep --untracked -lE '^(#!/usr/bin/env bash|# shellcheck shell=)' -- ':!*.md')

lint-page:
	@.ci/need node-typescript eslint
	/usr/bin/tsc --project $(PAGE)/scripts
	/usr/bin/tsc --project $(PAGE)/service-worker
	NODE_PATH=/usr/share/nodejs /usr/bin/eslint --format unix --max-warnings 0 $(PAGE)

lint-python:
	@.ci/need flake8 mypy python3-numpy
	/usr/bin/flake8 Benchmarks Python Sources Tests
	/usr/bin/mypy --strict --cache-dir .build/mypy Python/placesdb
	MYPYPATH=Python /usr/bin/mypy --strict --ignore-missing-imports --cache-dir .build/mypy Benchmarks/Rivals/*.py Sources/GenerateBaseMap
	/usr/bin/mypy --strict --ignore-missing-imports --cache-dir .build/mypy Sources/GenerateAtlas

lint-c:
	@.ci/need cppcheck
	cppcheck --quiet --error-exitcode=1 --enable=warning,style,portability -I $(dir $(C_HEADER)) Tests/C
	$(CC) -std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only $(C_HEADER)

# The benchmark's script for wrk.
lint-lua:
	@.ci/need lua-check
	luacheck --quiet --std luajit --globals wrk setup init request done thread_number -- Benchmarks/Rivals

lint-lua-types:
	[ -d .build/lua ] || micromamba create -q -y -p .build/lua -c conda-forge lua-language-server
	.build/lua/bin/lua-language-server --check Benchmarks/Rivals --checklevel Warning --logpath .build/lua/log

# One of the benchmark's rivals is written in Java.
lint-java:
	@.ci/need default-jdk-headless liblucene8-java checkstyle
	checkstyle -c /google_checks.xml -p Benchmarks/Rivals/checkstyle.properties Benchmarks/Rivals/*.java
	javac -Xlint:all -Werror -cp "$$(echo /usr/share/java/lucene-core-8*.jar)" -d .build/rivals Benchmarks/Rivals/*.java

documentation: libraries
	.ci/documentation

format:
	swift format --in-place --recursive --parallel $(SWIFT_FILES)

# The file's indexes depend on this table, so a new one needs a new format version: see docs/database.md.
folding-table:
	swift Sources/GenerateFolding/main.swift > .build/FoldingTable.swift
	mv .build/FoldingTable.swift Sources/PlacesDB/Model/Text/FoldingTable.swift

base-map:
	@.ci/need libmagics++-data python3-gdal
	mkdir -p .build && /usr/bin/python3 Sources/GenerateBaseMap/main.py /usr/share/magics > .build/base-map.gz
	mv .build/base-map.gz Sources/PlacesBaseMap/base-map.gz

# Debian has no package with Natural Earth's divisions.
atlas:
	@.ci/need python3-gdal python3-numpy unicode-cldr-core
	[ -d .build/natural-earth ] || \
	  micromamba create -q -y -p .build/natural-earth -c conda-forge --no-deps cartopy_offlinedata=0.25.0
	/usr/bin/python3 -B Sources/GenerateAtlas/main.py \
	  .build/natural-earth/share/cartopy/shapefiles/natural_earth/cultural /usr/share/unicode/cldr/common > .build/atlas.bin
	mv .build/atlas.bin Sources/PlacesAtlas/atlas.bin

libraries:
	@.ci/need libsqlite3-dev zlib1g-dev libxml2-dev libmicrohttpd-dev libjs-leaflet pkgconf

standalone: libraries
	@.ci/need libcurl4-openssl-dev
	swift build $(DIST_BUILD) --product placesdb

c-archive: libraries
	swift build $(DIST_BUILD) --product PlacesC

# Swift's runtime and zlib are linked in, and exports.map hides them. The archive is made into one object first, since
# swiftc exports nothing from an archive. A library that starts threads must never be unloaded.
C_LINKER_FLAGS = -soname=$(C_LIBRARY_NAME) --version-script=Sources/PlacesC/exports.map --no-undefined --gc-sections \
  --strip-all -znodelete -znostart-stop-gc
c-library: c-archive
	mkdir -p .build/c-library && ln -sf "$$($(CC) -print-file-name=libz.a)" .build/c-library
	$(LD) -r --whole-archive $(C_ARCHIVE) -o .build/c-library/placesdb.o
	swiftc -emit-library -static-stdlib -use-ld=lld -no-toolchain-stdlib-rpath .build/c-library/placesdb.o -o $(C_LIBRARY) \
	  -L .build/c-library -l_FoundationCShims -l_FoundationCollections $(addprefix -Xlinker ,$(C_LINKER_FLAGS))
