import PlacesDB

/// Invented articles that are hard in the ways that real ones are: clustered, with heavy-tailed ranks and many ties.
package enum Synthetic {
  package static let london = Coordinate(51.5074, -0.1278)

  private static let syllables = [
    "al", "ber", "cas", "den", "el", "for", "gra", "hol", "in", "ka", "lun", "mar", "nor", "os", "pen", "ri", "sto",
    "ton", "ul", "vik", "wes", "ya", "łó", "sø", "ße",
  ]
  private static let kinds = [
    ("", "city"), ("", "city"), ("", "city"), ("", "city"), (" Church", "landmark"), (" station", "railwaystation"),
    (" River", "river"), (" Peak", "mountain"), (" School", "edu"), ("museum", "landmark"), (" County", "adm2nd"),
  ]

  package static func articles(_ count: Int, seed: Int = 1) -> [ArticleRecord] {
    var random = SeededRandom(seed: seed)
    let awkward = [london, Coordinate(-16.8, 179.99), Coordinate(89.97, 30), Coordinate(0, 0)]
    let regions = (0..<30).map { _ in Coordinate(random.number(-40...62), random.number(-125...150)) }
    let towns = (0..<max(count / 100, 10)).map { index in
      index < awkward.count ? awkward[index] : random.point(near: random.pick(regions), within: 1_500_000)
    }
    return (0..<count).map { index in
      let town = towns[Int(random.number().raised(to: 2) * Double(towns.count))]
      let position = random.point(near: town, within: random.pick([2000, 10_000, 40_000, 150_000]))
      return article(index + 1, at: position, using: &random)
    }
  }

  /// Articles spread over one circle, with page ids from `firstID`.
  package static func articles(_ count: Int, around center: Coordinate, within meters: Double, firstID: Int = 1)
    -> [ArticleRecord]
  {
    var random = SeededRandom(seed: firstID)
    return (0..<count).map { article(firstID + $0, at: random.point(near: center, within: meters), using: &random) }
  }

  /// A line that winds eastwards from `start`. Any number of points draws the same line.
  package static func track(from start: Coordinate, meters: Double, pointCount: Int) -> [Coordinate] {
    (0..<pointCount).map { index in
      let share = Double(index) / Double(pointCount - 1)
      let swing = ((share * 20).sine + (share * 90).sine / 5) * meters / 25
      return start.moved(by: share * meters, towards: 90).moved(by: swing, towards: 0)
    }
  }

  /// A ragged ring that stays within `degrees` of the centre, and over half of that from it. Any number of points
  /// draws the same ring, with more of its detail. Longitudes go on past 180.
  package static func outline(around center: Coordinate, degrees: Double, pointCount: Int) -> [SIMD2<Double>] {
    (0..<pointCount).map { index in
      let angle = 2 * Double.pi * Double(index) / Double(pointCount)
      let waves = [5.0, 23, 97, 1009, 10_007].map { (angle * $0).sine / $0 }.reduce(0, +)
      let reach = degrees * (0.78 + 0.8 * waves)
      return SIMD2(center.longitude + reach * angle.cosine, max(-90, min(90, center.latitude + reach * angle.sine)))
    }
  }

  package static func word(using random: inout SeededRandom) -> String {
    let letters = (0..<2 + random.integer(below: 3)).map { _ in random.pick(syllables) }.joined()
    return letters.prefix(1).uppercased() + letters.dropFirst()
  }

  private static func article(_ pageID: Int, at position: Coordinate, using random: inout SeededRandom) -> ArticleRecord
  {
    let (suffix, type) = random.pick(kinds)
    let name = pageID % 20_000 == 7 ? "Zwolle \(word(using: &random))" : word(using: &random)
    var record = ArticleRecord(pageID: pageID, title: "\(name)\(suffix) \(pageID)", coordinate: position)
    if random.chance(0.9) {
      record.type = type
      record.description = "Invented \(type) near \(word(using: &random))"
    }
    if random.chance(0.7) { record.dim = random.pick([100, 1000, 10_000, 100_000]) }
    let links = Int(3 / (random.number() + 1e-6).raised(to: 0.9)) - 3
    record.links = random.chance(0.95) ? max(links, 0) : nil
    record.popularity = random.chance(0.5) ? Double(random.integer(below: 100) * (links + 3)) / 1e10 : nil
    record.length = 500 * (1 + random.integer(below: 40))
    record.wikidata = pageID
    return record
  }
}

extension [ArticleRecord] {
  /// As a table that `import` reads.
  package var table: String {
    let rows = map { record in
      let cells: [String?] = [
        record.pageID?.description, record.title, record.coordinate.latitude.description,
        record.coordinate.longitude.description, record.description, record.type, record.dim?.description,
        record.links?.description, record.popularity?.description, record.length?.description,
        record.wikidata.map { "Q\($0)" },
      ]
      return cells.map { $0 ?? "" }.joined(separator: "\t") + "\n"
    }
    return "page_id\ttitle\tlat\tlon\tdescription\ttype\tdim\tlinks\tpopularity\tlength\twikidata\n" + rows.joined()
  }
}

extension Boundary {
  /// From longitudes and latitudes, with a jump where they pass 180.
  package init(plane polygons: [[[SIMD2<Double>]]]) throws {
    let rings = polygons.map { $0.map { $0.map { Coordinate($0.y, $0.x.remainder(dividingBy: 360)) } } }
    try self.init(polygons: rings.map { Polygon(outline: $0[0], holes: Array($0.dropFirst())) })
  }
}
