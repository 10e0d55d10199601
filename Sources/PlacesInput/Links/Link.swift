import Foundation
import PlacesCommon
import PlacesDB

/// The parts of a link. It is split by hand, because pasted links hold spaces and letters that `URL` refuses.
struct Link {
  let scheme: String
  let host: String
  /// Without its first slash, and still percent-encoded.
  let path: String
  let fragment: String
  /// By name in small letters, still percent-encoded.
  private var parameters: [String: String] = [:]

  /// `nil` if the text is not a link.
  init?(_ text: String) {
    let isBare = Self.startsWithHost(text)
    scheme = isBare ? "https" : text.before(":").lowercased()
    let rest = isBare ? "//" + text[...] : text.after(":")
    let hasHost = rest.hasPrefix("//")
    // After a comma or a quotation mark, a link is only one cell of a table's row.
    guard scheme == "geo" && rest.first != " " || hasHost, !scheme.contains(where: " ,\"".contains) else { return nil }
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

  /// The path's parts, decoded.
  var steps: [String] {
    path.split(separator: "/", omittingEmptySubsequences: false).map { Self.decodedField(String($0)) }
  }

  /// The name that the site is registered under, as `google` for `maps.google.co.uk`.
  var siteName: String {
    guard !host.hasSuffix(".apple") else { return "apple" }
    let labels = host.before(":").split(separator: ".").dropLast()
    let name = labels.count > 1 && ["co", "com", "org", "net"].contains(labels.last) ? labels.dropLast() : labels
    return String(name.last ?? "")
  }

  /// That of the first of these parameters that has one.
  func value(_ names: String...) -> String? { value(among: names) }

  func value(among names: [String]) -> String? { names.lazy.compactMap(encodedValue).first.map(Self.decodedField) }

  func encodedValue(_ name: String) -> String? { parameters[name] }

  static func decoded(_ text: String) -> String { text.removingPercentEncoding ?? text }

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
