// swift-tools-version: 6.0
import PackageDescription

// An app that only queries. `.ci/installation` builds it away from the checkout, against a clone named placesdb.
let package = Package(
  name: "Consumer",
  platforms: [.macOS(.v15)],
  dependencies: [.package(url: Context.environment["PLACESDB_GIT_URL"] ?? "", branch: "tested")],
  targets: [.executableTarget(name: "Consumer", dependencies: [.product(name: "PlacesDB", package: "placesdb")])]
)
