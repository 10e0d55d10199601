/// An article that an index has named, and that has yet to be read and tested.
struct Candidate {
  let id: Int32
  var address = RecordAddress.none
}

/// The candidates that a search will read next. They are gathered first so that their records can be fetched together.
struct CandidateBatch {
  static var capacity: Int { 64 }

  private var ids = SIMD64<Int32>()
  private var addresses = SIMD64<Int32>()
  private var wantedCount = 0
  private var takenCount = 0
  private(set) var count = 0

  /// Whether every candidate has been taken.
  var isEmpty: Bool { takenCount == count }
  var isFull: Bool { count >= wantedCount }

  @inline(__always)
  subscript(index: Int) -> Candidate {
    let place = index & (Self.capacity - 1)
    return Candidate(id: ids[place], address: RecordAddress(rawValue: addresses[place]))
  }

  /// Empties the batch, for that many candidates or as many as fit.
  mutating func restart(wanting wanted: Int) {
    wantedCount = min(wanted, Self.capacity)
    count = 0
    takenCount = 0
  }

  /// Adds the candidate if it is wanted, without a branch, which the processor could not predict. The batch must not be
  /// full.
  @inline(__always)
  mutating func append(_ candidate: Candidate, if isWanted: Bool = true) {
    let place = count & (Self.capacity - 1)
    ids[place] = candidate.id
    addresses[place] = candidate.address.rawValue
    count &+= isWanted ? 1 : 0
  }

  /// Takes the next candidate. The batch must not be empty.
  @inline(__always)
  mutating func takeNext() -> Candidate {
    defer { takenCount &+= 1 }
    return self[takenCount]
  }
}
