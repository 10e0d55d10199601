import PlacesSQLite

/// A page of a table's B-tree in SQLite's own map of the file: see https://sqlite.org/fileformat2.html#b_tree_pages.
///
/// It may be damaged. Reading outside it gives zeros, so that a caller gets a wrong hint and nothing worse.
struct MappedPage {
  /// Where a search for a row goes on.
  struct Child {
    let number: Int
    /// The greatest row id under it. The last child has none.
    let lastID: Int?
  }

  private static let interiorMark = 5
  private static let usualRowBytes = 384
  private static let leafHeaderBytes = 8
  private static let interiorHeaderBytes = 12

  private let bytes: UnsafeRawBufferPointer

  fileprivate init(_ bytes: UnsafeRawBufferPointer) { self.bytes = bytes }

  var isInterior: Bool { byte(0) == Self.interiorMark }
  var cellCount: Int { pair(3) }

  /// For an interior page.
  func child(holding id: Int) -> Child {
    let count = cellCount
    let index = (0..<count).partitionPoint { key(ofCell: $0) < id }
    guard index < count else { return Child(number: quad(8), lastID: nil) }
    return Child(number: quad(pair(Self.interiorHeaderBytes + 2 * index)), lastID: key(ofCell: index))
  }

  func prefetchHeader() { if let start = bytes.baseAddress { prefetch(start) } }

  func prefetchFromDisk() { requestFromDisk(mapped: bytes) }

  /// For a leaf: the bytes from the start of a cell to the end of the page.
  func cell(_ index: Int) -> UnsafeRawBufferPointer {
    UnsafeRawBufferPointer(rebasing: bytes.dropFirst(pair(Self.leafHeaderBytes + 2 * index)))
  }

  /// For a leaf: the cells that SQLite's binary search meets on its way to one, and that one's row.
  func prefetchSearch(forCell wanted: Int) {
    var low = 0
    var high = cellCount - 1
    while low <= high {
      let middle = (low + high) / 2
      guard let start = cell(middle).baseAddress else { return }
      guard middle != wanted else { return prefetch(start, byteCount: Self.usualRowBytes) }
      prefetch(start)
      if middle < wanted { low = middle + 1 } else { high = middle - 1 }
    }
  }

  /// A varint behind the child's number. The ids that matter here have at most five bytes.
  private func key(ofCell index: Int) -> Int {
    let start = pair(Self.interiorHeaderBytes + 2 * index) + 4
    var key = 0
    for offset in start..<start + 5 {
      key = key << 7 | byte(offset) & 0x7f
      if byte(offset) < 0x80 { break }
    }
    return key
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
    return MappedPage(UnsafeRawBufferPointer(start: start, count: size))
  }
}
