import PlacesDB

/// The gaps in the coverage of any number of answers, as one notice for each cause.
package struct GapSummary {
  /// The answers whose gaps have one cause.
  private struct Tally {
    let first: CoverageGap
    let firstHeading: String
    var counts: [Coverage: Int] = [:]
    var lackingLanguages: [String] = []
    var widestRadius = 0.0
  }

  private var answerCount = 0
  private var tallies: [CoverageGap.Cause: Tally] = [:]

  package init() {}

  package mutating func add(_ gap: CoverageGap?, coverage: Coverage, heading: @autoclosure () -> String) {
    answerCount += 1
    guard let gap else { return }
    var tally = tallies.removeValue(forKey: gap.cause) ?? Tally(first: gap, firstHeading: heading())
    tally.counts[coverage, default: 0] += 1
    tally.lackingLanguages += gap.lackingLanguages.filter { !tally.lackingLanguages.contains($0) }
    tally.widestRadius = max(tally.widestRadius, gap.area.circle?.radius ?? 0)
    tallies[gap.cause] = tally
  }

  package var notices: [Notice] {
    [tallies[.unknown].map(unknown), tallies[.searchedTooFar].map(searchedTooFar), tallies[.unfetched].map(unfetched)]
      .compactMap { $0 }
  }

  private func unknown(_ tally: Tally) -> Notice {
    let subject = answerCount == 1 ? "this area is complete: it was" : "their areas are complete: they were"
    let lead = answerCount == 1 ? "" : "No articles for \(share(tally)). "
    return Notice("\(lead)The database does not say whether \(subject) not fetched, but imported or sampled.")
  }

  private func searchedTooFar(_ tally: Tally) -> Notice {
    Notice("\(lead(tally)). The search went beyond what was fetched.", remedy: .limitRadius)
  }

  private func unfetched(_ tally: Tally) -> Notice {
    let asked = tally.first.askedLanguages
    let wikis =
      asked.count > 1 ? (answerCount == 1 ? " for " : ", in ") + tally.lackingLanguages.joined(separator: ", ") : ""
    // English is what an ingest fetches unless it is told otherwise.
    let languages = asked == ["en"] ? [] : tally.lackingLanguages
    guard answerCount == 1 else {
      return Notice(
        "\(lead(tally))\(wikis). Articles may be missing there.",
        remedy: .fetchAroundEach(radius: Distance(validMeters: tally.widestRadius), languages: languages))
    }
    let explanation = tally.counts.keys.compactMap(\.notice).joined()
    return Notice("\(lead(tally))\(wikis). \(explanation)", remedy: .fetch(tally.first.area, languages: languages))
  }

  private func lead(_ tally: Tally) -> String {
    let present = [Coverage.partial, .none].filter { tally.counts[$0] != nil }
    guard answerCount > 1 else { return "\(tally.firstHeading): coverage is \(present.map(\.rawValue).joined())" }
    let parts = present.map { "\($0.rawValue) for \(tally.counts[$0, default: 0].grouped)" }
    return
      "Coverage is \(parts.joined(separator: " and ")) of \(answerCount.counting("place")) (the first: \(tally.firstHeading))"
  }

  private func share(_ tally: Tally) -> String {
    "\(tally.counts.values.reduce(0, +).grouped) of \(answerCount.counting("place"))"
  }
}
