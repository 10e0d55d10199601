/// The least ``Remoteness`` factor of the articles under an entry, going by the entry's best rank.
///
/// A packed entry's rank is an id, and the scores fall with the ids. So a few articles' scores bound all the others.
struct RankStretches {
  /// The steps of one wiki. Step `n` starts with the article at ``RankStretches/firstPlace(ofStep:)``.
  private struct Ladder {
    let ids: Range<Int>
    let stretches: [Float]
  }

  /// The last bits of a `Float` are dropped, which leaves four steps for each doubling of the place.
  private static let droppedBitCount: UInt32 = 21
  /// Reduces a bound by more than single precision can have added to it.
  private static let rounding = 1 - 1e-4

  private let ladders: [Ladder]

  init(in snapshot: Snapshot) throws {
    ladders = try snapshot.wikis.filter { !$0.packedIDs.isEmpty }.map { wiki in
      let ids = wiki.packedIDs
      let stretches = try (0...Self.step(ofPlace: ids.count)).map { step in
        let firstID = ids.lowerBound + Self.firstPlace(ofStep: step) - 1
        return Float(
          Remoteness.stretch(score: try snapshot.articles.packedScore(from: firstID, in: wiki)) * Self.rounding)
      }
      return Ladder(ids: ids, stretches: stretches)
    }
  }

  /// For an entry with this range of ids. One that spans wikis may lead to the very best of the second.
  @inline(__always)
  func least(ofPacked entry: NodeEntry) -> Float {
    for index in ladders.indices where ladders[index].ids.contains(Int(entry.best)) {
      guard entry.worst < ladders[index].ids.upperBound else { break }
      return ladders[index].stretches[Self.step(ofPlace: Int(entry.best) - ladders[index].ids.lowerBound + 1)]
    }
    return Float(Self.rounding)
  }

  static func least(ofRecent entry: NodeEntry) -> Float {
    Float(Remoteness.stretch(score: RecentIndexes.score(ofRank: entry.best)) * rounding)
  }

  /// Places count from 1. Above 2²⁴ a `Float` would round a place up into the next step, so it is cut short first.
  @inline(__always)
  private static func step(ofPlace place: Int) -> Int {
    let exact = place < 1 << 24 ? place : place & ~0xff
    return Int((Float(exact).bitPattern &- Float(1).bitPattern) >> droppedBitCount)
  }

  private static func firstPlace(ofStep step: Int) -> Int {
    Int(Float(bitPattern: Float(1).bitPattern + UInt32(step) << droppedBitCount))
  }
}

extension Snapshot {
  func rankStretches() throws -> RankStretches {
    let stretches = try decoded.rankStretches ?? RankStretches(in: self)
    decoded.rankStretches = stretches
    return stretches
  }
}
