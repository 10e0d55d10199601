import Foundation
import PlacesTestSupport
import Testing

/// The layers of `PlacesDB` are folders of one module, so the compiler cannot keep them apart by itself.
struct LayerTests {
  /// Each may use only itself and those before it.
  private static let layers = ["Model", "SQLite", "Store", "Queries"]

  private let sources = projectFolder.appending(path: "Sources/PlacesDB")

  /// The code of each Swift file under a folder, without its comments.
  private func code(under folder: URL) throws -> [(path: String, text: String)] {
    try FileManager.default.subpathsOfDirectory(atPath: folder.path).filter { $0.hasSuffix(".swift") }.map { path in
      let lines = try String(contentsOf: folder.appending(path: path), encoding: .utf8).split(separator: "\n")
      return (path, lines.filter { !$0.drop(while: \.isWhitespace).hasPrefix("//") }.joined(separator: "\n"))
    }
  }

  @Test func everyFileIsInALayer() throws {
    #expect(
      try FileManager.default.contentsOfDirectory(atPath: sources.path).sorted()
        == (Self.layers + ["PlacesDB.docc"]).sorted())
  }

  /// The compiler is the judge, since a method in an extension can call upwards without naming any type.
  @Test(arguments: 1..<layers.count) func lowerLayersCompileWithoutThoseAbove(count: Int) throws {
    let scratch = Scratch()
    // What the package manager generates, and what the store takes from the migrations' module.
    let words = try FileManager.default.contentsOfDirectory(atPath: sources.appending(path: "Model/Kinds/Words").path)
    let members = words.map { "static let \($0.replacing(".", with: "_")) = [UInt8]()\n" }
    let resources = try scratch.write("enum PackageResources {\n\(members.joined())}", to: "r.swift")
    let migrations = try scratch.write(
      "package enum Migrations { package static let scripts = [String]() }", to: "m.swift")
    let common = ["swiftc", "-package-name", "layers", "-swift-version", "6"]
    try ChildProcess.output(
      of: common + ["-emit-module", "-module-name", "PlacesMigrations", migrations.path]
        + ["-o", scratch["PlacesMigrations.swiftmodule"].path])
    let files = try Self.layers.prefix(count).flatMap { layer in
      try code(under: sources.appending(path: layer)).map { sources.appending(path: layer + "/" + $0.path).path }
    }
    let search =
      ["-I", scratch.folder.path]
      + ["PlacesSQLite", "PlacesAtlas/include"].flatMap { ["-I", projectFolder.appending(path: "Sources/" + $0).path] }
    #expect(throws: Never.self) {
      try ChildProcess.output(
        of: common + ["-typecheck", "-wmo", "-module-name", "PlacesDB", resources.path] + search + files)
    }
  }

  @Test func queriesReachSQLiteOnlyThroughTheStore() throws {
    let users = try code(under: sources).filter { $0.text.contains(/\b([cC]onnection|Statement|SQLRow|sqlite3_)/) }
    #expect(!users.isEmpty && users.map(\.path).filter { $0.hasPrefix("Queries/") || $0.hasPrefix("Model/") } == [])
  }

  /// docs/architecture.md says what each of these is for.
  @Test func unsafeCodeStaysInItsPlaces() throws {
    let places = [
      "SQLite/", "Model/Records/", "Model/Support/", "Model/Text/FoldedText", "Store/Cache/SharedCache",
      "Store/Packing/StagedArticles", "Store/Trees/Node.", "Store/Trees/NodeBlob", "Store/Trees/DistanceWalk",
      "Store/Trees/Tournament", "Model/Countries/Atlas",
    ]
    let users = try code(under: sources).filter { $0.text.contains(/[uU]nsafe|Unmanaged/) }.map(\.path)
    #expect(!users.isEmpty && users.filter { !places.contains(where: $0.hasPrefix) } == [])
  }

  /// Re-exports are the exception: programs that follow the released guide import only the three products.
  @Test func noSourceUsesAnUnderscoredFeature() throws {
    let users = try code(under: projectFolder.appending(path: "Sources"))
      .filter { $0.text.replacing("@_exported import", with: "").contains(/@_|\._[a-z]+[A-Z]/) }
    #expect(users.map(\.path) == [])
  }
}
