/// A name in two parts, as Wikipedia tells namesakes apart: `Bath, Somerset` or `Paradiso (Amsterdam)`.
package struct QualifiedName {
  /// What stands before the first comma or bracket, or all of it.
  package let base: String
  /// The rest, from that comma or bracket on.
  let qualifier: Substring

  package init(_ name: String) {
    let end = name.utf8.dropFirst().firstIndex { $0 == UInt8(ascii: ",") || $0 == UInt8(ascii: "(") }
    base = end.map { String(name[..<$0]) } ?? name
    qualifier = name[(end ?? name.endIndex)...]
  }

  var hasComma: Bool { qualifier.utf8.first == UInt8(ascii: ",") }

  /// A long run of words after a comma is more of the name, as in `Chicago, Rock Island and Pacific Depot`.
  var isQualified: Bool {
    let words = qualifier.prefix { $0 != "(" }.dropFirst().split(separator: " ")
    return !qualifier.isEmpty && words.count <= (words.contains("and") || words.contains("&") ? 3 : 4)
  }

  /// The qualifier's parts, between its commas and brackets.
  package var qualifiers: [String] {
    qualifier.split { ",()".contains($0) }.map { String($0).trimmed }.filter { !$0.isEmpty }
  }

  /// What stands in its last pair of brackets.
  var bracketed: Substring? {
    qualifier.utf8.lastIndex(of: UInt8(ascii: "(")).map { qualifier[$0...].dropFirst().prefix { $0 != ")" } }
  }
}
