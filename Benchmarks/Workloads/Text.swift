import PlacesDB
import PlacesTestSupport

extension Suite {
  /// A percentile, with its targets.
  private struct Mark {
    let name: String
    let share: Double
    let overPlain: Double
  }

  private static let rareWord = "zwolle"
  private static let marks = [
    Mark(name: "p50", share: 0.5, overPlain: 75),
    Mark(name: "p99", share: 0.99, overPlain: 400),
  ]

  func measureText() throws {
    let texts = main.truth.records.map(PlainMatcher.init)
    /// By testing every article, best first.
    func records(where matches: (PlainMatcher) -> Bool) -> [ArticleRecord] {
      texts.indices.filter { matches(texts[$0]) }.map { main.truth.records[$0] }
    }
    let release = try programs().dropFirst().first?.startWarm(on: main)
    for word in [Self.rareWord, "church", "station", "a"] {
      try measure(word, matching: records { $0.matches(word) }, against: release)
    }

    // Which of a name's own articles comes first is for the tests, so here they may be in any order.
    let prefixes = ["am", "sh", "ch", "zw", "qu", "ka", "no", "be"]
    let right = prefixes.map { prefix in
      let inTitle = records { $0.matches(prefix, titleOnly: true) }
      let named = inTitle.filter { record in
        var base = record
        base.title = String(record.title.prefix { $0 != "," && $0 != "(" })
        return PlainMatcher(record).hasTitle(prefix) || PlainMatcher(base).hasTitle(prefix)
      }
      let whole = inTitle.filter { PlainMatcher($0).hasWholeWord(prefix) }
      let others = inTitle.count < Self.limit ? records { $0.matches(prefix) } : []
      return Set((named + whole + inTitle.prefix(3 * Self.limit) + others).distinct { $0 }.prefix(Self.limit))
    }
    let search = Contender("placesdb", count: settings.queryCount / 4 + 1) { [database = main.database] in
      try database.search(prefixes[$0 % prefixes.count])
    } isRight: {
      Set($1.articles.map(\.record)) == right[$0 % prefixes.count]
    }
    try judge("search, two letters", search)
  }

  private func measure(_ word: String, matching records: [ArticleRecord], against release: QuerierProcess?) throws {
    let truth = BruteForce(records)
    if release != nil { try measureFirstUse(of: word, truth: truth) }
    for radius in Self.radii.dropFirst() {
      let workload = "text '\(word)', \(Distance(validMeters: radius))"
      let centers = main.centers(settings.queryCount / 4 + 1, seed: 100 + Int(radius))
      let queries = TopQueries(within: radius, of: centers, truth: truth)
      let own = queries.contender("placesdb", asking: main.database, filter: Filter(text: word))
      try judge(
        workload, own, against: release?.contender(LastRelease.name, for: queries, word: word))
    }
  }

  /// Each query has a new process, so none of the word's lists has been read.
  private func measureFirstUse(of word: String, truth: BruteForce) throws {
    let queries = TopQueries(within: 100_000, of: main.centers(settings.queryCount / 20 + 1, seed: 99), truth: truth)
    try compare("text '\(word)', 100 km, first query", programs().map { $0.startingAnew(for: queries, word: word) })
  }

  private func judge(_ workload: String, _ own: Contender, against release: Contender? = nil)
    throws
  {
    let times = try race(workload, [own, main.plainTop(count: settings.queryCount)] + (release.map { [$0] } ?? []))
    for mark in Self.marks {
      let time = times[0].percentile(mark.share)
      figures.append(
        Figure(workload, "placesdb, \(mark.name)", time * 1e6, "µs")
          .ratio(time / times[1].mean, to: times[1].name, .atMost(mark.overPlain)))
      guard let releasedTime = times.dropFirst(2).first?.percentile(mark.share) else { continue }
      figures.append(
        Figure(workload, "\(LastRelease.name), \(mark.name)", releasedTime * 1e6, "µs")
          .ratio(releasedTime / time, to: "placesdb"))
    }
  }
}
