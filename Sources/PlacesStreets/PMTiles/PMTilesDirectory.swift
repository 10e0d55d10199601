import PlacesDB

/// A list of tiles by their numbers. An entry without any tiles leads to a leaf: a directory for the numbers up to the next
/// entry's.
///
/// Its bytes are varints: the count, and then for all entries in turn the step from the number before, the count of tiles,
/// the length, and the offset plus one. An offset of zero means that the bytes follow those of the entry before.
struct PMTilesDirectory {
  /// Greater than any tile's number or any offset, and small enough for a sum of two not to overflow.
  static let numberLimit = 1 << 61
  private static let leastBytesPerEntry = 4

  private(set) var entries: [TileEntry]

  init(_ entries: [TileEntry]) { self.entries = entries }

  init(reading bytes: [UInt8]) throws {
    let numbers = ByteReader.reading(bytes[...]) { reader -> [Int] in
      var numbers: [Int] = []
      while !reader.isAtEnd { numbers.append(reader.varint()) }
      return numbers
    }
    let fault = PlacesError.damagedTiles("a directory cannot be read")
    guard numbers.allSatisfy((0..<Self.numberLimit).contains), let count = numbers.first,
      count <= (numbers.count - 1) / Self.leastBytesPerEntry
    else { throw fault }

    entries = []
    for index in 1..<count + 1 {
      let previous = entries.last
      let id = (previous?.ids.lowerBound ?? 0) + numbers[index]
      let storedOffset = numbers[3 * count + index]
      guard let offset = storedOffset == 0 ? previous?.extent.end : storedOffset - 1,
        max(id, offset) < Self.numberLimit,
        previous.map({ id > $0.ids.lowerBound && id >= $0.ids.upperBound }) ?? true
      else { throw fault }
      let extent = TileEntry.Extent(offset: offset, length: numbers[2 * count + index])
      entries.append(TileEntry(ids: id..<id + numbers[count + index], extent: extent))
    }
  }

  var bytes: [UInt8] {
    let pairs = zip([nil] + entries.map(Optional.some), entries)
    var bytes: [UInt8] = []
    bytes.append(varint: entries.count)
    for (previous, entry) in pairs { bytes.append(varint: entry.ids.lowerBound - (previous?.ids.lowerBound ?? 0)) }
    for entry in entries { bytes.append(varint: entry.ids.count) }
    for entry in entries { bytes.append(varint: entry.extent.length) }
    for (previous, entry) in pairs {
      bytes.append(varint: entry.extent.offset == previous?.extent.end ? 0 : entry.extent.offset + 1)
    }
    return bytes
  }

  /// The entry that has a tile, or leads to the leaf that would have it.
  func entry(for id: Int) -> TileEntry? {
    let last = entries[..<entries.partitionPoint { $0.ids.lowerBound <= id }].last
    return last.flatMap { $0.leadsToLeaf || $0.ids.contains(id) ? $0 : nil }
  }
}

extension TileEntry {
  var leadsToLeaf: Bool { ids.isEmpty }
}
