/// Pairs stored rows with new records of the same places, the nearest first, and each at most once.
///
/// The rows' titles have the same key. Those that share a page id have been paired or told apart before.
struct NamesakePairing {
  private struct Pair {
    let meters: Double
    let stored: Int
    let incoming: Int
  }

  /// How close, in metres, the rows are that each round pairs. A dense table then has few rows left in a wide round's
  /// cells.
  private static let roundReaches = [0.01, 1, 10, ArticleRecord.correctionReach, ArticleRecord.articleReach]
  /// Bounds the work for a row where namesakes crowd. A pair that is missed stays two places.
  private static let maximumRowsPerCell = 32
  private static let neighbourSteps = (0..<27).map { SIMD3($0 % 3 - 1, $0 / 3 % 3 - 1, $0 / 9 - 1) }

  private let stored: [ArticleRecord]
  private let incoming: [ArticleRecord]
  /// For each stored row, the index of its new record.
  private(set) var incomingIndexes: [Int?]
  private var isIncomingPaired: [Bool]

  init(stored: [ArticleRecord], incoming: [ArticleRecord]) {
    self.stored = stored
    self.incoming = incoming
    incomingIndexes = Array(repeating: nil, count: stored.count)
    isIncomingPaired = Array(repeating: false, count: incoming.count)
    for reach in Self.roundReaches where incomingIndexes.contains(nil) && isIncomingPaired.contains(false) {
      for pair in pairs(within: reach) where incomingIndexes[pair.stored] == nil && !isIncomingPaired[pair.incoming] {
        incomingIndexes[pair.stored] = pair.incoming
        isIncomingPaired[pair.incoming] = true
      }
    }
  }

  /// The indexes of the new records that are no stored place.
  var unpairedIndexes: [Int] { incoming.indices.filter { !isIncomingPaired[$0] } }

  /// The titles of the new places without a page id that the user may have meant for a stored namesake.
  var doubtfulTitles: [String] {
    let leftTitles = Set(stored.indices.filter { incomingIndexes[$0] == nil }.map { stored[$0].title })
    return unpairedIndexes.filter { incoming[$0].pageID == nil }.map { incoming[$0].title }.filter(leftTitles.contains)
  }

  private func pairs(within reach: Double) -> [Pair] {
    // The grid is in space, so it has no seam and no poles.
    func cell(of record: ArticleRecord) -> SIMD3<Int> {
      let point = Vector(record.coordinate) * (Earth.radius / reach)
      return SIMD3<Int>(SIMD3(point.x, point.y, point.z), rounding: .down)
    }
    let cells = Dictionary(grouping: stored.indices.filter { incomingIndexes[$0] == nil }) { cell(of: stored[$0]) }
    var pairs: [Pair] = []
    for index in unpairedIndexes {
      let record = incoming[index]
      let middle = cell(of: record)
      for step in Self.neighbourSteps {
        for candidate in cells[middle &+ step]?.prefix(Self.maximumRowsPerCell) ?? [] {
          let meters = stored[candidate].coordinate.meters(to: record.coordinate)
          guard meters <= reach, stored[candidate].isSamePlace(as: record) else { continue }
          pairs.append(Pair(meters: meters, stored: candidate, incoming: index))
        }
      }
    }
    return pairs.sorted { ($0.meters, $0.incoming, $0.stored) < ($1.meters, $1.incoming, $1.stored) }
  }
}
