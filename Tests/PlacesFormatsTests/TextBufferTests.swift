import Foundation
import PlacesDB
import PlacesExport
import PlacesTestSupport
import Testing

/// The quick ways to write a value give what the plain ones do.
struct TextBufferTests {
  private func written(_ append: (TextBuffer) -> Void) -> String {
    let text = TextBuffer()
    append(text)
    return text.string
  }

  @Test func numbers() {
    var random = SeededRandom(seed: 1)
    for number in [0, 9, 10, -10, 999_999_999_999_999_999, 1_000_000_000_000_000_000, .max, .min] {
      #expect(written { $0.append(number) } == String(number))
    }
    let drawn = (0..<rounds(20_000, soak: 5_000_000)).map { _ in
      (random.number(-1...1) * 10.0.raised(to: random.number(-9...17))).rounded(decimals: random.integer(below: 20))
    }
    let wrong = (drawn + [-0.0, 1e-7, -1e-7, 99_999_999.9999999, 1e8, 0.1 + 0.2]).filter { number in
      written { $0.append(number) } != number.plainText || Double(number.plainText) != number
        || number.plainText.contains("e-")
    }
    #expect(wrong == [])
  }

  @Test func dates() {
    var random = SeededRandom(seed: 2)
    // From 1600 to 2400, and the days around two leap days and one that is left out.
    let drawn = (0..<rounds(5000, soak: 500_000)).map { _ in Int(random.number(-11.6e12...13.5e12)) }
    let leaps = [951_782_400_000, 1_709_164_800_000, 4_107_456_000_000].flatMap { [$0 - 1000, $0, $0 + 86_400_000] }
    let wrong = (drawn + leaps + [0, 999, -1]).map(Timestamp.init).filter { time in
      written { $0.append(time) } != time.date.ISO8601Format()
    }
    #expect(wrong == [])
  }

  @Test func everyScalarIsEscapedAsInAString() throws {
    let values = Array(0...0x200) + Array(0x2000...0x2100) + Array(0xfff0...0x10010)
    for scalar in values.compactMap({ Unicode.Scalar(UInt32($0)) }) {
      for title in ["\(scalar)=x", "A title that is long enough for vectors \(scalar)"] {
        let article = Article(title: title, coordinate: Coordinate(0, 0))
        let report = Report(Answer(articles: [ArticleHit(article: article)], coverage: .unknown), to: PlacesQuery())
        #expect(try ReportFormat.json.render([report]).contains("\"title\": \(JSON(title)), "))
        #expect(try Array(ReportFormat.csv.render([report]).utf8).contains("\n1,\(title.spreadsheetField),0,0,".utf8))
      }
    }
  }
}
