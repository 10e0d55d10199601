// swift-tools-version: 6.0
import PackageDescription

let pageStyles = ["layout", "lists", "map", "panel", "theme"]
let pageScripts =
  [
    "api", "articles", "base-map", "canvas-layer", "card", "coverage", "dom", "export", "fetching", "filters",
    "geometry", "ground", "icons", "keys", "labels", "list", "list-editor", "main", "map", "messages", "notes",
    "origin", "passed-over", "pin", "pins", "placement", "position", "results", "route", "route-drawing", "saved",
    "search",
    "server-source", "settings", "sheet", "source", "storage", "token", "view",
  ]
  + [
    "catalogue", "exports", "finder", "folding", "offline", "projection", "routes", "site-ground", "site-lists",
    "site-source",
  ].map { "site/" + $0 }
  + [
    "drawing", "layer", "lettering", "named-lines", "protobuf", "schemas", "styles", "tile-store", "vector-tile",
    "worker", "zooms",
  ].map { "streets/" + $0 }
let pageFiles =
  ["index.html", "icon.svg", "icon.png", "service-worker/service-worker.js"] + pageStyles.map { "styles/\($0).css" }
  + pageScripts.map { "scripts/\($0).js" }
let pageTypes =
  ["leaflet.d.ts", "types.d.ts", "tsconfig.json"].map { "scripts/" + $0 }
  + ["worker.d.ts", "tsconfig.json"].map { "service-worker/" + $0 }

let kindLanguages = ["de", "en", "es", "fr", "it", "ja", "nl", "ru", "uk", "zh"]

// Apple's SDKs have libxml2. On a Mac, pkg-config would hand Homebrew's flags to a build for iOS too.
#if os(macOS)
  let libXMLPackage: String? = nil
#else
  let libXMLPackage: String? = "libxml-2.0"
#endif

let privacyManifest = Target.Dependency.target(
  name: "PlacesPrivacy", condition: .when(platforms: [.iOS, .macOS, .macCatalyst, .tvOS, .watchOS, .visionOS]))

/// What the command and the server are both built on.
let frontEndLibraries: [Target.Dependency] = [
  "PlacesDB", "PlacesCommon", "PlacesParsing", "PlacesInput", "PlacesExport", "PlacesIngest", "PlacesService",
  "PlacesStreets",
]

/// Optimising the tests' own code would take minutes, and save seconds.
func tests(_ name: String, alsoUsing dependencies: [Target.Dependency] = []) -> Target {
  .testTarget(name: name, dependencies: ["PlacesTestSupport"] + dependencies, swiftSettings: [.unsafeFlags(["-Onone"])])
}

