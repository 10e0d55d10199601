/// The rows of the `coverage` table that a snapshot has decoded since the last commit.
struct PatchCache {
  enum ShapeRow {
    case plain(Area)
    /// An area that is drawn with lines is large, so ``DrawnAreaCache`` keeps it.
    case drawn(id: Int, digest: Int)
  }

  struct Row {
    let id: Int
    let shapes: [ShapeRow]
    let state: Patch.State
    let fetchedAt: Timestamp

    func patch(of areas: [Area]) -> Patch {
      var patch = Patch(shapes: areas, state: state, fetchedAt: fetchedAt)
      patch.rowID = id
      return patch
    }
  }

  struct Enclosing {
    let wiki: StoredWiki
    let patch: Patch
  }

  private static let capacity = 6000

  /// The complete patch that last enclosed a whole query: the next one is usually near.
  var lastEnclosing: Enclosing?
  private(set) var rows: [Int32: Row] = [:]

  func lastPatchEncloses(_ area: Area, in wiki: StoredWiki) -> Bool {
    lastEnclosing?.wiki === wiki && lastEnclosing?.patch.encloses(area) == true
  }

  /// When the cache is full one row makes way, so that a few too many cost little.
  mutating func keep(_ row: Row, id: Int32) {
    if rows.count == Self.capacity { rows.remove(at: rows.startIndex) }
    rows[id] = row
  }
}
