// swift-tools-version: 6.0
import Foundation
import PackageDescription

// A program for each release that runs the Swift of its README and guide, as an app of its own would.
// `.ci/released-examples` builds a copy in .build/examples, after adding those pages' code from the history.

let libraries: [Target.Dependency] = ["PlacesDB", "PlacesFormats", "PlacesIngest"].map {
  .product(name: $0, package: "placesdb")
}
let programs = try FileManager.default.contentsOfDirectory(atPath: Context.packageDirectory + "/Sources")
  .filter { $0.hasPrefix("Release") }

let package = Package(
  name: "Examples",
  platforms: [.macOS(.v15)],
  dependencies: [.package(name: "placesdb", path: "../..")],
  targets: [.target(name: "Fixture", dependencies: libraries)]
    + programs.map { .executableTarget(name: $0, dependencies: libraries + ["Fixture"]) }
)