let package = Package(
  name: "placesdb",
  platforms: [.macOS(.v15), .iOS(.v18)],
  products: [
    .library(name: "PlacesDB", targets: ["PlacesDB"]),
    .library(name: "PlacesFormats", targets: ["PlacesFormats", "PlacesParsing", "PlacesInput", "PlacesExport"]),
    .library(name: "PlacesIngest", targets: ["PlacesIngest"]),
    .library(name: "PlacesModel", targets: ["PlacesModel"]),
    .executable(name: "placesdb", targets: ["PlacesCLI"]),
  ],
  targets: [
    .systemLibrary(name: "PlacesSQLite", providers: [.apt(["libsqlite3-dev"])]),
    .systemLibrary(name: "PlacesZlib", providers: [.apt(["zlib1g-dev"])]),
    .systemLibrary(name: "PlacesLibXML", pkgConfig: libXMLPackage, providers: [.apt(["libxml2-dev"])]),
    .systemLibrary(
      name: "PlacesMicroHTTPD", pkgConfig: "libmicrohttpd",
      providers: [.apt(["libmicrohttpd-dev"]), .brew(["libmicrohttpd"])]),
    .target(name: "PlacesPrivacy", resources: [.copy("PrivacyInfo.xcprivacy")]),
    .target(name: "PlacesAtlas", exclude: ["atlas.bin"]),
    .target(name: "PlacesBaseMap", exclude: ["base-map.gz"]),
    .target(
      name: "PlacesMigrations", path: "Migrations",
      resources: [.embedInCode("v1_initial.sql"), .embedInCode("v2_shapes.sql"), .embedInCode("v3_blocks.sql")]),
    .target(
      name: "PlacesDB", dependencies: ["PlacesSQLite", "PlacesMigrations", "PlacesAtlas", privacyManifest],
      resources: kindLanguages.map { .embedInCode("Model/Kinds/Words/\($0).txt") }),
    .target(name: "PlacesCommon", dependencies: ["PlacesDB", "PlacesZlib"]),
    .target(name: "PlacesParsing", dependencies: ["PlacesDB", "PlacesCommon"]),
    .target(
      name: "PlacesInput", dependencies: ["PlacesDB", "PlacesCommon", "PlacesParsing", "PlacesZlib", "PlacesLibXML"]),
    .target(name: "PlacesExport", dependencies: ["PlacesDB", "PlacesCommon", "PlacesZlib", "PlacesBaseMap"]),
    .target(name: "PlacesFormats", dependencies: ["PlacesParsing", "PlacesInput", "PlacesExport"]),
    .target(name: "PlacesIngest", dependencies: ["PlacesDB", "PlacesCommon", "PlacesParsing", "PlacesInput"]),
    .target(name: "PlacesStreets", dependencies: ["PlacesDB", "PlacesCommon", "PlacesInput", "PlacesIngest"]),
    .target(name: "PlacesModel", dependencies: ["PlacesDB", "PlacesParsing"]),
    .target(name: "PlacesService", dependencies: ["PlacesDB", "PlacesCommon", "PlacesParsing", "PlacesExport"]),
    .target(
      name: "PlacesServer",
      dependencies: frontEndLibraries + ["PlacesMicroHTTPD"],
      exclude: pageTypes.map { "Page/" + $0 },
      resources: [.embedInCode("API/schemas.json")] + pageFiles.map { .embedInCode("Page/" + $0) }),
    .executableTarget(name: "PlacesCLI", dependencies: frontEndLibraries + ["PlacesServer"]),

    .target(name: "PlacesTestSupport", dependencies: frontEndLibraries + ["PlacesFormats"], path: "Tests/Support"),
    .executableTarget(
      name: "PlacesBenchmarks", dependencies: ["PlacesTestSupport"], path: "Benchmarks",
      exclude: ["with-peers", "build-release", "Querier", "Rivals"]),
    .executableTarget(name: "PlacesQuerier", dependencies: ["PlacesDB"], path: "Benchmarks/Querier"),
    tests("PlacesDBTests"), tests("PlacesFormatsTests"), tests("PlacesIngestTests"), tests("PlacesStreetsTests"),
    tests("PlacesServerTests", alsoUsing: ["PlacesServer"]), tests("PlacesCLITests"),
    tests("PlacesModelTests", alsoUsing: ["PlacesModel"]), tests("GuideTests", alsoUsing: ["PlacesModel"]),
  ]
)

// The C library, which the Makefile links from this archive. Earlier compilers cannot implement a C header.
#if compiler(>=6.3) && os(Linux)
  package.products.append(.library(name: "PlacesC", type: .static, targets: ["PlacesC"]))
  package.targets += [
    .systemLibrary(name: "PlacesCHeader"),
    .target(
      name: "PlacesC",
      dependencies: ["PlacesCHeader", "PlacesDB", "PlacesCommon", "PlacesParsing", "PlacesExport", "PlacesService"],
      exclude: ["exports.map", "placesdb.pc"]),
  ]
#endif

// It links only with libFuzzer: see `make fuzz`.
if Context.environment["PLACESDB_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(name: "PlacesFuzz", dependencies: ["PlacesTestSupport"], path: "Tests/Fuzz", exclude: ["run"]))
}
