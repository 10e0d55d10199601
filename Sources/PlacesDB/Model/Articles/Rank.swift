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
/// Articles of equal rank go by the name of their wiki, and then as ``RankedRecord`` says.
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

/// The order of "top" within one wiki: by ``Rank``, then by the bytes of the title, and then by position.
struct RankedRecord {
  let rank: Rank
  let view: RecordView

  @inline(__always)
  func precedes(_ other: RankedRecord) -> Bool {
    guard rank == other.rank else { return rank < other.rank }
    if let title = view.bytes(of: .title), let otherTitle = other.view.bytes(of: .title),
      !title.elementsEqual(otherTitle)
    {
      return title.lexicographicallyPrecedes(otherTitle)
    }
    return view.coordinate.precedes(other.view.coordinate)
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
    if left.rank == right.rank, left.article.storedWiki.name != right.article.storedWiki.name {
      return left.article.storedWiki.name < right.article.storedWiki.name
    }
    return left.withRecord { first in right.withRecord(first.precedes) }
  }

  private func withRecord(_ body: (RankedRecord) -> Bool) -> Bool {
    article.read { body(RankedRecord(rank: rank, view: $0)) }
  }
}
