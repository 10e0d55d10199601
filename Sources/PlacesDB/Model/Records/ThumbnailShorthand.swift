/// Abbreviates a thumbnail's address, which would be a third of a row and mostly repeats the name of its file.
///
/// The first byte says which of two usual forms the address has. Any other address stands as it is. The generated
/// column `thumbnail_url` expands the shorthand for SQL, so a change here is a new format.
enum ThumbnailShorthand {
  /// Followed by the folder, as `a/ab/`, and by the file's name unless that follows from the `image` column.
  private static let commonsMark: UInt8 = 1
  /// Followed by the language, a space, and the file's name unless that is the `image` column.
  private static let redirectMark: UInt8 = 2

  // These are literals and not arrays, whose counts of references all threads would contend for.
  private static var commons: UnsafeRawBufferPointer {
    bytes(of: "https://upload.wikimedia.org/wikipedia/commons/thumb/")
  }
  private static var scale: UnsafeRawBufferPointer { bytes(of: "/250px-") }
  private static let folderLength = 5
  private static var scheme: UnsafeRawBufferPointer { bytes(of: "https://") }
  private static var redirectPage: UnsafeRawBufferPointer { bytes(of: ".wikipedia.org/wiki/Special:Redirect/file/") }
  private static var widthParameter: UnsafeRawBufferPointer { bytes(of: "?width=250") }
  private static let space = UInt8(ascii: " ")

  static func abbreviating(_ address: String, ofFile image: String?) -> String {
    let bytes = Array(address.utf8)
    if let first = bytes.first, first == commonsMark || first == redirectMark {
      return "%0\(first)" + String(decoding: bytes.dropFirst(), as: UTF8.self)
    }
    // SQL counts characters where this counts bytes, so only printable ASCII is abbreviated.
    guard bytes.allSatisfy({ $0 > space && $0 < 0x7f }),
      let shorthand = commonsForm(of: bytes, image: image ?? "") ?? redirectForm(of: bytes, image: image ?? "")
    else { return address }
    return String(decoding: shorthand, as: UTF8.self)
  }

  static func expand(_ shorthand: UnsafeRawBufferPointer, ofFile image: UnsafeRawBufferPointer?, into text: TextBuffer)
  {
    let image = image ?? UnsafeRawBufferPointer(start: nil, count: 0)
    var reader = ByteReader(shorthand, from: 1)
    switch shorthand.first {
    case commonsMark:
      text.append(bytes: commons)
      text.append(bytes: reader.take(folderLength))
      let name = reader.take(.max)
      let isWrittenOut = !name.isEmpty || !image.contains(where: isEscaped)
      func appendName() {
        guard isWrittenOut else { return escape(image) { text.append(littleEndian: $0) } }
        text.append(bytes: name.isEmpty ? image : name)
      }
      appendName()
      text.append(bytes: scale)
      appendName()
    case redirectMark:
      text.append(bytes: scheme)
      text.append(bytes: reader.take((shorthand.firstIndex(of: space) ?? shorthand.count) - 1))
      text.append(bytes: redirectPage)
      _ = reader.take(1)
      text.append(bytes: reader.isAtEnd ? image : reader.take(.max))
      text.append(bytes: widthParameter)
    default:
      text.append(bytes: shorthand)
    }
  }

  private static func commonsForm(of address: [UInt8], image: String) -> [UInt8]? {
    guard address.starts(with: commons) else { return nil }
    let folder = address.dropFirst(commons.count).prefix(folderLength)
    let rest = address[folder.endIndex...]
    let name = rest.prefix(max(0, rest.count - scale.count) / 2)
    let afterName = rest[name.endIndex...]
    guard !name.isEmpty, afterName.starts(with: scale), afterName.dropFirst(scale.count) == name else { return nil }
    var escapedImage: [UInt8] = []
    escapedImage.reserveCapacity(name.count)
    escape(image.utf8) { escapedImage.append($0) }
    return [commonsMark] + folder + (name == escapedImage[...] ? [] : name)
  }

  private static func redirectForm(of address: [UInt8], image: String) -> [UInt8]? {
    guard address.starts(with: scheme), address.suffix(widthParameter.count).elementsEqual(widthParameter) else {
      return nil
    }
    let middle = address.dropFirst(scheme.count).dropLast(widthParameter.count)
    let language = middle.prefix { $0 != UInt8(ascii: ".") }
    let name = middle[language.endIndex...].dropFirst(redirectPage.count)
    guard !name.isEmpty, middle[language.endIndex...].starts(with: redirectPage) else { return nil }
    return [redirectMark] + language + [space] + (name.elementsEqual(image.utf8) ? [] : name)
  }

  @inline(__always)
  private static func bytes(of text: StaticString) -> UnsafeRawBufferPointer {
    UnsafeRawBufferPointer(start: text.utf8Start, count: text.utf8CodeUnitCount)
  }

  /// Whether the byte is one of the four marks that files' names commonly have: `'`, `(`, `)` and `,`.
  @inline(__always)
  private static func isEscaped(_ byte: UInt8) -> Bool { (0x27...0x29).contains(byte) || byte == 0x2c }

  /// Percent-encodes those marks.
  @inline(__always)
  private static func escape(_ name: some Sequence<UInt8>, _ emit: (UInt8) -> Void) {
    for byte in name {
      guard isEscaped(byte) else {
        emit(byte)
        continue
      }
      emit(UInt8(ascii: "%"))
      emit(UInt8(ascii: "2"))
      emit(byte == 0x2c ? UInt8(ascii: "C") : UInt8(ascii: "0") + byte & 15)
    }
  }
}
