import PlacesDB
import PlacesTestSupport

extension Suite {
  func measureText() throws {
    let texts = main.truth.records.map(PlainMatcher.init)
    /// By testing every article, best first.
    func records(where matches: (PlainMatcher) -> Bool) -> [ArticleRecord] {
      texts.indices.filter { matches(texts[$0]) }.map { main.truth.records[$0] }
    }
    for word in ["zwolle", "church", "station", "a"] {
      try measure("text '\(word)'", Filter(text: word), matching: records { $0.matches(word) })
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

  private func measure(_ name: String, _ filter: Filter, matching records: [ArticleRecord]) throws {
    let truth = BruteForce(records)
    for radius in Self.radii.dropFirst() {
      let centers = main.centers(settings.queryCount / 4 + 1, seed: 100 + figures.count)
      try judge(
        "\(name), \(Distance(validMeters: radius))", main.top(within: radius, of: centers, filter: filter, truth: truth)
      )
    }
  }

  private func judge(_ workload: String, _ contender: Contender) throws {
    let times = try race(workload, [contender, main.plainTop(count: settings.queryCount)])
    for (share, name, bound) in [(0.5, "p50", 75.0), (0.99, "p99", 400)] {
      let time = times[0].percentile(share)
      let figure = share == 0.5 ? Figure(workload, times[0]) : Figure(workload, "its p99", time * 1e6, "µs")
      figures.append(figure.ratio(time / times[1].mean, to: "\(times[1].name), at \(name)", .atMost(bound)))
    }
  }
}
