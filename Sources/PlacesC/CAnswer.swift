import PlacesCHeader
import PlacesDB
import PlacesExport
import PlacesService

/// An answer laid out as placesdb.h describes it. It never changes, and owns all that it points to.
final class CAnswer: @unchecked Sendable {
  let contents: UnsafePointer<placesdb_answer>

  private let memory = CMemory()

  init(_ answer: ColumnAnswer, document: TextBuffer? = nil) {
    var contents = placesdb_answer()
    contents.row_count = answer.rowCount
    contents.column_count = answer.columns.count
    contents.columns = memory.copy(answer.columns.map(memory.copy(column:)))
    contents.document = document.map(memory.copy(text:))
    contents.document_size = document?.count ?? 0
    contents.coverage = answer.coverage.map { [memory] in memory.copy(string: $0.rawValue) }
    contents.notice_count = answer.notices.count
    contents.notices = memory.copy(answer.notices.map { [memory] in Optional(memory.copy(string: $0.wording)) })
    self.contents = memory.copy([contents])
  }
}

/// Copies of values at addresses that C may keep for as long as this lives.
final class CMemory {
  private var blocks: [UnsafeMutableRawPointer] = []

  deinit { for block in blocks { block.deallocate() } }

  func copy<Value: BitwiseCopyable>(_ values: some Collection<Value>) -> UnsafePointer<Value> {
    let block = UnsafeMutablePointer<Value>.allocate(capacity: max(1, values.count))
    _ = UnsafeMutableBufferPointer(start: block, count: values.count).initialize(fromContentsOf: values)
    blocks.append(block)
    return UnsafePointer(block)
  }

  func copy(string: String) -> UnsafePointer<CChar> { copy(string.utf8CString) }

  /// The bytes, with a zero after them.
  func copy(text: TextBuffer) -> UnsafePointer<CChar> {
    text.append(ascii: "\0")
    defer { text.removeLast() }
    return text.bytes.withMemoryRebound(to: CChar.self) { copy($0) }
  }

  fileprivate func copy(column: FieldColumn) -> placesdb_column {
    func isKnown<Value>(_ values: [Value?]) -> UnsafePointer<UInt8> { copy(values.lazy.map { $0 == nil ? 0 : 1 }) }
    var result = placesdb_column()
    result.name = copy(string: column.name)
    switch column.values {
    case .texts(let values):
      result.is_known = isKnown(values)
      let texts = TextBuffer()
      var offsets = [0]
      for value in values {
        // A zero in a user's own title would end the string early.
        if let value { texts.append(value.utf8.contains(0) ? value.replacing("\0", with: "\u{fffd}") : value) }
        texts.append(ascii: "\0")
        offsets.append(texts.count)
      }
      result.texts = copy(text: texts)
      result.text_offsets = copy(offsets)
    case .integers(let values):
      result.is_known = isKnown(values)
      result.integers = copy(values.lazy.map { Int64($0 ?? 0) })
    case .numbers(let values):
      result.is_known = isKnown(values)
      result.numbers = copy(values.lazy.map { $0 ?? .nan })
    case .truths(let values):
      result.is_known = isKnown(values)
      result.truths = copy(values.lazy.map { $0 == true ? 1 : 0 })
    }
    return result
  }
}
