import PlacesDB

// Telling a web address from a file, and a file's size.

extension URL {
  /// `nil` unless the text is an `http` or `https` address.
  package init?(webAddress text: String) {
    guard let url = URL(string: text), url.isWeb else { return nil }
    self = url
  }

  package var isWeb: Bool { ["http", "https"].contains(scheme?.lowercased()) && host?.isEmpty == false }
}

/// Zero for what is missing or has no size.
package func fileSize(_ path: String) -> Int {
  let target = URL(fileURLWithPath: path).resolvingSymlinksInPath().path
  return (try? FileManager.default.attributesOfItem(atPath: target)[.size] as? Int) ?? 0
}
