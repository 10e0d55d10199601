import Foundation
import PlacesDB

/// Text matching as the manual describes it, for one plain word. It uses Foundation's folding and none of the library's.
package struct PlainMatcher {
  private static let letters: [Unicode.Scalar: String] = [
    "ø": "o", "ł": "l", "ß": "ss", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h",
  ]

  /// Letters with no space between them, and where punctuation parted them.
  private struct Word {
    var letters: [UInt8] = []
    var starts = [0]
  }

  private let title: [Word]
  private let description: [Word]

  package init(_ record: ArticleRecord) {
    title = Self.words(in: record.title)
    description = Self.words(in: record.description ?? "")
  }

  /// Whether the title is this word and no more.
  package func hasTitle(_ word: String) -> Bool { title.flatMap(\.letters).elementsEqual(word.utf8) }

  /// Whether the title has it between spaces or punctuation.
  package func hasWholeWord(_ word: String) -> Bool {
    title.contains { own in
      zip(own.starts, own.starts.dropFirst() + [own.letters.count]).contains {
        own.letters[$0..<$1].elementsEqual(word.utf8)
      }
    }
  }

  package func matches(_ word: String, titleOnly: Bool = false) -> Bool {
    func occurs(in words: [Word], anywhere: Bool) -> Bool {
      words.contains { own in
        (anywhere ? Array(own.letters.indices) : own.starts).contains { own.letters[$0...].starts(with: word.utf8) }
      }
    }
    return occurs(in: title, anywhere: word.count >= 3) || !titleOnly && occurs(in: description, anywhere: false)
  }

  private static func words(in text: String) -> [Word] {
    let isASCII = text.utf8.allSatisfy { $0 < 0x80 }
    var words = [Word()]
    for scalar in (isASCII ? text : text.decomposedStringWithCompatibilityMapping).lowercased().unicodeScalars {
      let last = words.count - 1
      switch scalar.properties.generalCategory {
      case .nonspacingMark, .format:
        continue
      case .lowercaseLetter, .uppercaseLetter, .otherLetter, .decimalNumber:
        words[last].letters += (letters[scalar] ?? String(scalar)).utf8
      default:
        if scalar.properties.isWhitespace || ",;()".unicodeScalars.contains(scalar) {
          words.append(Word())
        } else {
          words[last].starts.append(words[last].letters.count)
        }
      }
    }
    return words
  }
}
