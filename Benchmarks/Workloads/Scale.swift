import PlacesDB
import PlacesTestSupport

// How the top 50 hold up when the database changes.

extension Suite {
  func measureScale() throws {
    let records = main.articles.map(\.record)
    let alike = records.map { ArticleRecord(pageID: $0.pageID, title: $0.title, coordinate: $0.coordinate) }
    try compare("all ranks equal", corpus(of: alike, named: "equal ranks"), with: main, radii: Self.radii, .atMost(2))

    var random = SeededRandom(seed: 40)
    let shuffled = records.shuffled(using: &random)
    var smaller = try corpus(of: Array(shuffled.prefix(records.count / 100 + 1)), named: "a hundredth")
    let sizes: [() throws -> Corpus] = [
      { try self.corpus(of: Array(shuffled.prefix(records.count / 10 + 1)), named: "a tenth") }, { self.main },
      { try self.corpus(of: Self.tenfold(records), named: "ten times the articles") },
    ]
    for make in sizes.dropLast(settings.isTenfold ? 0 : 1) {
      let larger = try make()
      try compare("ten times the articles", larger, with: smaller, radii: Self.radii, .atMost(2))
      smaller = larger
    }

    let areas = main.centers(5000, seed: 41).map { Area.circle(around: $0, radius: .defaultIngestRadius) }
    let patchy = try corpus(named: "covered areas") { database in
      try database.write { try $0.connection.execute("DELETE FROM coverage; DELETE FROM coverage_index") }
      try database.cover(areas)
    }
    try compare("5,000 covered areas", patchy, with: main, radii: Self.radii, nil)

    let additions = main.centers(4, seed: 42).enumerated().flatMap {
      Synthetic.articles(min(800, records.count / 400), around: $1, within: 12_000, firstID: 2_000_000_000 + $0 * 1000)
    }
    let changed = try corpus(named: "a small ingest") { try $0.store(additions) }
    try compare("after a small ingest", changed, with: main, radii: Self.radii, .atMost(1.25))

    let bilingual = try corpus(named: "a second language") { database in
      let table = try scratch.write(Array(shuffled.prefix(records.count / 10 + 1)).table, to: "second.tsv")
      try database.importTable(at: table, language: "da")
    }
    try compare("one of two languages", bilingual, with: main, radii: [10_000, 1_000_000], .atMost(1.25), only: "en")

    let illustrated = try corpus(named: "text and pictures") { try Self.addContent(to: $0, for: main.articles) }
    try compare("with text and pictures", illustrated, with: main, radii: [10_000], .atMost(1.25))
  }

  private func compare(
    _ change: String, _ changed: Corpus, with base: Corpus, radii: [Double], _ target: Figure.Target?,
    only language: String? = nil
  ) throws {
    try base.warmUp()
    let isResized = changed.articles.count > base.articles.count * 5
    for radius in radii {
      let workload = "\(change), \(Distance(validMeters: radius))"
      let centers = base.centers(settings.queryCount, seed: 50 + Int(radius))
      // Where the limit is not filled, more articles also mean longer answers.
      func size(_ corpus: Corpus) -> String {
        let rowCount = centers.map { corpus.truth.top(Self.limit, within: radius, of: $0).count }.reduce(0, +)
        return
          "\(corpus.articles.count.grouped) (\((Double(rowCount) / Double(centers.count)).plainText(decimals: 1)) rows)"
      }
      let times = try race(
        workload,
        [
          changed.top(
            isResized ? size(changed) : "placesdb", within: radius, of: centers,
            filter: Filter(languages: language.map { [$0] } ?? []), truth: language == nil ? nil : base.truth),
          base.top(isResized ? size(base) : "unchanged", within: radius, of: centers),
        ])
      figures.append(Figure(workload, times[0], over: times[1], target))
      if isResized { figures.append(Figure(workload, times[1])) }
    }
  }

  /// Each article with nine neighbours within 20 km, ranked like other articles.
  private static func tenfold(_ records: [ArticleRecord]) -> [ArticleRecord] {
    var random = SeededRandom(seed: 43)
    return (0..<records.count * 10).map { index in
      var record = index < records.count ? records[index] : random.pick(records)
      if index >= records.count { record.coordinate = random.point(near: record.coordinate, within: 20_000) }
      record.pageID = index + 1
      return record
    }
  }

  private static func addContent(to database: PlacesDatabase, for articles: [Article]) throws {
    let picture = Picture(data: Data(count: 15_000), mediaType: "image/png", author: nil, licence: nil, filePage: nil)
    try database.write { writer in
      for article in articles.prefix(articles.count / 100) {
        let text = String(repeating: "Invented text. ", count: 60)
        let now = Timestamp(Date())
        try writer.store(introduction: text, pageID: article.pageID ?? article.rowID, in: article.storedWiki, at: now)
        try writer.store(picture: picture, from: "https://example.org/\(article.rowID).png", at: now)
      }
    }
  }
}
