extension Array {
  /// The index after the leading elements that satisfy the predicate, which none after them may.
  func partitionPoint(_ belongsBefore: (Element) throws -> Bool) rethrows -> Int {
    var (low, high) = (0, count)
    while low < high {
      let middle = (low + high) / 2
      if try belongsBefore(self[middle]) { low = middle + 1 } else { high = middle }
    }
    return low
  }
}
