import PlacesDB
import PlacesExport

/// `prop=extracts`, from the stored introductions.
struct Extracts {
  private static let sentenceEnds: Set<Character> = [".", "!", "?"]
  /// These need no space after them.
  private static let wideSentenceEnds: Set<Character> = ["。", "！", "？"]

  private let module: ActionModule
  private let isPlain: Bool
  private let characterCount: Int?
  private let sentenceCount: Int?

  init(_ module: ActionModule) throws {
    self.module = module
    try module.limit()
    try module.refuseSeveral(of: ["chars", "sentences"])
    module.accept(["sectionformat"])
    isPlain = module.has("plaintext")
    characterCount = try module.clampedInteger("chars", in: 1...1200)
    sentenceCount = try module.clampedInteger("sentences", in: 1...10)
    if !module.has("intro"), characterCount == nil, sentenceCount == nil {
      module.warn("unsupported", "Only introductions are stored, not whole articles.")
    }
  }

  func members(of article: Article) throws -> JSON.Members {
    guard let introduction = try module.request.database.introduction(of: article) else {
      module.warn("placesdb-no-extract", "Some of these pages have no stored introduction, so their extract is empty.")
      return ["extract": JSON("")]
    }
    let text = shortened(introduction)
    let paragraphs = text.split(whereSeparator: \.isNewline).map { "<p>\(String($0).htmlText)</p>" }
    return ["extract": JSON(isPlain ? text : paragraphs.joined(separator: "\n"))]
  }

  /// A cut by characters ends with the word that it falls in.
  private func shortened(_ text: String) -> String {
    if let characterCount {
      let rest = text.dropFirst(characterCount).drop { $0.isLetter && $0.isCased || $0.isNumber }
      return rest.isEmpty ? text : String(text[..<rest.startIndex]).trimmed + "…"
    }
    guard let sentenceCount else { return text }
    let ends = text.indices.lazy.filter { index in
      let next = text[index...].dropFirst().first
      return Self.wideSentenceEnds.contains(text[index])
        || Self.sentenceEnds.contains(text[index]) && next?.isWhitespace == true
    }
    return ends.dropFirst(sentenceCount - 1).first.map { String(text[...$0]) } ?? text
  }
}
