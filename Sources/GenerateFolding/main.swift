// Prints Sources/PlacesDB/Model/Text/FoldingTable.swift from the Unicode data of the toolchain: `make folding-table`.
// Stored indexes depend on the table, so a changed one needs a new version and a migration that rebuilds them.
import Foundation

/// Letters that Unicode does not decompose, as people type them on a plain keyboard.
let plainSpellings: [Unicode.Scalar: String] = [
  "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ı": "i", "ŧ": "t",
  "ŋ": "n", "ə": "e", "ǝ": "e", "ɛ": "e", "ɔ": "o", "ƒ": "f", "ɓ": "b", "ɗ": "d", "ƙ": "k", "ĸ": "k", "ς": "σ",
]
/// Accents, vowel points and joiners. The vowel signs of Indic scripts are letters, and stay.
let ignoredRanges: [ClosedRange<UInt32>] = [
  0x300...0x36f, 0x591...0x5bd, 0x5bf...0x5bf, 0x5c1...0x5c7, 0x640...0x640, 0x64b...0x65f, 0x670...0x670,
  0x1ab0...0x1aff, 0x1dc0...0x1dff, 0x20d0...0x20ff, 0x3099...0x309a, 0xfe00...0xfe0f, 0xfe20...0xfe2f,
]

/// What a scalar becomes: letters, a space, `-` for any punctuation, or nothing.
func fold(_ scalar: Unicode.Scalar) -> String {
  if ignoredRanges.contains(where: { $0.contains(scalar.value) }) { return "" }
  if scalar.properties.isWhitespace || "，、；（）".unicodeScalars.contains(scalar) { return " " }
  if (0x2b9...0x2ff).contains(scalar.value) { return "-" }
  switch scalar.properties.generalCategory {
  case .format: return ""
  case .control, .connectorPunctuation, .dashPunctuation, .openPunctuation, .closePunctuation, .initialPunctuation,
    .finalPunctuation, .otherPunctuation, .mathSymbol, .currencySymbol, .modifierSymbol, .otherSymbol:
    return "-"
  default: break
  }
  if let spelling = plainSpellings[scalar] { return spelling }
  let simpler = String(scalar).decomposedStringWithCompatibilityMapping.lowercased().unicodeScalars
  let isHangul = (0xac00...0xd7a3).contains(scalar.value)
  return isHangul || Array(simpler) == [scalar] ? String(scalar) : simpler.map(fold).joined()
}

/// Scalars that fold alike, or that are each the same distance from their letter.
struct Run {
  let first: UInt32
  let last: UInt32
  let folded: [UInt32]
  let counts: Bool
}

var runs: [Run] = []
for value in UInt32(0x80)...0xffff {
  guard let scalar = Unicode.Scalar(value) else { continue }
  let folded = fold(scalar).unicodeScalars.map(\.value)
  guard folded != [value] else { continue }
  if let run = runs.last, run.last + 1 == value {
    let counts = run.folded.count == 1 && folded == [run.folded[0] + value - run.first]
    if counts ? run.counts || run.first == run.last : folded == run.folded && !run.counts {
      runs[runs.count - 1] = Run(first: run.first, last: value, folded: run.folded, counts: counts)
      continue
    }
  }
  runs.append(Run(first: value, last: value, folded: folded, counts: false))
}

var lines = [""]
for run in runs {
  let hex = ([run.first, run.last - run.first] + run.folded).map { String($0, radix: 16) }
  let word = (run.counts ? "+" : "") + hex.joined(separator: ",")
  if lines[lines.count - 1].count + word.count > 115 { lines.append("") }
  lines[lines.count - 1] += (lines[lines.count - 1].isEmpty ? "" : " ") + word
}
print(
  """
  // Written by Sources/GenerateFolding from the Unicode Character Database. Do not edit.

  /// Runs of scalars, in hexadecimal: the first, how many follow, and what each folds to. After `+` that counts up too.
  package let foldingTable = \"""
  \(lines.map { "  " + $0 }.joined(separator: "\n"))
    \"""
  """)
