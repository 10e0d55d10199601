import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

struct MergeTests {
  let scratch = Scratch()

  /// Few titles and page ids, so that rows meet each other in every way.
  private func records(_ count: Int, using random: inout SeededRandom) -> [ArticleRecord] {
    (0..<count).map { _ in
      var record = ArticleRecord(
        pageID: random.chance(0.6) ? 1 + random.integer(below: 6) : nil, title: "Title \(random.integer(below: 8))",
        coordinate: Coordinate(random.pick([0, 0.0005, 0.005, 1]) + random.number(0...0.0001), 0))
      record.links = random.chance(0.5) ? random.integer(below: 9) : nil
      return record
    }
  }

  @Test func oneByOneGivesWhatRewritingGives() throws {
    var random = SeededRandom(seed: 21)
    let ways: [(Writer) throws -> any ArticleMerge] = [{ ArticleRewrite($0) }, { ArticleUpdate($0) }]
    for round in 0..<rounds(60, soak: 2000) {
      var stored = records(5, using: &random)
      for index in stored.indices where stored[index].pageID != nil && random.chance(0.5) {
        stored[index].fetchedAt = Timestamp(milliseconds: 1)
      }
      let table = try scratch.write(records(7, using: &random).table, to: "table.tsv")
      let outcomes = try ways.enumerated().map { index, way in
        let places = try scratch.database(named: "\(round)-\(index).db")
        try places.store(stored)
        try places.repack(ifRecentExceeds: 0, share: 0)
        let summary = try places.importTable(TableFile(path: table.path), language: "en", merge: way) { _ in }
        #expect(try places.check() == [])
        return try places.top(.max, in: .world).articles.map { "\($0.record)" } + summary.notices
      }
      #expect(outcomes[0] == outcomes[1], "round \(round)")
    }
  }

  @Test func fewRowsLeaveThePackedArticlesAloneUntilTheyPileUp() throws {
    let places = try scratch.database(Synthetic.articles(100))
    func recentCount(afterImporting count: Int, firstID: Int) throws -> Int {
      try scratch.database(Synthetic.articles(count, around: Coordinate(1, 1), within: 99, firstID: firstID))
      return try places.allArticles().count { $0.rowID >= 1 << 30 }
    }
    #expect(try recentCount(afterImporting: 20, firstID: 200) == 20)
    #expect(try recentCount(afterImporting: 20, firstID: 300) == 0)
  }
}
