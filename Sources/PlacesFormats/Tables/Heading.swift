import Foundation
import PlacesDB

/// A table's header cell or a JSON key, taken apart into words.
struct Heading {
  /// An axis that a heading names.
  struct Mention {
    let axis: Axis
    /// Whether it is only an `x` or a `y`, which could be anything.
    let isLetter: Bool
    /// Which position it is of: `stop` in `stop_lat`.
    let subject: String
  }

  private static let greatestLength = 100
  private static let axes = [String: Axis](naming: [
    (.latitude, "lat lati latt latitude lattitude latitud latitudine breite breitengrad breedte breedtegraad"),
    (.latitude, "breddegrad leveysaste szerokosc sirka enlem широта 緯度 纬度 위도"),
    (.longitude, "lon lng long longi longitude longtitude longitud longitudine lange laenge langengrad laengengrad"),
    (.longitude, "lengte lengtegraad lengdegrad længdegrad pituusaste długosc delka boylam долгота 経度 经度 經度 경도"),
  ])
  private static let gluedNames = ["latitude", "longitude", "long", "lat", "lon", "lng"]
  /// They say how a number is written, and not what it is the position of.
  private static let notationWords = Set(
    """
    d dd deg degree degrees grad dec decimal in of wgs 84 1984 epsg 4326 etrs 89 nad 83 coord coords coordinate \
    coordinates positive negative pos neg rad radians dms
    """.words)

  let text: String
  /// Without case, punctuation or a unit in brackets: `Latitude (°N)` is `latitude`.
  let plain: String
  /// Without case and accents: `GPSLatitude (°N)` has `gps`, `latitude` and `n`.
  let words: [String]
  /// In the order in which it names them.
  let mentions: [Mention]

  init(_ text: String) {
    let start = text.prefix(Self.greatestLength)
    self.text = text
    plain = start.prefix { $0 != "(" && $0 != "[" }.lowercased().filter { $0.isLetter || $0.isNumber }
    words = Self.words(in: start)
    mentions = Self.mentions(among: words)
  }

  /// `nil` if it names both axes or neither.
  var mention: Mention? { Set(mentions.map(\.axis)).count == 1 ? mentions[0] : nil }

  func has(anyOf others: Set<String>) -> Bool { words.contains(where: others.contains) }

  /// A word also ends where small letters give way to capitals, or letters to digits.
  private static func words(in text: Substring) -> [String] {
    let letters = Array(text)
    var spaced = ""
    for (index, letter) in letters.enumerated() {
      let previous = index > 0 ? letters[index - 1] : " "
      let leadsSmallLetters = letters.dropFirst(index + 1).first?.isLowercase == true
      if letter.isUppercase && (previous.isLowercase || leadsSmallLetters) || letter.isNumber != previous.isNumber {
        spaced += " "
      }
      spaced.append(letter.isLetter || letter.isNumber ? letter : " ")
    }
    let folded = spaced.lowercased()
    return (folded.utf8.allSatisfy { $0 < 0x80 } ? folded : folded.folding(options: .diacriticInsensitive, locale: nil))
      .precomposedStringWithCanonicalMapping.words
  }

  private static func mentions(among words: [String]) -> [Mention] {
    let named = words.contains { axes[$0] != nil } ? words : words.flatMap(unglued)
    let isLetter = !named.contains { axes[$0] != nil }
    func axis(of word: String) -> Axis? { isLetter ? ["y": .latitude, "x": .longitude][word] : axes[word] }
    let subject = named.filter {
      axis(of: $0) == nil && !notationWords.contains($0) && Hemisphere.byName[$0] == nil && !["x", "y"].contains($0)
    }
    return named.compactMap(axis).map { Mention(axis: $0, isLetter: isLetter, subject: subject.joined()) }
  }

  /// As `intptlat` is `intpt` and `lat`, and `lonlat` is `lon` and `lat`.
  private static func unglued(_ word: String) -> [String] {
    if word == "xy" || word == "yx" { return word.map(String.init) }
    if let name = gluedNames.first(where: word.hasSuffix) { return [String(word.dropLast(name.count)), name] }
    if let name = gluedNames.first(where: word.hasPrefix) { return [name, String(word.dropFirst(name.count))] }
    if let last = word.last, ["point", "coord"].contains(word.dropLast()) {
      return [String(word.dropLast()), "\(last)"]
    }
    return word.dropFirst() == "coord" ? [String(word.prefix(1)), "coord"] : [word]
  }
}

extension [Heading] {
  /// For a message.
  var listed: String {
    prefix(12).map { "'\($0.text.prefix(30))'" }.joined(separator: ", ") + (count > 12 ? " and \(count - 12) more" : "")
  }
}
