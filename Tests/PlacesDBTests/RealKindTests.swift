import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// The figures of docs/kinds.md, on real articles.
@Suite(.enabled(if: SharedData.isPresent)) struct RealKindTests {
  /// The cells of each row after the header. An empty cell is `nil`.
  private func rows(of text: String) -> [[String?]] {
    text.split(separator: "\n").dropFirst().map { line in
      line.components(separatedBy: "\t").map { $0.isEmpty ? nil : $0 }
    }
  }

  private func rows(ofFile name: String) throws -> [[String?]] {
    rows(of: try String(contentsOf: SharedData.url(name), encoding: .utf8))
  }

  private func share<Element>(of elements: [Element], where isCounted: (Element) -> Bool) -> Double {
    Double(elements.count(where: isCounted)) / Double(elements.count)
  }

  @Test(arguments: [true, false]) func labelledArticles(withDescriptions: Bool) throws {
    var rules = KindRules()
    let outcomes = try rows(ofFile: "kinds.tsv").map { cells in
      let found = rules.kind(title: cells[1] ?? "", description: withDescriptions ? cells[6] : nil, type: cells[4])
      return (found: found, right: cells[8].flatMap(ArticleKind.init))
    }
    let precision = share(of: outcomes.filter { $0.found?.isSight == true }) { $0.right?.isSight == true }
    let recall = share(of: outcomes.filter { $0.right?.isSight == true }) { $0.found?.isSight == true }
    #expect(precision >= (withDescriptions ? 0.96 : 0.83))
    #expect(recall >= (withDescriptions ? 0.97 : 0.91))
    if withDescriptions { #expect(share(of: outcomes) { $0.found == $0.right } >= 0.93) }
  }

  /// All rows count, though a few are stations, schools or living towns.
  @Test(arguments: [true, false]) func famousSights(withDescriptions: Bool) throws {
    var rules = KindRules()
    let kinds = try rows(ofFile: "famous.tsv").map { cells in
      rules.kind(title: cells[0] ?? "", description: withDescriptions ? cells[6] : nil, type: cells[3])
    }
    #expect(share(of: kinds) { $0?.isSight == true } >= (withDescriptions ? 0.96 : 0.87))
  }

  @Test func japaneseTemplesAndCastles() throws {
    let table = try ChildProcess.output(of: ["gzip", "-dc", SharedData.url("jawiki-articles.tsv.gz").path])
    let lines = table.utf8.split(separator: UInt8(ascii: "\n")).map { String(Substring($0)) }
    let places = lines.map { $0.components(separatedBy: "\t") }.filter { $0[1].hasSuffix("寺") || $0[1].hasSuffix("城") }
    var rules = KindRules()
    let kinds = places.map { rules.kind(title: $0[1], description: nil, type: $0[4], language: "ja") }
    #expect(kinds.count > 600 && share(of: kinds) { $0?.isSight == true } >= 0.99)
  }
}
