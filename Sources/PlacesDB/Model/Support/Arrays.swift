extension RandomAccessCollection where Index == Int {
  /// The index after the leading elements that satisfy the predicate, which none after them may.
  @inline(__always)
  package func partitionPoint(_ belongsBefore: (Element) throws -> Bool) rethrows -> Int {
    var low = startIndex
    var high = endIndex
    while low < high {
      let middle = (low + high) / 2
      if try belongsBefore(self[middle]) { low = middle + 1 } else { high = middle }
    }
    return low
  }
}

extension Array {
  /// The first element for each key, in order.
  @inlinable
  package func distinct<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    var seen = Set<Key>()
    return filter { seen.insert(key($0)).inserted }
  }

  package func batches(of size: Int) -> [[Element]] {
    stride(from: 0, to: count, by: size).map { Array(dropFirst($0).prefix(size)) }
  }
}
