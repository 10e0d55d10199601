/// The numbers that an article may have, in the order of a record's bytes.
package struct RecordNumbers {
  package var pageID: Int?
  package var wikidata: Int?
  package var dim: Int?
  package var links: Int?
  package var languages: Int?
  package var length: Int?
  package var fetchedAt: Timestamp?
  package var popularity: Double?

  /// The score that English Wikipedia gives the Places tab's search, with a guess from the length for unknown links.
  var score: Double {
    @inline(__always) func saturated(_ value: Double, half: Double, exponent: Double) -> Double {
      guard value > 0 else { return 0 }
      let power = value.raised(to: exponent)
      return power / (power + half.raised(to: exponent))
    }
    let fromLinks = 10 * saturated(likelyLinks, half: 30, exponent: 0.7)
    let fromViews = 3 * saturated(popularity ?? 0, half: 8e-6, exponent: 0.8)
    return fromLinks + fromViews
  }

  var likelyLinks: Double { links.map(Double.init) ?? (1 + Double(languages ?? 0)) * Double(length ?? 0) / 1000 }
}

/// An article's place in the order of "top", as far as its numbers decide it. The better rank is the lesser.
///
/// Articles of equal rank go by the name of their wiki, and then by ``RecordView/precedes(_:)``.
struct Rank: Comparable {
  let score: Double
  private let languages: Int
  private let length: Int
  private let pageID: Int

  init(_ numbers: RecordNumbers) {
    score = numbers.score
    languages = numbers.languages ?? 0
    length = numbers.length ?? 0
    pageID = numbers.pageID ?? .max
  }

  static func < (left: Rank, right: Rank) -> Bool {
    if left.score != right.score { return left.score > right.score }
    if left.languages != right.languages { return left.languages > right.languages }
    if left.length != right.length { return left.length > right.length }
    return left.pageID < right.pageID
  }
}

extension RecordView {
  /// The order among one wiki's articles of equal ``Rank``: by the bytes of their titles, and then by position.
  func precedes(_ other: RecordView) -> Bool {
    if let title = bytes(of: .title), let otherTitle = other.bytes(of: .title), !title.elementsEqual(otherTitle) {
      return title.lexicographicallyPrecedes(otherTitle)
    }
    return coordinate.precedes(other.coordinate)
  }
}

/// An article with its rank worked out, for code that compares it many times. The better article is the lesser.
struct RankedArticle: Comparable {
  let article: Article
  let rank: Rank

  init(_ article: Article) {
    self.article = article
    rank = Rank(article.numbers)
  }

  static func < (left: RankedArticle, right: RankedArticle) -> Bool {
    guard left.rank == right.rank else { return left.rank < right.rank }
    let names = (left: left.article.storedWiki.name, right: right.article.storedWiki.name)
    guard names.left == names.right else { return names.left < names.right }
    return left.article.read { first in right.article.read { second in first.precedes(second) } }
  }
}
