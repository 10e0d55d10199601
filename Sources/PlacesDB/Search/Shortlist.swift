/// Article ids in ascending order, among which are all that pass a filter. For packed articles that is best first.
///
/// It reads the text index only as far as it is asked to, since a common word's list is long.
final class Shortlist {
  /// Opens the text index, until that has been done.
  private var open: (() throws -> Statement)?
  private var matches: Statement?
  private var known: ArraySlice<Int> = []

  init(_ ids: [Int]) { known = ids[...] }

  init(
    in ids: Range<Int>, from index: TextIndex.Content, connection: Connection,
    matching expression: @escaping () -> String
  ) {
    open = {
      try connection.prepare(
        "SELECT rowid FROM \(index.rawValue) WHERE \(index.rawValue) MATCH ? AND rowid >= ? AND rowid < ?",
        [expression(), ids.lowerBound, ids.upperBound])
    }
  }

  func next() throws -> Int? {
    if let open {
      self.open = nil
      matches = try open()
    }
    guard let matches else { return known.popFirst() }
    let id = try matches.step()?.int(0)
    if id == nil { self.matches = nil }
    return id
  }

  /// Moves up to `count` ids into `ids`, and says whether that was all of them.
  func drain(_ count: Int, into ids: inout [Int]) throws -> Bool {
    for _ in 0..<count {
      guard let id = try next() else { return true }
      ids.append(id)
    }
    return false
  }
}
