/// How a file is to be parsed, as its first bytes tell.
enum FileKind {
  case archive, xml, json, table

  private static let startsOfUTF16XML: [[UInt8]] = [[0xff, 0xfe, 0x3c, 0], [0xfe, 0xff, 0, 0x3c]]

  /// `nil` while the bytes are too few to tell.
  init?(of bytes: some Collection<UInt8>) {
    guard bytes.count >= ZipArchive.signature.count || "[{".utf8.contains(bytes.first ?? 0),
      let first = bytes.dropFirst(Self.contentStart(in: bytes)).first
    else { return nil }
    if bytes.starts(with: ZipArchive.signature) {
      self = .archive
    } else if first == UInt8(ascii: "<") || Self.startsOfUTF16XML.contains(where: bytes.starts) {
      self = .xml
    } else {
      // SQL Server's exports put a table's headings in square brackets.
      let rest = bytes.dropFirst(Self.contentStart(in: bytes) + 1)
      let startsWithWord = Unicode.Scalar(rest.first ?? 0).properties.isAlphabetic && !rest.starts(with: "null".utf8)
      let isList = first == UInt8(ascii: "[") && !startsWithWord
      self = first == UInt8(ascii: "{") || isList ? .json : .table
    }
  }

  /// Where the first thing stands that is neither a byte-order mark nor white space.
  static func contentStart(in bytes: some Collection<UInt8>) -> Int {
    let mark = bytes.starts(with: [UInt8].byteOrderMark) ? 3 : 0
    return mark + bytes.dropFirst(mark).prefix { $0 <= UInt8(ascii: " ") && $0 != 0 }.count
  }
}
