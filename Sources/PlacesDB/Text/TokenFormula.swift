/// A condition on a row's tokens. All clauses must hold, and one holds if the row has all tokens of any of its choices.
struct TokenFormula {
  typealias Choice = [String]
  typealias Clause = [Choice]

  var clauses: [Clause] = []

  /// In FTS5's syntax. Tokens hold no quotation mark.
  var expression: String {
    let parts = clauses.map { clause in
      let choices = clause.map { choice in choice.map { "\"\($0)\"" }.joined(separator: " AND ") }
      return choices.count == 1 ? choices[0] : "(" + choices.joined(separator: " OR ") + ")"
    }
    return parts.joined(separator: " AND ")
  }

  /// Adds the clause that a row has one of these, unless there are none.
  mutating func require(anyOf tokens: [String]) { if !tokens.isEmpty { clauses += Self(anyOf: tokens).clauses } }

  /// A formula of at most that many tokens, which every row satisfies that satisfies this one. It may have no clause.
  func weakened(toTokenCount limit: Int) -> TokenFormula {
    var weaker = TokenFormula()
    var room = limit
    for clause in clauses where clause.count <= room {
      let shorter = clause.map { Array($0.prefix(room / clause.count)) }
      room -= shorter.joined().count
      weaker.clauses.append(shorter)
    }
    return weaker
  }
}

extension TokenFormula {
  init(allOf tokens: [String]) { clauses = [[tokens]] }
  init(anyOf tokens: [String]) { clauses = [tokens.map { [$0] }] }
}
