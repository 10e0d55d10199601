/// Text without case, accents or punctuation, which remembers where its words began.
///
/// The folding comes from a fixed table and not from the platform, because indexes in the file depend on it.
package struct FoldedText {
  struct Letter: Equatable {
    enum Gap: UInt8 { case none, punctuation, space }

    let scalar: UInt32
    /// What stood between this letter and the one before.
    let gap: Gap
  }

  static let version = 1

  private(set) var letters: [Letter] = []

  package init(_ text: String = "") { replace(with: text) }

  package var scalars: [UInt32] { letters.map(\.scalar) }

  /// The runs of letters between spaces and punctuation.
  var words: [[UInt32]] {
    letters.reduce(into: []) { words, letter in
      if letter.gap != .none { words.append([]) }
      words[words.count - 1].append(letter.scalar)
    }
  }

  /// For alphabetical order: the letters in UTF-8, with a zero before each word.
  var sortKey: [UInt8] {
    var key: [UInt8] = []
    key.reserveCapacity(letters.count + 8)
    for letter in letters {
      if letter.gap == .space { key.append(0) }
      for byte in (Unicode.Scalar(letter.scalar) ?? " ").utf8 { key.append(byte) }
    }
    return key
  }

  /// Reuses the storage, for loops over many texts.
  mutating func replace(with text: String) {
    letters.removeAll(keepingCapacity: true)
    // Appending many letters at once costs little more than appending one.
    withUnsafeTemporaryAllocation(of: Letter.self, capacity: 64) { pending in
      var count = 0
      Self.fold(text) { letter in
        pending.initializeElement(at: count, to: letter)
        count &+= 1
        guard count == pending.count else { return }
        letters.append(contentsOf: pending)
        count = 0
      }
      letters.append(contentsOf: UnsafeBufferPointer(rebasing: pending[..<count]))
    }
  }

  /// Scripts that put no spaces between words may start one at any letter.
  @inline(__always)
  func startsWord(at index: Int) -> Bool {
    letters[index].gap != .none || Self.isUnspaced(letters[index].scalar) || Self.isUnspaced(letters[index - 1].scalar)
  }

  /// The hash that a title is filed under. Titles with the same folded letters have the same key.
  static func key(of title: String) -> Int {
    var digest = Digest()
    fold(title) { digest.add(word: UInt64($0.scalar)) }
    return Int(Int32(truncatingIfNeeded: digest.value))
  }

  static func key(ofLetters scalars: [UInt32]) -> Int {
    var digest = Digest()
    for scalar in scalars { digest.add(word: UInt64(scalar)) }
    return Int(Int32(truncatingIfNeeded: digest.value))
  }

  @inline(__always)
  private static func fold(_ text: String, _ emit: (Letter) -> Void) {
    var gap = Letter.Gap.space
    @inline(__always) func take(_ scalar: UInt32) {
      switch scalar {
      case 0x61...0x7a, 0x30...0x39, 0x80...:
        emit(Letter(scalar: scalar, gap: gap))
        gap = .none
      case 0x41...0x5a:
        emit(Letter(scalar: scalar + 0x20, gap: gap))
        gap = .none
      // Commas, semicolons and brackets part words as spaces do.
      case 0...0x20, 0x2c, 0x3b, 0x28, 0x29: gap = .space
      default: if gap == .none { gap = .punctuation }
      }
    }
    var text = text
    let isASCII = text.withUTF8 { bytes in
      guard bytes.reduce(0, |) < 0x80 else { return false }
      for byte in bytes { take(UInt32(byte)) }
      return true
    }
    guard !isASCII else { return }
    for scalar in text.unicodeScalars {
      if !scalar.isASCII, let run = FoldingRun.containing(scalar.value) {
        for part in run.replacement { take(run.countsUp ? part + scalar.value - run.first : part) }
      } else {
        take(scalar.value)
      }
    }
  }

  @inline(__always)
  private static func isUnspaced(_ scalar: UInt32) -> Bool {
    guard scalar >= 0xe00 else { return false }
    // Thai, Lao, Myanmar, Khmer; then Han, kana and Hangul.
    return switch scalar {
    case 0xe00...0xeff, 0x1000...0x109f, 0x1780...0x17ff, 0x2e80...0x9fff, 0xac00...0xd7ff, 0x20000...0x3ffff: true
    default: false
    }
  }
}

extension String {
  init(letters: [UInt32]) { self.init(UnicodeScalarView(letters.compactMap { Unicode.Scalar($0) })) }
}
