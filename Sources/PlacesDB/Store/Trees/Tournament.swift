/// A priority queue that gives the payload with the least key first, and of equal keys the earliest.
///
/// The players are the leaves of a full binary tree, and each node above holds the lesser of its two children. A change
/// replays one path, whose places are known beforehand. So unlike a heap it has no branch to mispredict.
/// A tournament belongs to one walk, on one thread.
final class Tournament<Payload: BitwiseCopyable> {
  /// A key in the upper 32 bits and its player's seat in the lower, so that one comparison orders by both.
  private typealias Score = Int64

  private static var vacant: Score { .max }
  private static var firstCapacity: Int { 32 }

  /// The winner is at 1, the children of `n` at `2n` and `2n + 1`, and so the seats start at `capacity`.
  @exclusivity(unchecked) private var scores: UnsafeMutablePointer<Score>
  /// The number of seats, which is a power of two.
  @exclusivity(unchecked) private var capacity = Tournament.firstCapacity
  /// How many seats have been used. A seat that falls vacant is not used again.
  @exclusivity(unchecked) private var takenCount = 0

  init() { scores = Self.allocate(capacity: Self.firstCapacity) }

  deinit { scores.deallocate() }

  /// The payload of each seat that has been taken. The payloads follow the scores in the same allocation.
  @inline(__always)
  private var payloads: UnsafeMutablePointer<Payload> {
    UnsafeMutableRawPointer(scores + 2 &* capacity).assumingMemoryBound(to: Payload.self)
  }

  @inline(__always) private var winningSeat: Int { Int(UInt32(truncatingIfNeeded: scores[1])) }

  @inline(__always) var isEmpty: Bool { scores[1] == Self.vacant }
  @inline(__always) var firstKey: Int32? { isEmpty ? nil : Int32(truncatingIfNeeded: scores[1] >> 32) }
  @inline(__always) var first: Payload? { isEmpty ? nil : payloads[winningSeat] }

  @inline(__always)
  func insert(_ payload: Payload, key: Int32) {
    if takenCount == capacity { grow() }
    place(payload, key: key, seat: takenCount)
    takenCount &+= 1
  }

  /// Replaces the first payload and its key. The queue must not be empty.
  @inline(__always)
  func replaceFirst(with payload: Payload, key: Int32) { place(payload, key: key, seat: winningSeat) }

  /// Removes the first payload. The queue must not be empty.
  @inline(__always)
  func removeFirst() { replay(seat: winningSeat, with: Self.vacant) }

  func removeAll() {
    scores.update(repeating: Self.vacant, count: 2 * capacity)
    takenCount = 0
  }

  @inline(__always)
  private func place(_ payload: Payload, key: Int32, seat: Int) {
    (payloads + seat).initialize(to: payload)
    replay(seat: seat, with: Score(key) << 32 | Score(seat))
  }

  @inline(__always)
  private func replay(seat: Int, with score: Score) {
    var place = capacity &+ seat
    var winner = score
    repeat {
      scores[place] = winner
      winner = min(winner, scores[place ^ 1])
      place >>= 1
    } while place > 1
    scores[1] = winner
  }

  /// Doubles the capacity. The old tree becomes the left half of the new one.
  @inline(never)
  private func grow() {
    let oldScores = scores
    let oldPayloads = payloads
    capacity *= 2
    scores = Self.allocate(capacity: capacity)
    payloads.initialize(from: oldPayloads, count: takenCount)
    scores[1] = oldScores[1]
    var width = 1
    while width < capacity {
      (scores + 2 * width).update(from: oldScores + width, count: width)
      width *= 2
    }
    oldScores.deallocate()
  }

  private static func allocate(capacity: Int) -> UnsafeMutablePointer<Score> {
    let scoreBytes = 2 * capacity * MemoryLayout<Score>.stride
    let memory = UnsafeMutableRawPointer.allocate(
      byteCount: scoreBytes + capacity * MemoryLayout<Payload>.stride, alignment: 16)
    (memory + scoreBytes).bindMemory(to: Payload.self, capacity: capacity)
    return memory.initializeMemory(as: Score.self, repeating: vacant, count: 2 * capacity)
  }
}
