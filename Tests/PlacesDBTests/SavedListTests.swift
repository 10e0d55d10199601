import PlacesDB
import PlacesTestSupport
import Testing

/// Named, ordered lists with notes, and the places that only they have.
struct SavedListTests {
  private static let hotel = Location(name: "Our hotel", coordinate: Synthetic.london)

  let scratch = Scratch()
  let places: PlacesDatabase
  let best: [Article]

  init() throws {
    places = try scratch.database(Synthetic.articles(300, around: Synthetic.london, within: 5000))
    best = try places.top(4, in: .world).articles
  }

  private func titles(on list: String? = nil) throws -> [String] { try places.savedArticles(on: list).map(\.title) }

  @Test func eachListHasItsOwnOrderAndNotes() throws {
    for article in best { try places.save(article, to: " Day  one ") }
    #expect(
      try places.save(best[1], to: "Rain", note: "Indoors") && !places.save(best[1], to: "day ONE", note: "At ten"))
    #expect(try places.lists().map { "\($0.name) \($0.count)" } == ["Saved 0", "Day one 4", "Rain 1"])
    #expect(try places.savedEntries(of: best[1]).map(\.note) == ["At ten", "Indoors"])
    #expect(failure { try places.save(best[1], note: "Which?") }?.code == .conflict)

    let entries = try places.savedArticles(on: "Day one")
    try places.move(entries[3].id, to: 0)
    try places.move(entries[0].id, to: .max)
    try places.unsave(entries[2])
    try places.save(best[2], to: "Day one")
    #expect(try titles(on: "Day one") == [3, 1, 0, 2].map { best[$0].title })
    #expect(failure { try places.setNote("Gone", of: entries[2].id) }?.code == .notFound)

