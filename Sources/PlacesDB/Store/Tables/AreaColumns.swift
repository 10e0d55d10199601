/// How an area lies in a row of the `area` table.
enum AreaColumns {
  static let read = "clip, kind, lat, lon, radius, west, south, east, north, route"
  /// The columns of `read`, with NULL for the route. An area that has a route gets its digest as one more column.
  static let readWithoutLines = read.dropLast("route".count) + "NULL, iif(typeof(route) = 'null', NULL, digest)"

  static func linesDigest(_ row: SQLRow) -> Int? { row.int(10) }

  static func area(_ row: SQLRow) throws -> Area {
    let kind = row.text(1) ?? ""
    guard let shapeType = Area.shapeTypes.first(where: { $0.kind == kind }) else {
      throw PlacesError.damaged("an area has the unknown shape '\(kind.prefix(40))'")
    }
    guard let shape = try? shapeType.init(storedShape(row)) else { throw PlacesError.damaged("a \(kind) is invalid") }
    return Area(shape)
  }

  /// The id of the row for these shapes, each clipped by the next, which is added if there is none.
  static func store(_ areas: [Area], in connection: Connection) throws -> Int? {
    var clip: Int?
    for (area, digest) in zip(areas, digests(of: areas)).reversed() {
      if let id = try connection.integer("SELECT id FROM area WHERE digest = ?", digest) {
        clip = id
        continue
      }
      let shape = area.shape.stored
      try connection.prepare(
        "INSERT INTO area (\(read), digest) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [clip, area.kind] + numbers(of: shape) as [any SQLValue] + [shape.lines?.bytes, digest]
      ).run()
      clip = connection.lastRowID
    }
    return clip
  }

  /// For each shape, the digest of it and of those that clip it.
  static func digests(of areas: [Area]) -> [Int] {
    var digest = Digest()
    let innermostLast = areas.reversed().map { area in
      let shape = area.shape.stored
      for number in numbers(of: shape) { digest.add(number ?? .infinity) }
      // Format 1's kinds fill different columns. A later kind may not, so its name is part of its digest.
      if !["circle", "box", "corridor"].contains(area.kind) {
        for byte in area.kind.utf8 { digest.add(word: UInt64(byte)) }
      }
      digest.add(word: UInt64(truncatingIfNeeded: shape.lines?.digest.value ?? 0))
      return digest.value
    }
    return innermostLast.reversed()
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

  private static func numbers(of shape: StoredShape) -> [Double?] {
    let box = shape.box
    return [
      shape.center?.latitude, shape.center?.longitude, shape.radius, box?.west, box?.south, box?.east, box?.north,
    ]
  }

  private static func storedShape(_ row: SQLRow) throws -> StoredShape {
    var shape = StoredShape()
    if row.double(2) != nil { shape.center = try row.coordinate(2) }
    shape.radius = try row.double(4).map { try Distance.meters($0).meters }
    if let west = row.double(5), let south = row.double(6), let east = row.double(7), let north = row.double(8) {
      shape.box = try BoundingBox(west: west, south: south, east: east, north: north)
    }
    shape.lines = try row.bytes(9).map { try Polylines(reading: ByteReader($0)) }
    return shape
  }
}
