import Foundation
import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesIngest

/// The files of a site.
///
/// All but the page and the service worker are named after their contents. So a new version never changes a file that the
/// old one needs, and a phone fetches only what is new.
package struct SiteFiles {
  struct File {
    let path: String
    let bytes: [UInt8]
    let checksum: String
  }

  /// Holds the files that are named after their contents.
  static let folder = "site-files"
  static let pagePath = "index.html"
  static let workerPath = "offline.js"
  /// The digits of SHA-1 that are kept. They guard against accidents, and not against whoever runs the host.
  static let checksumLength = 16

  /// In an order in which they can be put on a host: a file comes after all that it needs.
  private(set) var all: [File] = []
  package private(set) var byteCount = 0
  private let byteLimit: Int
  private var paths: Set<String> = []

  init(byteLimit: Int) { self.byteLimit = byteLimit }

  package var count: Int { all.count }

  /// Returns the file's path.
  mutating func add(_ bytes: [UInt8], ending: String) throws -> String {
    let checksum = Self.checksum(of: bytes)
    let path = "\(Self.folder)/\(checksum).\(ending)"
    try add(File(path: path, bytes: bytes, checksum: checksum))
    return path
  }

  mutating func add(_ json: JSON) throws -> String { try add(Array(json.description.utf8), ending: "json") }

  /// A vector tile gets an ending that no host takes for gzip, and so unpacks on the way.
  mutating func add(tileOrPicture bytes: [UInt8]) throws -> String {
    try add(bytes, ending: ImageType.mediaType(of: bytes).map { String($0.dropFirst("image/".count)) } ?? "bin")
  }

  /// Ends the site with the page's own files, its manifest, and the service worker that stores all of them.
  mutating func addPage(_ page: PageFiles, title: String, data: String) throws {
    let parts = page.parts.sorted { $0.key < $1.key }
    let partsFolder = "\(Self.folder)/\(Self.checksum(of: parts.flatMap(\.value)))/"
    for (name, bytes) in parts { try add(bytes, at: partsFolder + name) }

    let manifest = try add(Self.manifest(title: title, icon: "../" + partsFolder + "icon.png"))
    // A browser would otherwise learn of each script only from the one that imports it, a round trip at a time.
    let modules = page.modules.map { "<link rel=\"modulepreload\" href=\"\(partsFolder + $0)\">" }
    let head = """
      <meta http-equiv="Content-Security-Policy" content="\(PageFiles.policy())">
      <meta name="placesdb-site" content="\(data)">
      <meta name="referrer" content="no-referrer">
      <title>\(title.markupEscaped)</title>
      <link rel="manifest" href="\(manifest)">
      <link rel="apple-touch-icon" href="\(partsFolder)icon.png">
      <link rel="preload" href="\(data)" as="fetch" crossorigin>
      \(modules.joined(separator: "\n"))
      """
    let html = String(decoding: PackageResources.index_html, as: UTF8.self)
      .replacing(/\s(href|src)="/) { " \($0.1)=\"\(partsFolder)" }
      .replacing("<title>Places</title>", with: head)

    // Some hosts change an HTML file on its way out, so the worker stores a copy that they leave alone.
    let storedPage = try add(Array(html.utf8), ending: "txt")
    let list = try add(JSON(all.map { JSON([JSON($0.path), JSON($0.checksum), JSON($0.bytes.count)]) }))
    let constants = "// placesdb-site\nconst SITE = \(JSON(["page": JSON(storedPage), "list": JSON(list)]));\n\n"
    try add(Array(constants.utf8) + PackageResources.service_worker_js, at: Self.workerPath)
    try add(Array(html.utf8), at: Self.pagePath)
  }

  private mutating func add(_ bytes: [UInt8], at path: String) throws {
    try add(File(path: path, bytes: bytes, checksum: Self.checksum(of: bytes)))
  }

  private mutating func add(_ file: File) throws {
    guard paths.insert(file.path).inserted else { return }
    all.append(file)
    byteCount += file.bytes.count
    guard byteCount > byteLimit else { return }
    throw PlacesError(.limitExceeded, "the site would be larger than \(byteLimit.byteText)").suggesting(.narrowSite)
  }

  private static func checksum(of bytes: [UInt8]) -> String {
    var sha1 = SHA1()
    sha1.add(Data(bytes))
    return String(sha1.hexDigest.prefix(checksumLength))
  }

  /// Its addresses count from the folder that it lies in.
  private static func manifest(title: String, icon: String) -> JSON {
    let icons = ["any", "maskable"].map { purpose in
      JSON(["src": JSON(icon), "sizes": JSON("512x512"), "type": JSON("image/png"), "purpose": JSON(purpose)])
    }
    return JSON([
      "name": JSON(title), "start_url": JSON("../"), "scope": JSON("../"), "display": JSON("standalone"),
      "background_color": JSON("#ffffff"), "icons": JSON(icons),
    ])
  }
}
