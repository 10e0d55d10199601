import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// The journal of an interrupted write is played into its own file, and into no other.
struct JournalTests {
  let scratch = Scratch()

  /// Copies a file and its journal in the middle of a write, as a kill would leave them.
  private func interruptWrite(to name: String, leaving copy: String, synchronous: String = "FULL") throws {
    let writer = try Connection(path: scratch[name].path, creating: false)
    try writer.execute(
      """
      PRAGMA synchronous = \(synchronous); PRAGMA cache_size = 5; BEGIN;
      UPDATE article SET description = hex(zeroblob(200))
      """)
    for suffix in ["", "-journal"] {
      try Data(contentsOf: scratch[name + suffix]).write(to: scratch[copy + suffix])
    }
  }

  @Test(arguments: ["FULL", "OFF"]) func ownJournalIsPlayed(synchronous: String) throws {
    let expected = try scratch.database(Synthetic.articles(600)).allArticles()
    let before = try Data(contentsOf: scratch["places.db"])
    try interruptWrite(to: "places.db", leaving: "killed.db", synchronous: synchronous)
    #expect(try Data(contentsOf: scratch["killed.db"]) != before)
    #expect(try PlacesDatabase(contentsOf: scratch["killed.db"]).allArticles() == expected)
  }

  @Test(arguments: ["other articles", "a later copy", "a pack", "as large and as old"]) func foreignJournalIsRefused(
    replacement: String
  )
    throws
  {
    let places = try scratch.database(Synthetic.articles(600))
    try interruptWrite(to: "places.db", leaving: "killed.db")
    switch replacement {
    case "other articles": try scratch.database(Synthetic.articles(900, seed: 2), named: "good.db")
    case "as large and as old": try scratch.database(Synthetic.articles(600), named: "good.db")
    case "a pack": try places.writePack(top: 300, to: scratch["good.db"])
    default:
      try FileManager.default.copyItem(at: places.url, to: scratch["good.db"])
      try scratch.database(Synthetic.articles(900, seed: 2), named: "good.db")
    }
    let good = try Data(contentsOf: scratch["good.db"])
    try replaceFile(at: scratch["killed.db"], with: scratch["good.db"])

    for access in [PlacesDatabase.Access.readOnly, .readWrite] {
      let error = failure { try PlacesDatabase(contentsOf: scratch["killed.db"], access: access) }
      #expect(error?.code == .conflict && error?.reason.hasSuffix("killed.db-journal") == true)
    }
    #expect(try Data(contentsOf: scratch["killed.db"]) == good)
    try FileManager.default.removeItem(at: scratch["killed.db-journal"])
    #expect(try PlacesDatabase(contentsOf: scratch["killed.db"]).check() == [])
  }
}
