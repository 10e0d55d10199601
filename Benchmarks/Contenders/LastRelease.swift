import Foundation
import PlacesDB
import PlacesTestSupport

/// The last release, built in release mode, with a file of its own format that has the suite's articles.
struct LastRelease {
  static let name = "the last release"

  let command: String
  let querier: String
  let file: URL

  /// `folder` is what `build-release` prints.
  init(folder: String, for suite: Suite) throws {
    command = folder + "/placesdb"
    querier = folder + "/PlacesQuerier"
    file = suite.folder.appending(path: "released.db")
    guard !FileManager.default.fileExists(atPath: file.path) else { return }
    announce("Importing the articles with \(Self.name)")
    try ChildProcess.output(of: [command, "import", suite.table.path, "--db", file.path])
    // A table cannot give what follows. None of it changes the order, and the tables of coverage are alike.
    let connection = try Connection(path: file.path, creating: false)
    try connection.run("ATTACH ? AS own", suite.main.database.url.path)
    try connection.execute(
      """
      UPDATE main.article SET languages = a.languages, thumbnail_url = a.thumbnail_url, image = a.image,
        fetched_at = a.fetched_at FROM own.article a WHERE a.id = main.article.id;
      INSERT INTO main.area SELECT * FROM own.area;
      INSERT INTO main.coverage SELECT * FROM own.coverage;
      INSERT INTO main.coverage_index SELECT * FROM own.coverage_index;
      DETACH own; VACUUM
      """)
  }
}
