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
    return numbers.map(\.bitPattern.littleEndian).withUnsafeBytes(Array.init)
  }

  init(bytes: UnsafeRawBufferPointer) throws {
    func number(at offset: Int) -> Double {
      Double(bitPattern: UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self)))
    }
    var lines: [[Coordinate]] = [[]]
    for offset in stride(from: 0, through: bytes.count - 16, by: 16) {
      if number(at: offset).isNaN {
        lines.append([])
      } else {
        lines[lines.count - 1].append(try Coordinate(latitude: number(at: offset), longitude: number(at: offset + 8)))
      }
    }
    self.init(lines)
  }
}
