import Foundation
import PlacesDB
import PlacesTestSupport

extension Suite {
  /// Each query is the first one to twelve letters of an article's title.
  func measureCompletion() throws {
    var random = SeededRandom(seed: 150)
    let articles = (0..<settings.queryCount * 2).map { _ in random.pick(main.articles) }
    let starts = articles.map { String($0.title.prefix(1 + random.integer(below: 12))) }
    let centers = main.centers(starts.count, seed: 151)
    for isNear in [false, true] {
      let contender = Contender("placesdb", count: starts.count) { [database = main.database] in
        try database.completions(of: starts[$0], near: isNear ? centers[$0] : nil)
      } isRight: { query, found in
        let letters = FoldedText(starts[query]).scalars
        return found.allSatisfy { FoldedText($0.title).scalars.starts(with: letters) }
          && (letters.isEmpty || found.count == 10 || found.contains(articles[query]))
      }
      let workload = "ten completions" + (isNear ? ", near a point" : "")
      let times = try race(workload, [contender])[0]
      figures.append(Figure(workload, "placesdb, p50", times.percentile(0.5) * 1e6, "µs"))
      figures.append(Figure(workload, "placesdb, p99", times.percentile(0.99) * 1e6, "µs").aiming(.atMost(1000)))
    }
  }

  func measureNames() throws {
    try measureSuggestions()
    try measureOtherNames()
  }

  /// The titles of well-known articles, each with one letter dropped, doubled, changed or swapped.
  private func measureSuggestions() throws {
    var random = SeededRandom(seed: 900)
    let known = main.truth.records.prefix(main.articles.count / 50 + 1).filter { $0.title.count >= 6 }
    let meant = (0..<settings.queryCount / 4 + 1).map { _ in random.pick(known).title }
    let typed = meant.map { title in
      var letters = Array(title)
      let index = letters.indices.dropFirst().filter { letters[$0].isLowercase }.randomElement(using: &random) ?? 1
      switch random.integer(below: 4) {
      case 0: letters.remove(at: index)
      case 1: letters.insert(letters[index], at: index)
      case 2: letters[index] = letters[index] == "x" ? "y" : "x"
      default: letters.swapAt(index - 1, index)
      }
      return String(letters)
    }
    var foundCount = 0
    var times = Times(name: "placesdb", samples: [])
    for (text, title) in zip(typed, meant) {
      var articles: [Article] = []
      // As the command does it: it suggests only when the search finds nothing.
      let time = try seconds {
        articles = try main.database.search(text, limit: 5).articles
        if articles.isEmpty { articles = try main.database.suggestions(for: text) }
      }
      times.samples.append(time)
      if articles.contains(where: { $0.title == title }) { foundCount += 1 }
    }
    let workload = "a misspelt title"
    figures += [
      Figure(workload, times), Figure(workload, "its p99", times.percentile(0.99) * 1000, "ms").aiming(.atMost(50)),
      Figure(workload, "the title is among five", Double(foundCount) / Double(typed.count) * 100, "%"),
    ]
  }

  /// Other articles' titles stand in for the names, one to five for each of a quarter of the articles.
  private func measureOtherNames() throws {
    var random = SeededRandom(seed: 901)
    var nameCount = 0
    var textBytes = 0
    let corpus = try corpus(named: "other names") { database in
      try database.write { writer in
        let wiki = try writer.snapshot.stored("en")
        try writer.rewriteOtherNames { store in
          for pageID in main.articles.compactMap(\.pageID).sorted() where random.chance(0.25) {
            let names = (0...random.integer(below: 5)).map { _ in random.pick(main.articles).title }
            nameCount += names.count
            textBytes += names.map(\.utf8.count).reduce(0, +)
            try store(names, pageID, wiki)
          }
        }
      }
    }
    func bytesInUse(_ database: PlacesDatabase) throws -> Int {
      try database.read {
        try $0.connection.integer(
          "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        ) ?? 0
      }
    }
    let added = try bytesInUse(corpus.database) - bytesInUse(main.database)
    figures += [
      Figure("an other name", "file", Double(added) / Double(nameCount), "B").aiming(.atMost(40)),
      Figure("an other name", "its own text", Double(textBytes) / Double(nameCount), "B"),
    ]
  }
}
