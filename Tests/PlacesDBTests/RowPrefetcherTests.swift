import Foundation
import PlacesTestSupport
import Testing

@testable import PlacesDB

/// A wrong hint changes no answer, so only these tests would notice one.
struct RowPrefetcherTests {
  private static let articleCount = 3000

  let scratch = Scratch()
  let file: URL

  init() throws { file = try scratch.database(Synthetic.articles(Self.articleCount)).url }

  /// How many articles have their own title in the cell that is found for them.
  private func foundCount(usesMemoryMap: Bool = true) throws -> Int {
    var configuration = PlacesDatabase.Configuration()
    configuration.usesMemoryMap = usesMemoryMap
    let places = try PlacesDatabase(contentsOf: file, configuration: configuration)
    let articles = try places.allArticles()
    return try places.read { reader in
      let ids = articles.map(\.rowID)
      let leaves = reader.cache?.state.rows?.leaves(of: ids, in: reader.connection, fromDisk: true) ?? []
      return zip(articles, leaves).count { article, leaf in
        // A cell's title comes after some 30 bytes.
        leaf.page.cell(leaf.cellIndex).prefix(40 + article.title.utf8.count).contains(article.title.utf8)
      }
    }
  }

  /// The smallest pages make the table three levels deep.
  @Test(arguments: [512, 4096, 16_384]) func findsTheCellOfEachRow(pageSize: Int) throws {
    try Connection(path: file.path, creating: false).execute("PRAGMA page_size = \(pageSize); VACUUM")
    // Nothing says where the table's last page ends.
    #expect(try foundCount() >= Self.articleCount - pageSize / 50)
  }

  @Test func readsNothingWithoutAMapThatIsUpToDate() throws {
    #expect(try foundCount(usesMemoryMap: false) == 0)
    try Connection(path: file.path, creating: false).execute("PRAGMA journal_mode = WAL")
    #expect(try foundCount() == 0)
  }

  /// Each replaces the cell count, or every byte after it, in the table's root.
  @Test(arguments: [3..<5, 5..<4096], [0x00, 0x7f, 0xff] as [UInt8])
  func damagedRootIsAnError(offsets: Range<Int>, byte: UInt8) throws {
    let root = try #require(
      try Connection(path: file.path, creating: false).integer(
        "SELECT rootpage FROM sqlite_master WHERE name = 'article'"))
    var bytes = try Data(contentsOf: file)
    for offset in offsets { bytes[(root - 1) * 4096 + offset] = byte }
    try bytes.write(to: file)
    let connection = try Connection(path: file.path, creating: false)
    try connection.execute("PRAGMA mmap_size = 100000000; BEGIN")
    let rows = try #require(try RowPrefetcher(for: connection))
    rows.prefetch(1...Self.articleCount, in: connection, fromDisk: true)
    #expect(failure { try PlacesDatabase(contentsOf: file).top(.max, in: .world) }?.code == .damaged)
  }
}
