/// How an area lies in a row of the `area` table.
enum AreaColumns {
  static let read = "clip, kind, lat, lon, radius, west, south, east, north, route"

  static func area(_ row: SQLRow) throws -> Area {
    func number(_ column: Int32) -> Double { row.double(column) ?? .nan }
    do {
      switch row.text(1) {
      case "circle": return .circle(around: try row.coordinate(2), radius: try .meters(number(4)))
      case "box": return .box(try BoundingBox(west: number(5), south: number(6), east: number(7), north: number(8)))
      default: return .corridor(along: try route(row.bytes(9)), radius: try .meters(number(4)))
      }
    } catch {
      throw PlacesError.damaged("an area is invalid")
    }
  }

  /// The id of the row for these shapes, each clipped by the next, which is added if there is none.
  static func store(_ shapes: [Area], in connection: Connection) throws -> Int? {
    var clip = Int?.none
    var digest = Digest()
    for area in shapes.reversed() {
      var numbers = [Double?](repeating: nil, count: 7)
      var kind = "circle"
      var route = Route?.none
      switch area.shape {
      case .circle(let circle): numbers[0...2] = [circle.center.latitude, circle.center.longitude, circle.radius]
      case .box(let box):
        kind = "box"
        numbers[3...6] = [box.west, box.south, box.east, box.north]
      case .corridor(let corridor):
        kind = "corridor"
        numbers[2] = corridor.radius
        route = corridor.route
      }
      for number in numbers { digest.add(number ?? .infinity) }
      digest.add(word: UInt64(truncatingIfNeeded: route?.digest.value ?? 0))
      if let id = try connection.integer("SELECT id FROM area WHERE digest = ?", digest.value) {
        clip = id
        continue
      }
      try connection.prepare(
        "INSERT INTO area (\(read), digest) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [clip, kind] + numbers as [any SQLValue] + [route.map(bytes), digest.value]
      ).run()
      clip = connection.lastRowID
    }
    return clip
  }

  /// Deletes the area, and then its clip, unless something still refers to it.
  static func release(_ id: Int?, in connection: Connection) throws {
    let clips = try connection.rows(
      """
      DELETE FROM area WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM coverage WHERE area = ?1)
        AND NOT EXISTS (SELECT 1 FROM job WHERE area = ?1) AND NOT EXISTS (SELECT 1 FROM area WHERE clip = ?1)
      RETURNING clip
      """, id
    ) { $0.int(0) }
    for case let clip? in clips { try release(clip, in: connection) }
  }

  private static func bytes(of route: Route) -> [UInt8] {
    let numbers = route.segments.flatMap { $0.flatMap { [$0.latitude, $0.longitude] } + [.nan, .nan] }
    return numbers.map(\.bitPattern.littleEndian).withUnsafeBytes(Array.init)
  }

  private static func route(_ bytes: UnsafeRawBufferPointer?) throws -> Route {
    var segments: [[Coordinate]] = [[]]
    for offset in stride(from: 0, through: (bytes?.count ?? 0) - 16, by: 16) {
      func number(_ at: Int) -> Double {
        Double(bitPattern: UInt64(littleEndian: bytes?.loadUnaligned(fromByteOffset: at, as: UInt64.self) ?? 0))
      }
      if number(offset).isNaN {
        segments.append([])
      } else {
        segments[segments.count - 1].append(try Coordinate(latitude: number(offset), longitude: number(offset + 8)))
      }
    }
    return try Route(segments: segments)
  }
}
