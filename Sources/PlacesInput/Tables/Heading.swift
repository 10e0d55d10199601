import Foundation
import PlacesCommon
import PlacesDB
import PlacesParsing

/// A table's header cell or a JSON key, taken apart into words.
struct Heading {
  /// An axis that a heading names.
  struct Mention {
    /// The surest first.
    enum Kind: CaseIterable {
      case name
      /// An `x` or a `y`.
      case letter
      /// A word that also means width or length.
      case size
    }

    let axis: Axis
    let kind: Kind
    /// Which position it is of: `stop` in `stop_lat`.
    let subject: String
  }

  /// Without case and accents, and with the characters on either side of it.
  struct Word {
    let text: String
    var before: Character = " "
    var after: Character = " "
  }

  static let degreeWords = Set("d deg degree degrees grad grados degres".words)
  static let minuteWords = Set("m min mins minute minutes minuten minutos minuti мин минуты 分".words)
  static let secondWords = Set("sec secs second seconds secondes secondi sek sekunden seg segundos сек секунды 秒".words)
  static let lengthWords = Set("m km cm mm ft meter meters metre metres metern metros feet px pixel pixels".words)
  static let sideWords = Set("hem hemi hemis hemisphere hemisferio ref dir direction sign ns ew".words)

  private static let maximumLength = 100
  private static let axes = [String: Axis](naming: [
    (.latitude, "lat lats lati latt latitude latitudes lattitude latitud latitudine breitengrad breedtegraad"),
    (.latitude, "breddegrad leveysaste enlem широта 緯度 纬度 위도"),
    (.longitude, "lon lons lng lngs long longs longi longitude longitudes longtitude longitud longitudine langengrad"),
    (.longitude, "laengengrad lengtegraad lengdegrad længdegrad pituusaste boylam долгота 経度 经度 經度 경도"),
  ])
  private static let sizes = [String: Axis](naming: [
    (.latitude, "breite breedte szerokosc sirka"), (.longitude, "lange laenge lengte długosc delka"),
  ])
  private static let letters: [String: Axis] = [
    "y": .latitude, "x": .longitude, "northing": .latitude, "easting": .longitude,
  ]
  private static let gluedNames = ["latitude", "longitude", "long", "lat", "lon", "lng"]
  /// Chinese, Japanese and Korean put no space between words.
  private static let unspacedNames = "緯度 纬度 위도 経度 经度 經度 경도".words
  /// They say how a number is written, and not what it is the position of.
  static let notationWords = Set(
    """
    dd dec decimal in of wgs 84 1984 epsg 4326 etrs 89 nad 83 coord coords coordinate coordinates positive negative \
    pos neg rad radians dms the 2 x y o с ю в з ш д nordliche ostliche северная восточная
    """.words
  ).union(degreeWords).union(minuteWords).union(secondWords).union(sideWords).union(Hemisphere.byName.keys)

  let text: String
  /// Without case, punctuation or a unit in brackets: `Latitude (°N)` is `latitude`.
  let plain: String
  /// `GPSLatitude (°N)` has `gps`, `latitude` and `n`.
  let words: [Word]
  /// In the order in which it names them.
  let mentions: [Mention]
  /// `nil` if it names both axes or neither.
  let mention: Mention?

  init(_ text: String) {
    let start = text.prefix(Self.maximumLength)
    self.text = text
    plain = start.prefix { $0 != "(" && $0 != "[" }.lowercased().filter { $0.isLetter || $0.isNumber }
    words = Self.words(in: start).flatMap(Self.unglued)
    mentions = Self.mentions(among: words.map(\.text))
    mention = mentions.allSatisfy { [mentions] in $0.axis == mentions[0].axis } ? mentions.first : nil
  }

  /// As under a merged cell, or as pandas writes that.
  var isBlank: Bool { words.isEmpty || words[0].text == "unnamed" }

