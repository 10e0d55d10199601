import PlacesSQLite

/// A page of a table's B-tree in SQLite's own map of the file: see https://sqlite.org/fileformat2.html#b_tree_pages.
///
/// It may be damaged. Reading outside it gives zeros, so that a search goes astray and finds no row.
struct MappedPage {
  /// Where a search for a row goes on.
  struct Child {
    let number: Int
    /// The greatest row id under it. The last child has none.
    let lastID: Int?
  }

  private struct LeafCell {
    let id: Int
    let row: Range<Int>
  }

  private static let interiorMark = 5
  private static let leafMark = 13
  private static let usualRowBytes = 384
  private static let leafHeaderBytes = 8
  private static let interiorHeaderBytes = 12

  let number: Int
  fileprivate let bytes: UnsafeRawBufferPointer

  var isInterior: Bool { byte(0) == Self.interiorMark }
  var cellCount: Int { pair(3) }

  /// For an interior page.
  func child(holding id: Int) -> Child {
    let count = cellCount
    let index = (0..<count).partitionPoint { key(ofCell: $0) < id }
    guard index < count else { return Child(number: quad(8), lastID: nil) }
    return Child(number: quad(pair(Self.interiorHeaderBytes + 2 * index)), lastID: key(ofCell: index))
  }

  /// For a leaf. `nil` if it lacks the row, or if that runs past the page's end.
  func row(id: Int, likelyCell: Int) -> UnsafeRawBufferPointer? {
    guard byte(0) == Self.leafMark else { return nil }
    let cells = 0..<cellCount
    let isLikely = cells.contains(likelyCell) && leafCell(likelyCell).id == id
    let index = isLikely ? likelyCell : cells.partitionPoint { leafCell($0).id < id }
    let cell = leafCell(index)
    guard cells.contains(index), cell.id == id, cell.row.upperBound <= bytes.count else { return nil }
    return UnsafeRawBufferPointer(rebasing: bytes[cell.row])
  }

  func prefetchHeader() { if let start = bytes.baseAddress { PlacesDB.prefetch(start) } }

  func prefetchFromDisk() { requestFromDisk(mapped: bytes) }

  /// For a leaf.
  func prefetch(cell index: Int) {
    guard index >= 0, let start = bytes.baseAddress else { return }
    PlacesDB.prefetch(start + offset(ofLeafCell: index), byteCount: Self.usualRowBytes)
  }

  private func offset(ofLeafCell index: Int) -> Int { pair(Self.leafHeaderBytes + 2 * index) }

  private func leafCell(_ index: Int) -> LeafCell {
    var reader = VarintReader(bytes, from: offset(ofLeafCell: index))
    let length = reader.next()
    let id = reader.next()
    return LeafCell(id: id, row: reader.offset..<reader.offset + length)
  }

  /// It lies behind the child's number.
  @inline(__always)
  private func key(ofCell index: Int) -> Int {
    var reader = VarintReader(bytes, from: pair(Self.interiorHeaderBytes + 2 * index) + 4)
    return reader.next()
  }

  private func byte(_ offset: Int) -> Int { offset < bytes.count ? Int(bytes[offset]) : 0 }
  private func pair(_ offset: Int) -> Int { byte(offset) << 8 | byte(offset + 1) }
  private func quad(_ offset: Int) -> Int { pair(offset) << 16 | pair(offset + 2) }
}

extension Connection {
  /// `nil` if the map lacks it. The file must be locked, and the page is valid only until the next statement's step.
  func mappedPage(_ number: Int, ofSize size: Int) -> MappedPage? {
    guard number > 1, let methods = mainFile?.pointee.pMethods, methods.pointee.iVersion >= 3 else { return nil }
    let offset = sqlite3_int64((number - 1) * size)
    var start: UnsafeMutableRawPointer?
    _ = methods.pointee.xFetch?(mainFile, offset, Int32(size), &start)
    guard let start else { return nil }
    // Only a later call of SQLite's can move the map.
    _ = methods.pointee.xUnfetch(mainFile, offset, start)
    return MappedPage(number: number, bytes: UnsafeRawBufferPointer(start: start, count: size))
  }
}
