/// Tells without a row which packed articles may pass a filter: a ``TokenFormula`` with a set of ids for each token.
///
/// It lets through every article that passes, and no id that the table lacks.
struct IDSieve {
  private let clauses: [[[IDSet]]]

  init(clauses: [[[IDSet]]]) { self.clauses = clauses }

  /// It lets no more ids through than this.
  var greatestCount: Int {
    clauses.map { clause in clause.map { $0.map(\.count).min() ?? 0 }.reduce(0, +) }.min() ?? 0
  }

  func contains(_ id: Int) -> Bool { passing(1 &<< id) { $0.word(id >> 6) & $1 } != 0 }

  /// Of a leaf's entries, a bit for each.
  func passing(_ entries: UInt64, of leaf: Node) -> UInt64 { passing(entries) { $0.members(among: $1, of: leaf) } }

  func first(in ids: Range<Int>) -> Int? {
    var start = ids.lowerBound
    while start < ids.upperBound {
      let bits = passing(.max &<< start) { $0.word(start >> 6) & $1 }
      let id = start & ~63 + bits.trailingZeroBitCount
      if bits != 0 { return id < ids.upperBound ? id : nil }
      start = id
    }
    return nil
  }

  /// Each set is asked only about the candidates that are still undecided.
  @inline(__always)
  private func passing(_ candidates: UInt64, members: (IDSet, _ among: UInt64) -> UInt64) -> UInt64 {
    var remaining = candidates
    for clause in clauses where remaining != 0 {
      var passed: UInt64 = 0
      for choice in clause {
        var undecided = remaining & ~passed
        for set in choice where undecided != 0 { undecided = members(set, undecided) }
        passed |= undecided
      }
      remaining = passed
    }
    return remaining
  }
}

extension Reader {
  /// Each takes a bit for every article.
  private static let greatestSieveTokenCount = 12

  /// `nil` if the formula is too long to be of use, or if a list is not in the cache and must not be read.
  func sieve(for formula: TokenFormula, in index: TextIndex.Content, mayRead: Bool) throws -> IDSieve? {
    let table = TokenTable(name: index.rawValue, connection: connection)
    let tokens = formula.weakened(toTokenCount: Self.greatestSieveTokenCount).clauses
    guard !tokens.isEmpty, mayRead || tokens.joined().joined().allSatisfy({ cachedIDs(of: $0, in: table) != nil })
    else { return nil }
    return IDSieve(clauses: try tokens.map { try $0.map { try $0.map { try ids(of: $0, in: table) } } })
  }

  private func cachedIDs(of token: String, in table: TokenTable) -> IDSet? {
    let name = IDSet.name(ofToken: token, in: table.name)
    let key = IDSet.key(of: name)
    let found = cache?.idSets.slots[key, home: key]
    return found?.name.utf8.elementsEqual(name.utf8) == true ? found : nil
  }

  private func ids(of token: String, in table: TokenTable) throws -> IDSet {
    if let cached = cachedIDs(of: token, in: table) { return cached }
    let ids = try table.idSet(of: token, below: packedIDEnd)
    if let cache, !cache.isFull { cache.idSets.insert(ids, home: ids.key) }
    return ids
  }
}
