/// What an article is about, such as a museum, a settlement or an event. Later releases may add kinds.
public struct ArticleKind: Sendable, Hashable, RawRepresentable, Codable, CaseIterable, CustomStringConvertible {
  /// A file stores a kind's place in this list, so a new one goes at the end.
  private static let names = [
    "museum", "worship", "castle", "monument", "building", "venue", "park", "nature", "street", "settlement", "region",
    "transport", "school", "organization", "event", "person", "other", "landmark",
  ]

  /// The kind's place in the list of kinds, counted from 1.
  package let code: UInt8

  init(code: Int) { self.code = UInt8(code) }

  /// The kind with this name, such as `museum`.
  public init?(rawValue: String) {
    guard let index = Self.names.firstIndex(of: rawValue) else { return nil }
    self.init(code: index + 1)
  }

  /// The kind's name in the file, in JSON and on the command line.
  public var rawValue: String { Self.names[Int(code) - 1] }
  /// The kind's name.
  public var description: String { rawValue }
  /// Whether it is something to go and see.
  public var isSight: Bool { code <= Self.street.code || self == .landmark }

  /// Every kind, the sights first.
  public static let allCases: [ArticleKind] = {
    let byCode = names.indices.map { ArticleKind(code: $0 + 1) }
    return byCode.filter(\.isSight) + byCode.filter { !$0.isSight }
  }()
  /// The ten kinds that are something to go and see.
  public static let sights = Set(allCases.filter(\.isSight))

  /// A museum, gallery, library or ship on display.
  public static let museum = ArticleKind(code: 1)
  /// A place of worship.
  public static let worship = ArticleKind(code: 2)
  /// A castle, palace, fort or stately home.
  public static let castle = ArticleKind(code: 3)
  /// A monument, memorial, statue, ruin, ancient city, cemetery or city gate.
  public static let monument = ArticleKind(code: 4)
  /// A tower, bridge, town hall, hotel, historic house or other building.
  public static let building = ArticleKind(code: 5)
  /// A theatre, stadium or zoo.
  public static let venue = ArticleKind(code: 6)
  /// A park, garden or protected area.
  public static let park = ArticleKind(code: 7)
  /// A mountain, water, island or cave.
  public static let nature = ArticleKind(code: 8)
  /// A street, square, market, city canal or historic quarter.
  public static let street = ArticleKind(code: 9)
  /// A city, village or neighbourhood.
  public static let settlement = ArticleKind(code: 10)
  /// A country, former state or administrative area.
  public static let region = ArticleKind(code: 11)
  /// A station, line, airport or highway.
  public static let transport = ArticleKind(code: 12)
  /// A school or university.
  public static let school = ArticleKind(code: 13)
  /// A company, club, agency, embassy or hospital.
  public static let organization = ArticleKind(code: 14)
  /// Something that happened, or that happens regularly.
  public static let event = ArticleKind(code: 15)
  /// A person.
  public static let person = ArticleKind(code: 16)
  /// A list, a timeline, a ship that is not on display, or what no longer stands.
  public static let other = ArticleKind(code: 17)
  /// A sight of which nothing more exact is known.
  public static let landmark = ArticleKind(code: 18)
}

extension ArticleKind {
  /// Reads a kind's name as a user writes it. The error lists the kinds.
  package init(parsing text: String) throws {
    let name = text.lowercased().replacing("organisation", with: "organization")
    guard let kind = Self(rawValue: name) ?? Self.allCases.first(where: { $0.rawValue + "s" == name }) else {
      let hint = VocabularyFiles.english.kind(ofNoun: name).map { "; that belongs to \($0)" } ?? ""
      let kinds = Self.allCases.map(\.rawValue).joined(separator: ", ")
      throw PlacesError(.invalidInput, "'\(text.prefix(60))' is not a kind\(hint). The kinds are \(kinds)")
    }
    self = kind
  }

  /// From the bytes of its name in a row, without making a string of them.
  @inline(__always)
  init?(stored bytes: some Sequence<UInt8>) {
    guard let code = Self.codes[Self.key(of: bytes)] else { return nil }
    self.init(code: code)
  }

  private static let codes = names.indices.reduce(into: IntMap()) { $0.set($1 + 1, for: key(of: names[$1].utf8)) }

  @inline(__always)
  private static func key(of name: some Sequence<UInt8>) -> Int { name.reduce(0) { $0 &* 131 &+ Int($1) } }
}

/// A kind that does not follow from the article's own words.
package struct GivenKind: Sendable, Hashable {
  package enum Source: String, Sendable {
    /// An imported table's `kind` column.
    case table
    /// The English article on the same subject.
    case translation = "twin"
  }

  package let kind: ArticleKind
  package let source: Source

  package init(_ kind: ArticleKind, from source: Source) {
    self.kind = kind
    self.source = source
  }
}
