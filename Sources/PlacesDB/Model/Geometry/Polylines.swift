/// Lines of points, with a digest that spares comparing them point by point.
package struct Polylines: Sendable {
  package let lines: [[Coordinate]]
  let pointCount: Int
  let digest: Digest

  /// Empty lines are left out.
  init(_ lines: [[Coordinate]]) {
    self.lines = lines.filter { !$0.isEmpty }
    pointCount = lines.reduce(0) { $0 + $1.count }
    var digest = Digest()
    for line in self.lines {
      digest.add(Double(line.count))
      for point in line {
        digest.add(point.latitude)
        digest.add(point.longitude)
      }
    }
    self.digest = digest
  }

  /// Little-endian doubles: a latitude and a longitude for each point, and two NaNs after each line.
  var bytes: [UInt8] {
    let numbers = lines.flatMap { line in line.flatMap { [$0.latitude, $0.longitude] } + [.nan, .nan] }
    let buffer = TextBuffer()
    for number in numbers { buffer.append(littleEndian: number.bitPattern) }
    return Array(buffer.bytes)
  }

  init(reading bytes: ByteReader) throws {
    var reader = bytes
    var lines: [[Coordinate]] = [[]]
    while !reader.isAtEnd {
      let latitude = Double(bitPattern: reader.fixed(UInt64.self))
      let longitude = Double(bitPattern: reader.fixed(UInt64.self))
      if latitude.isNaN {
        lines.append([])
      } else {
        lines[lines.count - 1].append(try Coordinate(latitude: latitude, longitude: longitude))
      }
    }
    self.init(lines)
  }
}
