// The slips that people make in a word, which is given as its folded letters.

/// Spellings of one sound that differ by more than a letter.
private let sameSounds = [("f", "ph"), ("k", "ch"), ("ks", "x"), ("burgh", "borough")].map {
  (FoldedText($0).scalars, FoldedText($1).scalars)
}

extension [UInt32] {
  /// The words that are one typo away from this one. Beyond a to z, only the word's own letters are tried.
  var neighbours: Set<[UInt32]> {
    let alphabet = Set(self).union(allSatisfy { $0 >= 0x250 } ? [] : [UInt32](0x61...0x7a))
    var neighbours = Set<[UInt32]>(minimumCapacity: (2 * count + 1) * alphabet.count)
    func add(_ change: (inout [UInt32]) -> Void) {
      var copy = self
      change(&copy)
      if !copy.isEmpty, copy != self { neighbours.insert(copy) }
    }
    for index in 0...count {
      for letter in alphabet { add { $0.insert(letter, at: index) } }
      guard index < count else { continue }
      for letter in alphabet { add { $0[index] = letter } }
      add { $0.remove(at: index) }
      if index > 0 { add { $0.swapAt(index - 1, index) } }
    }
    return neighbours
  }

  /// The words that sound as this one does, but are more than a typo away: `colosseum` for `colloseum`, and `sophia`
  /// for `sofia`.
  var soundalikes: Set<[UInt32]> {
    var found: Set<[UInt32]> = []
    for doubled in indices.dropFirst() where self[doubled] == self[doubled - 1] {
      let single = Array(self[..<doubled] + self[(doubled + 1)...])
      for index in single.indices { found.insert(Array(single[...index] + single[index...])) }
    }
    for (typed, meant) in sameSounds.flatMap({ [($0, $1), ($1, $0)] }) {
      for index in indices where self[index...].starts(with: typed) {
        found.insert(Array(self[..<index] + meant + self[(index + typed.count)...]))
      }
    }
    return found.subtracting([self])
  }

  /// The fewest typos that turn this word into the other. A typo is a letter added, dropped, changed or swapped.
  func typoCount(to other: [UInt32]) -> Int {
    var rows = [[Int](0...other.count)]
    for (index, letter) in enumerated() {
      var row = [index + 1]
      for (place, wanted) in other.enumerated() {
        var least = Swift.min(
          rows[index][place + 1] + 1, row[place] + 1, rows[index][place] + (letter == wanted ? 0 : 1))
        if index > 0, place > 0, letter == other[place - 1], self[index - 1] == wanted {
          least = Swift.min(least, rows[index - 1][place - 1] + 1)
        }
        row.append(least)
      }
      rows.append(row)
    }
    return rows[count][other.count]
  }
}
