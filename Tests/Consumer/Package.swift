// swift-tools-version: 6.0
import PackageDescription

// Example apps. `.ci/installation` builds and runs them away from the checkout, against a clone named placesdb.
func library(_ name: String) -> Target.Dependency { .product(name: name, package: "placesdb") }

let package = Package(
  name: "Consumer",
  platforms: [.macOS(.v15)],
  dependencies: [.package(url: Context.environment["PLACESDB_GIT_URL"] ?? "", branch: "tested")],
  targets: [
    .executableTarget(name: "Consumer", dependencies: [library("PlacesDB")]),
    .target(name: "Walkthrough", dependencies: [library("PlacesDB"), library("PlacesModel")]),
    .executableTarget(name: "OfflineApp", dependencies: ["Walkthrough"]),
    .executableTarget(name: "OnlineApp", dependencies: ["Walkthrough", library("PlacesIngest")]),
  ]
)
