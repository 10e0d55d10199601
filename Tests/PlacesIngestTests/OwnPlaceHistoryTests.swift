import Foundation
import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// Random histories of tables, ingests, dumps and saving, among places that share few titles and page ids.
///
/// Each place has a description that no other has, by which the test knows it without the library's rule.
struct OwnPlaceHistoryTests {
  private struct OwnPlace {
    let pageID: Int?
    let title: String
    let site: Coordinate
    let mark: String
  }

  private struct History {
    private static let titles = ["Paris", "Starbucks", "Springfield", "Home"]
    private static let pageIDs = Array(1...6)

    var random: SeededRandom
    let rig: Rig
    private var ownPlaces: [OwnPlace] = []
    /// Where each own place was last imported, by its mark.
    private var imported: [String: Coordinate] = [:]
    private var savedMarks: [String] = []
    private var pages: [Int: ArticleRecord] = [:]

    init(seed: Int) throws {
      random = SeededRandom(seed: seed)
      rig = try Rig([])
      // Branches stand 200 m apart. No place has both the page id and the title of another.
      for index in 0..<8 {
        let site = Rig.home.moved(by: 200 * Double(index), towards: 0)
        ownPlaces.append(OwnPlace(pageID: nil, title: Self.titles[index / 4], site: site, mark: "own \(index)"))
      }
      for index in 8..<16 {
        let pageID = Self.pageIDs[index / 2 - 4]
        let title = Self.titles[(pageID + 1 + index % 2 * 2) % 4]
        let site = Rig.home.moved(by: 2000 * Double(index - 7), towards: 270)
        ownPlaces.append(OwnPlace(pageID: pageID, title: title, site: site, mark: "own \(index)"))
      }
    }

    mutating func step() async throws {
      switch random.integer(below: 8) {
      case 0, 1: try importTable()
      case 2, 3: editWiki()
      case 4:
        let refreshes = random.chance(0.8)
        try await rig.ingest(meters: 19_000) { $0.refreshes = refreshes }
      case 5:
        rig.clock.sleep(seconds: 86_400)
        try rig.importDump(Array(pages.values), dated: rig.clock.now.dayText.filter(\.isNumber))
      default: try toggleSaved()
      }
    }

    private mutating func importTable() throws {
      var lines: [String] = []
      for place in ownPlaces.shuffled(using: &random).prefix(1 + random.integer(below: 6)) {
        let position = random.point(near: place.site, within: 40)
        imported[place.mark] = position
        let pageID = place.pageID?.description ?? ""
        lines.append("\(pageID),\(place.title),\(position.latitude),\(position.longitude),\(place.mark)")
      }
      try rig.importRows(lines.joined(separator: "\n"), by: random.pick(OwnPlaceTests.Way.allCases))
    }

    /// A page is made, renamed, moved or deleted.
    private mutating func editWiki() {
      let pageID = random.pick(Self.pageIDs)
      let title = Self.titles[(pageID + random.integer(below: 2) * 2) % 4]
      let site = Rig.home.moved(by: 2500 * Double(pageID), towards: 90)
      var page = ArticleRecord(pageID: pageID, title: title, coordinate: random.point(near: site, within: 600))
      page.description = "page \(pageID)"
      let isTitleFree = !pages.values.contains { $0.title == title && $0.pageID != pageID }
      pages[pageID] = isTitleFree && random.chance(0.75) ? page : nil
      let current = pages.values.sorted { $0.title < $1.title }
      rig.wiki.change { $0.pages = current }
    }

    private mutating func toggleSaved() throws {
      let articles = try rig.places.top(.max, in: .world).articles
      guard !articles.isEmpty else { return }
      let article = random.pick(articles)
      let mark = try #require(article.description)
      if try rig.places.save(article) {
        savedMarks.append(mark)
      } else {
        let index = try #require(try rig.places.savedArticles().firstIndex { $0.article == article })
        try rig.places.unsave(article)
        savedMarks.remove(at: index)
      }
    }

    func check(_ comment: Comment) throws {
      let own = try rig.stored.filter { $0.description?.hasPrefix("own") == true }
      let expected = imported.map { "\($0.key) at \($0.value)" }.sorted()
      #expect(own.map { "\($0.description ?? "") at \($0.coordinate)" }.sorted() == expected, comment)
      let entries = try rig.places.savedArticles()
      #expect(entries.count == savedMarks.count, comment)
      for (entry, mark) in zip(entries, savedMarks) {
        #expect(entry.article?.description == mark || entry.article == nil && mark.hasPrefix("page"), comment)
      }
    }
  }

  @Test(arguments: 0..<rounds(12, soak: 400)) func noOwnPlaceOrSavedEntryIsLostOrMoved(seed: Int) async throws {
    var history = try History(seed: seed)
    for step in 0..<50 {
      try await history.step()
      try history.check("step \(step)")
    }
    #expect(try history.rig.places.check() == [])
  }
}
