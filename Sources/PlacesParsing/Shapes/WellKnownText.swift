import PlacesDB

/// A geometry as GIS programs and Wikidata write it, such as `POINT (4.83 52.35)`, with the longitude first.
package struct WellKnownText {
  package enum Shape {
    case point(NumberPair)
    case line([NumberPair])
    case polygon(rings: [[NumberPair]])
  }

  package enum Keyword: String, CaseIterable {
    case point, multipoint, linestring, multilinestring, polygon, multipolygon, geometrycollection
  }

  /// Enough for a reference system's address and the keyword after it.
  private static let maximumOpeningLength = 200

  private let bytes: ArraySlice<UInt8>
  private var offset: Int
  private var depth = 0
  private let countPoint: () throws -> Void

  /// What the text starts with, if it starts as well-known text does.
  package static func keyword(of text: some Collection<UInt8>) -> Keyword? {
    var parser = WellKnownText(bytes: ArraySlice(text.prefix(maximumOpeningLength)), offset: 0) {}
    _ = parser.takeReferenceSystem()
    guard let keyword = parser.takeKeyword() else { return nil }
    return parser.take("(") || parser.takeWord("empty") ? keyword : nil
  }

  /// `nil` if the text is not one point. "Point (film)" is a name.
  package static func point(_ text: String) throws -> NumberPair? {
    guard let (numbers, system) = pointAndSystem(in: text) else { return nil }
    try check(system)
    return numbers
  }

  /// Whether the text is one point, even if its reference system is not one that is read.
  package static func isPoint(_ text: String) -> Bool { pointAndSystem(in: text) != nil }

  private static func pointAndSystem(in text: String) -> (numbers: NumberPair, system: String?)? {
    guard text.utf8.last == UInt8(ascii: ")") else { return nil }
    var parser = WellKnownText(bytes: ArraySlice(text.utf8), offset: 0) {}
    let system = parser.takeReferenceSystem()
    guard let keyword = parser.takeKeyword(), keyword == .point || keyword == .multipoint,
      let shapes = try? parser.takeBody(of: keyword), parser.isAtEnd(), shapes.count == 1,
      case .point(let numbers) = shapes[0]
    else { return nil }
    return (numbers, system)
  }

  /// The shapes of one geometry, or of several in a row. `countPoint` is called for each pair of numbers.
  package static func shapes(in bytes: ArraySlice<UInt8>, countPoint: @escaping () throws -> Void) throws -> [Shape] {
    var parser = WellKnownText(bytes: bytes, offset: bytes.startIndex, countPoint: countPoint)
    var shapes: [Shape] = []
    while !parser.isAtEnd() {
      try check(parser.takeReferenceSystem())
      shapes += try parser.takeGeometry()
    }
    return shapes
  }

  private init(bytes: ArraySlice<UInt8>, offset: Int, countPoint: @escaping () throws -> Void) {
    self.bytes = bytes
    self.offset = offset
    self.countPoint = countPoint
  }

  /// An address names the order of the axes too, and under EPSG's own the latitude comes first.
  private static func check(_ system: String?) throws {
    guard let system else { return }
    let isRead = system.hasPrefix("<") ? system.lowercased().hasSuffix("/crs84>") : Datum.isWGS84(system)
    guard isRead else {
      throw PlacesError(.invalidInput, "the geometry is not in WGS 84 degrees on Earth, but in \(system.prefix(60))")
        .suggesting(system.hasPrefix("<") ? nil : .convert(.projectedDocument))
    }
  }

  /// `SRID=4326;` as PostGIS writes it, or an address in angle brackets as SPARQL does.
  private mutating func takeReferenceSystem() -> String? {
    skipSpace()
    let start = offset
    let closing: Unicode.Scalar? = take("<") ? ">" : takeWord("srid") ? ";" : nil
    guard let closing,
      let end = bytes[offset...].prefix(Self.maximumOpeningLength).firstIndex(of: UInt8(ascii: closing))
    else {
      offset = start
      return nil
    }
    offset = end + 1
    return String(decoding: closing == ";" ? bytes[start..<end] : bytes[start...end], as: UTF8.self)
  }

  /// With the `Z` or `M` that announces a height or a measure, which is not used.
  private mutating func takeKeyword() -> Keyword? {
    guard let keyword = Keyword.allCases.first(where: { takeWord($0.rawValue) }) else { return nil }
    _ = takeWord("z")
    _ = takeWord("m")
    return keyword
  }

  private mutating func takeGeometry() throws -> [Shape] {
    guard let keyword = takeKeyword() else { throw fault(expecting: "a geometry such as POLYGON") }
    return try takeBody(of: keyword)
  }

  private mutating func takeBody(of keyword: Keyword) throws -> [Shape] {
    if takeWord("empty") { return [] }
    switch keyword {
    case .point: return try takeList { try .point($0.takeNumbers()) }
    case .linestring: return try [.line(takeList { try $0.takeNumbers() })]
    case .polygon: return try [.polygon(rings: takeList { try $0.takeList { try $0.takeNumbers() } })]
    case .multilinestring: return try takeList { try $0.takeBody(of: .linestring) }.flatMap { $0 }
    case .multipolygon: return try takeList { try $0.takeBody(of: .polygon) }.flatMap { $0 }
    case .geometrycollection: return try takeList { try $0.takeGeometry() }.flatMap { $0 }
    case .multipoint:
      // Each point may have brackets of its own.
      return try takeList { parser in
        try parser.isAtNumber() ? [.point(parser.takeNumbers())] : parser.takeBody(of: .point)
      }.flatMap { $0 }
    }
  }

  private mutating func takeList<Item>(_ takeItem: (inout Self) throws -> Item) throws -> [Item] {
    guard take("(") else { throw fault(expecting: "'('") }
    depth += 1
    defer { depth -= 1 }
    guard depth <= Nesting.maximumDepth else { throw PlacesError.tooDeep }
    var items = [try takeItem(&self)]
    while take(",") { items.append(try takeItem(&self)) }
    guard take(")") else { throw fault(expecting: "',' or ')'") }
    return items
  }

  private mutating func takeNumbers() throws -> NumberPair {
    try countPoint()
    let longitude = try takeNumber()
    let latitude = try takeNumber()
    for _ in 0..<2 where isAtNumber() { _ = try takeNumber() }
    return NumberPair(latitude: latitude, longitude: longitude)
  }

  private mutating func takeNumber() throws -> Double {
    guard isAtNumber() else { throw fault(expecting: "a number") }
    let digits = bytes[offset...].prefix { Self.isInNumber($0) || $0 | 0x20 == UInt8(ascii: "e") }
    guard let number = Double(String(decoding: digits, as: UTF8.self)) else { throw fault(expecting: "a number") }
    offset = digits.endIndex
    return number
  }

  private static func isInNumber(_ byte: UInt8) -> Bool {
    byte &- UInt8(ascii: "0") < 10 || byte == UInt8(ascii: ".") || byte == UInt8(ascii: "-")
      || byte == UInt8(ascii: "+")
  }

  private mutating func isAtNumber() -> Bool { !isAtEnd() && Self.isInNumber(bytes[offset]) }

  private mutating func isAtEnd() -> Bool {
    skipSpace()
    return offset == bytes.endIndex
  }

  private mutating func take(_ mark: Unicode.Scalar) -> Bool {
    guard !isAtEnd(), bytes[offset] == UInt8(ascii: mark) else { return false }
    offset += 1
    return true
  }

  /// The word is given in small letters, and taken in any case.
  private mutating func takeWord(_ word: String) -> Bool {
    guard !isAtEnd(), bytes[offset...].starts(with: word.utf8, by: { $0 | 0x20 == $1 }) else { return false }
    offset += word.utf8.count
    return true
  }

  private mutating func skipSpace() {
    while offset < bytes.endIndex, bytes[offset] <= UInt8(ascii: " ") { offset += 1 }
  }

  private func fault(expecting wanted: String) -> PlacesError {
    let found = String(decoding: bytes[offset...].prefix(20), as: UTF8.self)
    let place = found.isEmpty ? "at its end" : "before '\(found)'"
    return PlacesError(.invalidInput, "the well-known text (WKT) is not valid: it needs \(wanted) \(place)")
  }
}
