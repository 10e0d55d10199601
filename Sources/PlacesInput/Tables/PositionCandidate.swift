import PlacesCommon
import PlacesDB
import PlacesParsing

/// Columns that may hold the position, weighed by what their header says. ``PositionSearch`` chooses among them.
struct PositionCandidate {
  /// What speaks for a candidate, the weakest first.
  enum Evidence: Comparable {
    /// A word that also means a width or a length, as `Breite`.
    case size
    /// A bare `x` and `y`, or cells such as a map's links under a header that says nothing.
    case hint
    /// A word such as `latitude`, `coordinates` or `WGS84`.
    case word
  }

  /// How a candidate is written, the least preferred first.
  enum Form: Comparable { case oneCell, otherNotation, degrees, statedDegrees }

  /// No real table has more, and each one takes time to check.
  private static let maximumCount = 32

  let indices: PositionColumns.Indices
  let evidence: Evidence
  let form: Form
  /// What it is the position of: `stop` in `stop_lat`. Empty if the header does not say.
  let subject: String
  /// Whether the header can only mean the row's own position, as `lat` and `coordinates` do and `home_lat` does not.
  let isOwn: Bool

  /// Every pair of columns and every single one that may be the position, the strongest first.
  static func all(in sample: Sample) -> [PositionCandidate] {
    let found = pairs(in: sample.headings) + sample.headings.indices.flatMap { cells(at: $0, in: sample) }
    let (own, others) = (found.filter(\.isOwn), found.filter { !$0.isOwn })
    return Array((own + others.sorted { $0.evidence > $1.evidence }).prefix(maximumCount))
  }

  /// Of two that say as much and are of different things, as `start_lat` and `end_lat`, neither outranks the other.
  func outranks(_ other: PositionCandidate) -> Bool {
    if evidence != other.evidence { return evidence > other.evidence }
    if isOwn != other.isOwn { return isOwn }
    return subject == other.subject && form > other.form
  }

  /// A latitude with a longitude of the same thing.
  private static func pairs(in headings: [Heading]) -> [PositionCandidate] {
    let angles = headings.indices.filter { index in
      let heading = headings[index]
      let isSeconds = index > 0 && headings[index - 1].unit == .minutes && heading.plain.hasSuffix("s")
      return heading.mention != nil && heading.unit == nil && !heading.namesHemisphere && !isSeconds
    }
    let longitudes = angles.filter { headings[$0].mention?.axis == .longitude }
    return angles.filter { headings[$0].mention?.axis == .latitude }.flatMap { latitude in
      let mention = headings[latitude].mention
      let alike = longitudes.filter { (headings[$0].mention?.kind == .letter) == (mention?.kind == .letter) }
      let same = alike.filter { headings[$0].mention?.subject == mention?.subject }
      // A remark in brackets may differ between the two.
      let bare = alike.filter { headings[$0].isBareAxis && headings[latitude].isBareAxis }
      return (same.isEmpty ? bare : same).prefix(maximumCount).map { PositionCandidate(latitude, $0, in: headings) }
    }
  }

  private init(_ latitude: Int, _ longitude: Int, in headings: [Heading]) {
    func weigh(_ index: Int, as axis: Axis) -> (evidence: Evidence, form: Form) {
      let heading = headings[index]
      let kind = heading.namesWGS84 ? .name : heading.mention?.kind
      let isPlain =
        Notation(of: heading, on: axis) == .plain && headings.dropFirst(index + 1).first?.unit != .minutes
      let form: Form =
        !isPlain ? .otherNotation : heading.namesWGS84 || heading.namesDecimals ? .statedDegrees : .degrees
      return (kind == .name ? .word : kind == .letter ? .hint : .size, form)
    }
    let weights = [weigh(latitude, as: .latitude), weigh(longitude, as: .longitude)]
    indices = .two(latitude: latitude, longitude: longitude)
    evidence = min(weights[0].evidence, weights[1].evidence)
    form = min(weights[0].form, weights[1].form)
    subject = headings[latitude].mention?.subject ?? ""
    isOwn = evidence == .word && (subject.isEmpty || headings[latitude].isBareAxis)
  }

  /// A column with both numbers in each cell. It gives two candidates if they could be in either order.
  private static func cells(at index: Int, in sample: Sample) -> [PositionCandidate] {
    let heading = sample.headings[index]
    let values = sample.values(in: index)
    let claim = PositionCell.Claim(of: heading)
    let hasBarePair = values.contains(where: PositionCell.isBarePair)
    let isListed =
      claim == .sure || claim == .possible && (hasBarePair || sample.rows.isEmpty)
      || !heading.isBlank && values.contains(where: PositionCell.describesItself)
    guard isListed else { return [] }
    let order = PositionCell.Order(under: heading, hasBrackets: values.contains { $0.hasPrefix("[") })
    let isOpen = order == .unknown && claim != .none && hasBarePair
    let isLettered = heading.mentions.first?.kind == .letter && !heading.has(anyOf: PositionCell.sureWords)
    let subject = heading.subject(besides: PositionCell.words)
    return (isOpen ? [.stated(.latitude), .stated(.longitude)] : [order]).map { order in
      PositionCandidate(
        indices: .one(index, order), evidence: claim == .none || isLettered ? .hint : .word, form: .oneCell,
        subject: subject, isOwn: claim == .sure && !isLettered)
    }
  }

  private init(indices: PositionColumns.Indices, evidence: Evidence, form: Form, subject: String, isOwn: Bool) {
    self.indices = indices
    self.evidence = evidence
    self.form = form
    self.subject = subject
    self.isOwn = isOwn
  }
}

// What a header says of a position in one cell.

extension PositionCell {
  enum Claim {
    case none
    /// As `Location` and `Position`, which may as well be an address or a rank.
    case possible
    /// As `Coordinates` and `lat, lon`.
    case sure

    init(of heading: Heading) {
      let namesBoth = heading.mention == nil && !heading.mentions.isEmpty
      if namesBoth || heading.has(anyOf: sureWords), heading.subject(besides: words).isEmpty, heading.mention == nil {
        self = .sure
      } else {
        self = namesBoth || heading.has(anyOf: words) ? .possible : .none
      }
    }
  }

  static let sureWords = Set("coordinates coordinate coords coord koordinaten coordonnees coordenadas координаты".words)
  /// Under these, people put the latitude first.
  fileprivate static let customaryWords = sureWords.union(
    "position location gps geo geolocation geopoint geocoded georeference address".words)
  static let words = customaryWords.union("wkt geom geometry shape point centroid".words)
}

extension PositionCell.Order {
  /// `lon, lat`, `E/N` and `longitude first` state the order. Under `xy` real tables have either, except in brackets.
  init(under heading: Heading, hasBrackets: Bool) {
    let sides = heading.words.compactMap { Hemisphere.byName[$0.text]?.axis }
    if let only = heading.mention {
      self = .stated(heading.has(anyOf: ["last", "second"]) ? only.axis.other : only.axis)
    } else if let first = heading.mentions.first {
      self = first.kind != .letter || first.axis == .latitude || hasBrackets ? .stated(first.axis) : .unknown
    } else if Set(sides).count == 2 {
      self = .stated(sides[0])
    } else {
      self = heading.has(anyOf: PositionCell.customaryWords) && !hasBrackets ? .customary : .unknown
    }
  }
}
