/// How much of a record the user wrote in a table of their own, and so how much a pack leaves out.
package enum PersonalPart: String, Sendable {
  /// No source but such a table has named the place.
  case place
  /// The article is the wiki's, but its description is the user's.
  case description
}

/// What a source says about an article. `nil` is unknown.
package struct ArticleRecord: Sendable, Hashable {
  package var pageID: Int?
  package var title: String
  package var coordinate: Coordinate
  package var description: String?
  package var type: String?
  package var dim: Int?
  package var links: Int?
  package var popularity: Double?
  package var languages: Int?
  package var length: Int?
  package var wikidata: Int?
  package var thumbnail: String?
  package var image: String?
  package var fetchedAt: Timestamp?
  package var givenKind: GivenKind?
  package var personalPart: PersonalPart?

  var numbers: RecordNumbers {
    RecordNumbers(
      pageID: pageID, wikidata: wikidata, dim: dim, links: links, languages: languages, length: length,
      fetchedAt: fetchedAt, popularity: popularity)
  }

  package var score: Double { numbers.score }

  /// Takes from an older record of the same article whatever this one does not know.
  package mutating func fillGaps(from old: ArticleRecord) {
    personalPart = personalPart(over: old)
    pageID = pageID ?? old.pageID
    description = description ?? old.description
    type = type ?? old.type
    dim = dim ?? old.dim
    links = links ?? old.links
    popularity = popularity ?? old.popularity
    languages = languages ?? old.languages
    length = length ?? old.length
    wikidata = wikidata ?? old.wikidata
    fetchedAt = fetchedAt ?? old.fetchedAt
    givenKind = givenKind ?? old.givenKind
    if thumbnail == nil, image == nil || image == old.image {
      thumbnail = old.thumbnail
      image = old.image
    }
  }

  /// What is personal once this record has taken over from an older one.
  ///
  /// A description is public if the wiki gave it or, for a row that the wiki has not confirmed, a copy of its data.
  private func personalPart(over old: ArticleRecord) -> PersonalPart? {
    if personalPart == .place, old.personalPart == .place { return .place }
    guard let text = description ?? old.description else { return nil }
    let sources = isConfirmed || old.isConfirmed ? [self, old].filter(\.isConfirmed) : [self, old]
    let isPublic = sources.contains { $0.personalPart == nil && $0.description == text }
    return isPublic ? nil : .description
  }

  /// The number of a Wikidata id such as `Q727`.
  package static func wikidataNumber(_ id: String) -> Int? {
    Int(id.first == "Q" || id.first == "q" ? id.dropFirst() : id[...]).flatMap { $0 > 0 ? $0 : nil }
  }

  /// The type without what editors append to it: `city(334,000`, `landmark:pk` and `cityregion:km` lose their tails.
  package static func normalizedType(_ raw: String) -> String? {
    if raw.utf8.allSatisfy({ $0 &- UInt8(ascii: "a") < 26 }) { return raw.isEmpty ? nil : raw }
    let compact = raw.lowercased().filter { !$0.isWhitespace }
    var type = compact.prefix { $0.isLetter || $0.isNumber }
    if compact.dropFirst(type.count).first == ":",
      let key = ["region", "source", "globe", "scale", "type", "dim"].first(where: type.hasSuffix), key != type
    {
      type = type.dropLast(key.count)
    }
    if type.hasPrefix("city"), type.dropFirst(4).allSatisfy(\.isNumber) { return "city" }
    return type.isEmpty ? nil : String(type)
  }
}

extension ArticleRecord {
  package init(pageID: Int?, title: String, coordinate: Coordinate) {
    self.pageID = pageID
    self.title = title
    self.coordinate = coordinate
  }
}