    try places.setNote(" ", of: entries[1].id)
    try places.renameList(named: "rain", to: "Wet")
    #expect(failure { try places.renameList(named: "Wet", to: "saved") }?.code == .conflict)
    #expect(
      try places.savedEntries(of: best[1]).map { "\($0.list) \($0.note ?? "-")" } == ["Day one -", "Wet Indoors"])
    try places.removeList(named: "Day one")
    #expect(try titles() == [best[1].title] && !places.isSaved(best[0]))
  }

  @Test func badNamesAndNotesChangeNothing() throws {
    let long = String(repeating: "x", count: SavedArticle.maximumNoteLength + 1)
    #expect(failure { try places.save(best[0], to: "New", note: long) }?.code == .limitExceeded)
    #expect(failure { try places.addList(named: long) }?.code == .limitExceeded)
    #expect(failure { try places.addList(named: " ") }?.code == .invalidInput)
    #expect(failure { try places.top(1, in: .world, filter: Filter(lists: ["New"])) }?.reason.contains("Saved") == true)
    #expect(try places.lists().map(\.count) == [0])
  }

  @Test func aListFiltersEveryQuestionAndHasItsOwnPlaces() throws {
    try places.save(best[2], to: "Trip")
    try places.save(best[0], to: "Other")
    #expect(try places.savePlace(Self.hotel, to: "Trip", note: "Room 4") && !places.savePlace(Self.hotel, to: "Trip"))
    let around = Area.circle(around: Synthetic.london, radius: Distance(kilometers: 9))
    func found(_ query: PlacesQuery, text: String? = nil) throws -> [String] {
      var query = query
      query.filter = Filter(text: text, lists: ["trip"])
      let hits = try places.answer(query).articles
      #expect(hits.allSatisfy { $0.isSaved })
      return hits.map(\.title)
    }
    #expect(try found(PlacesQuery(around)) == [best[2].title, "Our hotel"])
    #expect(try found(PlacesQuery(around, limit: 1, offset: 1)) == ["Our hotel"])
    #expect(try found(PlacesQuery(around, order: .distance)) == ["Our hotel", best[2].title])
    #expect(try found(PlacesQuery(around, subject: .pins(zoom: 15))) == [best[2].title, "Our hotel"])
    #expect(try found(PlacesQuery(subject: .matches("hotel"))) == ["Our hotel"])
    #expect(try found(PlacesQuery(around), text: "our hot") == ["Our hotel"])
    #expect(try found(PlacesQuery(.circle(around: Coordinate(0, 0), radius: Distance(kilometers: 9)))) == [])

    #expect(try places.search("Our hotel").articles == [] && places.summary().articleCount == 300)
    let hotel = try #require(try places.savedArticles(on: "Trip").last?.article)
    #expect(try places.article(id: hotel.id) == hotel && places.savedEntries(of: hotel).map(\.note) == ["Room 4"])
    try places.writePack(includingOwnPlaces: true, to: scratch["pack.db"])
    #expect(
      try !String(decoding: Data(contentsOf: scratch["pack.db"]), as: UTF8.self).contains(/Our hotel|Room 4|Trip/))
  }

  @Test func aPlaceThatIsAnArticleIsSavedAsThat() throws {
    let beside = best[0].coordinate.moved(by: 300, towards: 0)
    try places.savePlace(Location(name: best[0].title.uppercased(), coordinate: beside))
    try places.savePlace(Location(name: best[1].title, coordinate: Coordinate(0, 0)))
    #expect(try places.savedArticles().map(\.pageID) == [best[0].pageID, nil])
  }

  @Test func aPlaceSavedIntoAnEmptyFileCostsNoCoverageAndFindsItsArticle() throws {
    let empty = try scratch.database(named: "empty.db")
    try empty.savePlace(Self.hotel, note: "Room 4")
    try empty.cover([.world], language: "de")
    #expect(try empty.coverage(of: .world) == .full && empty.savedArticles().map(\.isOwnPlace) == [true])
    try empty.store([ArticleRecord(pageID: 7, title: "Our hotel", coordinate: Synthetic.london)], language: "de")
    #expect(
      try empty.savedArticles().map { "\($0.pageID ?? 0) \($0.isOwnPlace) \($0.note ?? "")" } == ["7 false Room 4"])
  }

  @Test(arguments: [1, 2]) func anOlderFilesEntriesBecomeTheDefaultList(format: Int) throws {
    let file = try scratch.file(ofFormat: format, named: "old.db")
    let dates = try Connection(path: file.path, creating: false).rows("SELECT saved_at FROM saved ORDER BY id") {
      Timestamp(milliseconds: $0.int(0) ?? 0).date
    }
    let old = try PlacesDatabase(contentsOf: file, access: .readWrite)
    try old.upgrade()
    #expect(try !dates.isEmpty && old.savedArticles(on: "Saved").map(\.savedAt) == dates)
  }

  @Test func aLocationCanBeRenamed() throws {
    try places.addLocation(Self.hotel)
    try places.addLocation(Location(name: "Home", coordinate: Coordinate(1, 1)))
    try places.renameLocation(at: Synthetic.london, to: "London")
    #expect(failure { try places.renameLocation(at: Synthetic.london, to: "home") }?.code == .conflict)
    #expect(try places.locations().map(\.name) == ["London", "Home"])
  }

  @Test func changesSayWhatChanged() async throws {
    var changes = places.changes(checkingEvery: .milliseconds(1)).makeAsyncIterator()
    let other = try PlacesDatabase(contentsOf: places.url, access: .readWrite)
    try other.save(best[0])
    #expect(try await changes.next() == .lists)
    try other.addLocation(Self.hotel)
    try other.cover([.world])
    #expect(try await changes.next() == [.locations, .coverage])
    try other.store([ArticleRecord(pageID: 9000, title: "New", coordinate: Synthetic.london)])
    #expect(try await changes.next() == .articles)
    try other.write {
      try $0.store(introduction: "Text", pageID: 1, in: $0.snapshot.stored("en"), at: Timestamp(Date()))
    }
    #expect(try await changes.next() == .content)
    try replaceFile(at: places.url, with: scratch.database(named: "other.db").url)
    #expect(try await changes.next() == .all)
  }
}