  /// As `Latitude (approx.)` is, whose subject is only a remark.
  var isBareAxis: Bool { Self.axes[plain] != nil }
  var namesWGS84: Bool { words.contains { $0.text == "wgs" || $0.text == "4326" } || Datum.isWGS84(terms.joined()) }
  var namesDecimals: Bool { has(anyOf: ["dd", "dec", "decimal"]) && !has(anyOf: Self.minuteWords.union(["mm"])) }
  var quoted: String { isBlank ? "the unnamed column" : "'\(text.prefix(40))'" }

  /// The heading's words, and each joined to the next, as `nad27`.
  var terms: [String] { words.map(\.text) + zip(words, words.dropFirst()).map { $0.text + $1.text } }

  func has(anyOf others: Set<String>) -> Bool { words.contains { others.contains($0.text) } }

  /// What it is the position of, given the words that only say that it is one.
  func subject(besides others: Set<String>) -> String {
    words.map(\.text).filter { !others.contains($0) && !Self.notationWords.contains($0) && !Self.namesAxis($0) }
      .joined()
  }

  func qualified(by other: Heading) -> Heading { isBlank ? other : Heading("\(text) (\(other.text))") }

  static func namesAxis(_ word: String) -> Bool { axes[word] ?? sizes[word] ?? letters[word] != nil }

  /// A word also ends where small letters give way to capitals, or letters to digits.
  private static func words(in text: Substring) -> [Word] {
    let characters = [" "] + Array(text) + [" "]
    func isInWord(_ index: Int) -> Bool { characters[index].isLetter || characters[index].isNumber }
    func startsWord(_ index: Int) -> Bool {
      let previous = characters[index - 1]
      return !isInWord(index - 1) || characters[index].isNumber != previous.isNumber
        || characters[index].isUppercase && (previous.isLowercase || characters[index + 1].isLowercase)
    }
    var words: [Word] = []
    for start in characters.indices where isInWord(start) && startsWord(start) {
      let end = characters.indices[(start + 1)...].first { !isInWord($0) || startsWord($0) } ?? start
      var word = String(characters[start..<end]).lowercased()
      if word.utf8.contains(where: { $0 >= 0x80 }) {
        word = word.folding(options: .diacriticInsensitive, locale: nil).precomposedStringWithCanonicalMapping
      }
      words.append(Word(text: word, before: characters[start - 1], after: characters[end]))
    }
    return words
  }

  /// As `intptlat` is `intpt` and `lat`, and `xcoord` is `x` and `coord`.
  private static func unglued(_ word: Word) -> [Word] {
    let text = word.text
    guard axes[text] == nil else { return [word] }
    for name in unspacedNames where text.utf8.count > text.count {
      guard let range = text.firstRange(of: name) else { continue }
      let parts = [text[..<range.lowerBound], text[range], text[range.upperBound...]]
      return parts.filter { !$0.isEmpty }.map { Word(text: String($0)) }
    }
    let cut =
      gluedNames.first(where: text.hasSuffix).map { text.count - $0.count } ?? gluedNames.first(where: text.hasPrefix)?
      .count
      ?? ["xy": 1, "yx": 1, "xcoord": 1, "ycoord": 1, "pointx": 5, "pointy": 5, "coordx": 5, "coordy": 5][text]
    guard let cut else { return [word] }
    return [
      Word(text: String(text.prefix(cut)), before: word.before),
      Word(text: String(text.dropFirst(cut)), after: word.after),
    ]
  }

  private static func mentions(among words: [String]) -> [Mention] {
    for (kind, names) in zip(Mention.Kind.allCases, [axes, letters, sizes])
    where words.contains(where: { names[$0] != nil }) {
      let subject = words.filter { names[$0] == nil && !notationWords.contains($0) }.joined()
      return words.compactMap { names[$0] }.map { Mention(axis: $0, kind: kind, subject: subject) }
    }
    return []
  }
}

extension [Heading] {
  /// For a message.
  var listed: String {
    prefix(12).map { "'\($0.text.prefix(30))'" }.joined(separator: ", ") + (count > 12 ? " and \(count - 12) more" : "")
  }
}
