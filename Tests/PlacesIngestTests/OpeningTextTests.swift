import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// Introductions come from the search index where they are as good, and from TextExtracts elsewhere.
struct OpeningTextTests {
  private func extractedIDs(in rig: Rig) -> [Int] {
    rig.wiki.calls.filter { $0.modules == ["extracts"] }.flatMap(\.pageIDs)
  }

  /// Whether each article has the words of its introduction, and no others.
  private func hasRightTexts(_ rig: Rig) throws -> Bool {
    try rig.places.allArticles().allSatisfy { article in
      let text = try rig.places.introduction(of: article)
      return text?.replacing("\n", with: " ") == "\(article.title) is invented. So is this paragraph."
    }
  }

  private func rig(count: Int) throws -> Rig {
    let pages = Synthetic.articles(count, around: Rig.home, within: 4000).enumerated().map { index, page in
      var page = page
      page.title = "Place \(index + 1)"
      page.links = count - index
      page.popularity = nil
      return page
    }
    return try Rig(pages)
  }

  @Test(arguments: [false, true]) func textCostsOneRequestOrOneSearch(isAddedLater: Bool) async throws {
    let rig = try rig(count: 700)
    if isAddedLater { try await rig.ingest() }
    let summary = try await rig.ingest { $0.introductions = .max }
    #expect(summary.requestCount == 1 + 2 + 1 && summary.introductionCount == 700)
    #expect(try extractedIDs(in: rig) == Array(1...20) && hasRightTexts(rig))
    #expect(try await rig.ingest().requestCount == 0)
  }

  @Test func openingTextThatIsNotAsGoodIsPassedOver() async throws {
    let rig = try rig(count: 60)
    let poor = [
      "", String(repeating: "It is long. ", count: 60) + "Very.", "It is old.[citation needed] It stands.",
      "52°N 5°E / 52; 5 It is a mill.", "It (/ɪt/) is a mill.", "Cite error: No text. It is a mill.", "It has: Sails",
    ]
    rig.wiki.change { state in
      for (index, text) in poor.enumerated() { state.openingTexts[31 + index] = text }
      state.openingTexts[38] = "It is what an earlier revision said."
      state.staleEntries[38] = state.pages[37]
    }
    try await rig.ingest { $0.introductions = .max }
    #expect(try extractedIDs(in: rig) == Array(1...20) + Array(31...38) && hasRightTexts(rig))
  }

  @Test func wikiWhoseTemplatesLeakIntoItsOpeningTextsFailsTheTrial() async throws {
    let rig = try rig(count: 60)
    rig.wiki.change { state in
      for id in stride(from: 1, through: 60, by: 10) { state.openingTexts[id] = "Edit the infobox It is a mill." }
    }
    try await rig.ingest { $0.introductions = .max }
    #expect(try extractedIDs(in: rig) == Array(1...60) && hasRightTexts(rig))
  }

  @Test(arguments: [false, true]) func textIsAddedWithoutASearch(isPlain: Bool) async throws {
    let rig = try rig(count: 120)
    try await rig.ingest()
    rig.wiki.change { state in
      state.isPlain = isPlain
      if !isPlain { state.fault = { $0.isSearchWindow ? HTTPResponse("", status: 503) : nil } }
    }
    #expect(try await rig.ingest { $0.introductions = .max }.shortfalls.isEmpty)
    #expect(try hasRightTexts(rig))
  }

  @Test(arguments: [false, true]) func paceWarningCountsOnlyTheRequestsThatAreNeeded(isPlain: Bool) async throws {
    var rig = try rig(count: 200)
    rig.wiki.change { $0.isPlain = isPlain }
    try await rig.ingest()
    rig.configuration.requestsPerMinute = 0.1
    try await rig.ingest { $0.introductions = .max }
    #expect(rig.notices(containing: "hours or more") == (isPlain ? 1 : 0))
  }
}
