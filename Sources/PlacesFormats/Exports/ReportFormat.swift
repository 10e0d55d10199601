import Foundation
import PlacesDB

/// A way to write reports. In each, titles and descriptions stay text, whatever they hold.
public struct ReportFormat: Sendable {
  /// The format's name, which is also its usual file extension.
  public let name: String

  private let renderer: @Sendable ([Report]) -> String

  init(_ name: String, renderer: @escaping @Sendable ([Report]) -> String) {
    self.name = name
    self.renderer = renderer
  }

  package static let all: [ReportFormat] = [.table(), .json, .geoJSON, .gpx, .kml, .csv, .html]

  /// The reports as one document; in JSON, as a line each.
  public func render(_ reports: [Report]) -> String { renderer(reports) }

  /// Writes the document to a file, which appears whole or not at all.
  public func write(_ reports: [Report], to file: URL) throws {
    // Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
    try file.replaceContents(with: (name == "csv" ? "\u{feff}" : "") + render(reports))
  }
}

extension URL {
  /// A pipe or a device is written in place, and a file keeps its permissions.
  fileprivate func replaceContents(with text: String) throws {
    do {
      let target = resolvingSymlinksInPath()
      let old = try? FileManager.default.attributesOfItem(atPath: target.path)
      guard old == nil || old?[.type] as? FileAttributeType == .typeRegular else {
        return try FileHandle(forWritingTo: self).write(contentsOf: Data(text.utf8))
      }
      try Data(text.utf8).write(to: target, options: .atomic)
      if let mode = old?[.posixPermissions] {
        try FileManager.default.setAttributes([.posixPermissions: mode], ofItemAtPath: target.path)
      }
    } catch {
      let cause = ((error as? CocoaError)?.underlying as? POSIXError).map { systemMessage($0.code.rawValue) }
      throw PlacesError(.storage, "cannot write \(path): \(cause ?? error.localizedDescription)")
    }
  }
}
