/// A condition on a row's tokens. All clauses must hold, and one holds if the row has all tokens of any of its choices.
struct TokenFormula: Hashable {
  struct Token: Hashable {
    /// The token's text, which holds no quotation mark.
    let text: String
    /// Whether it stands for every token that starts with the text.
    var isPrefix = false

    /// By bytes, as the indexes compare them. `String` would take two spellings of a letter for the same.
    static func == (left: Token, right: Token) -> Bool {
      left.isPrefix == right.isPrefix && left.text.utf8.elementsEqual(right.text.utf8)
    }
  }

  typealias Choice = [Token]
  typealias Clause = [Choice]

  var clauses: [Clause] = []

  /// The formula in FTS5's query syntax.
  var expression: String {
    let parts = clauses.map { clause in
      let choices = clause.map { choice in
        choice.map { "\"\($0.text)\"" + ($0.isPrefix ? "*" : "") }.joined(separator: " AND ")
      }
      return choices.count == 1 ? choices[0] : "(" + choices.joined(separator: " OR ") + ")"
    }
    return parts.joined(separator: " AND ")
  }

  /// Roughly what the formula takes in memory.
  var byteCount: Int { clauses.joined().reduce(0) { $0 + 96 + $1.count * MemoryLayout<Token>.stride } }

  /// Adds the clause that a row has one of these, unless there are none.
  mutating func require(anyOf tokens: [Token]) { if !tokens.isEmpty { clauses += Self(anyOf: tokens).clauses } }
}

extension TokenFormula {
  init(allOf tokens: [Token]) { clauses = [[tokens]] }
  init(anyOf tokens: [Token]) { clauses = [tokens.map { [$0] }] }
}
