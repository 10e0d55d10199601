import PlacesCommon
import PlacesDB

/// The parts of a link. It is split by hand, because pasted links hold spaces and letters that `URL` refuses.
package struct Link {
  package let scheme: String
  let host: String
  /// Without its first slash, and still percent-encoded.
  let path: String
  let fragment: String
  /// By name in small letters, still percent-encoded.
  private var parameters: [String: String] = [:]

  /// `nil` if the text is not a link.
  package init?(_ text: String) {
    let isBare = Self.startsWithHost(text)
    scheme = isBare ? "https" : text.before(":").lowercased()
    let rest = isBare ? "//" + text[...] : text.after(":")
    let hasHost = rest.hasPrefix("//")
    guard scheme == "geo" && rest.first != " " || hasHost, !scheme.contains(" "), !Self.holdsCell(scheme[...]) else {
      return nil
    }
    let address = rest.before("#")
    let location = address.before("?")
    host = hasHost ? location.dropFirst(2).before("/").lowercased() : ""
    path = String(hasHost ? location.dropFirst(2).after("/") : location)
    fragment = Self.decoded(String(rest.after("#")))
    let pairs = address.after("?").split(separator: "&") + rest.after("#").split { $0 == "&" || $0 == "?" }
    for pair in pairs.reversed() where pair.contains("=") {
      parameters[Self.decoded(String(pair.before("="))).lowercased()] = String(pair.after("="))
    }
  }

  /// Whether a line is a link, perhaps after some words, and not a table's row that has one among its cells.
  package static func isSubject(of line: String) -> Bool {
    Link(line) != nil || line.firstRange(of: "://").map { !holdsCell(line[..<$0.lowerBound]) } == true
  }

  /// Whether what stands before a link is a cell of a table's row, or opens one.
  private static func holdsCell(_ lead: Substring) -> Bool { lead.contains { $0 == "," || $0 == "\"" } }

  /// The path's parts, decoded.
  var steps: [String] {
    path.split(separator: "/", omittingEmptySubsequences: false).map { Self.decodedField(String($0)) }
  }

  /// The name that the site is registered under, as `google` for `maps.google.co.uk`.
  package var siteName: String {
    guard !host.hasSuffix(".apple") else { return "apple" }
    let labels = host.before(":").split(separator: ".").dropLast()
    let name = labels.count > 1 && ["co", "com", "org", "net"].contains(labels.last) ? labels.dropLast() : labels
    return String(name.last ?? "")
  }

  /// That of the first of these parameters that has one.
  func value(_ names: String...) -> String? { value(among: names) }

  func value(among names: [String]) -> String? { names.lazy.compactMap(encodedValue).first.map(Self.decodedField) }

  func encodedValue(_ name: String) -> String? { parameters[name] }

  static func decoded(_ text: String) -> String { text.percentDecoded ?? text }

  private static func decodedField(_ text: String) -> String { decoded(text.replacing("+", with: " ")) }

  /// As `osm.org/…` does, and `AC/DC Lane` and `St.Gallen/Altenrhein` do not.
  private static func startsWithHost(_ text: String) -> Bool {
    let host = text.prefix { $0 != "/" && $0 != "?" && $0 != "#" }
    let labels = host.split(separator: ".", omittingEmptySubsequences: false)
    guard host.count < text.count, labels.count >= 2, let last = labels.last else { return false }
    return labels.allSatisfy {
      !$0.isEmpty && $0.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
    }
      && last.count >= 2 && (last.allSatisfy(\.isLowercase) || ["ORG", "COM"].contains(last.uppercased()))
  }
}
