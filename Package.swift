// swift-tools-version: 6.0
import PackageDescription

let package = Package(
  name: "placesdb",
  platforms: [.macOS(.v15), .iOS(.v18)],
  products: [
    .library(name: "PlacesDB", targets: ["PlacesDB"]),
    .library(name: "PlacesFormats", targets: ["PlacesFormats"]),
    .library(name: "PlacesIngest", targets: ["PlacesIngest"]),
    .executable(name: "placesdb", targets: ["PlacesCLI"]),
  ],
  targets: [
    .systemLibrary(name: "PlacesSQLite", providers: [.apt(["libsqlite3-dev"])]),
    .systemLibrary(name: "PlacesZlib", providers: [.apt(["zlib1g-dev"])]),
    .target(
      name: "PlacesMigrations", path: "Migrations",
      resources: [.embedInCode("v1_initial.sql"), .embedInCode("v2_shapes.sql")]),
    .target(
      name: "PlacesDB", dependencies: ["PlacesSQLite", "PlacesMigrations"],
      resources: [.embedInCode("Kinds/vocabulary.txt")]),
    .target(name: "PlacesFormats", dependencies: ["PlacesDB", "PlacesZlib"]),
    .target(name: "PlacesIngest", dependencies: ["PlacesDB", "PlacesFormats"]),
    .executableTarget(name: "PlacesCLI", dependencies: ["PlacesDB", "PlacesFormats", "PlacesIngest"]),

    .target(name: "PlacesTestSupport", dependencies: ["PlacesIngest"], path: "Tests/Support"),
    .executableTarget(
      name: "PlacesBenchmarks", dependencies: ["PlacesTestSupport"], path: "Benchmarks",
      exclude: ["with-peers", "build-release", "Querier", "Rivals"]),
    .executableTarget(name: "PlacesQuerier", dependencies: ["PlacesDB"], path: "Benchmarks/Querier"),
    .testTarget(name: "PlacesDBTests", dependencies: ["PlacesTestSupport"]),
    .testTarget(name: "PlacesFormatsTests", dependencies: ["PlacesTestSupport"]),
    .testTarget(name: "PlacesIngestTests", dependencies: ["PlacesTestSupport"]),
    .testTarget(name: "PlacesCLITests", dependencies: ["PlacesTestSupport"]),
    .testTarget(name: "GuideTests", dependencies: ["PlacesTestSupport"]),
  ]
)

// It links only with libFuzzer: see `make fuzz`.
if Context.environment["PLACESDB_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(name: "PlacesFuzz", dependencies: ["PlacesTestSupport"], path: "Tests/Fuzz", exclude: ["run"]))
}
