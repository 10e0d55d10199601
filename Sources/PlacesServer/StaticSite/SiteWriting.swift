import Foundation
import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesIngest

extension SiteFiles {
  /// Throws if the folder has a page or a worker that is not a site's.
  package static func checkReplaceable(_ folder: URL) throws {
    var isFolder: ObjCBool = false
    guard !FileManager.default.fileExists(atPath: folder.path, isDirectory: &isFolder) || isFolder.boolValue else {
      throw PlacesError(.conflict, "it is a file, and a site is a folder; choose another name").at(file: folder.path)
    }
    for file in [pagePath, workerPath].map({ folder.appending(path: $0) })
    where FileManager.default.fileExists(atPath: file.path) {
      let start = try naming(file: file.path) { try FileHandle(forReadingFrom: file).read(upToCount: 4096) }
      guard !String(decoding: start ?? Data(), as: UTF8.self).contains("placesdb-site") else { continue }
      throw PlacesError(.conflict, "it is not of a site that placesdb wrote; choose another folder").at(file: file.path)
    }
  }

  /// Writes the site, or replaces the one that is there. Other files in the folder stay.
  ///
  /// Each file appears whole, and the old ones are removed last. So the folder holds a whole site whenever this stops.
  package func write(to folder: URL) throws {
    try Self.checkReplaceable(folder)
    try naming(file: folder.path) {
      for file in all {
        try checkCancellation()
        let url = folder.appending(path: file.path)
        // A host that compares dates then has to be sent only what is new.
        guard (try? Data(contentsOf: url)) != Data(file.bytes) else { continue }
        try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(file.bytes).write(to: url, options: .atomic)
      }
      let named = folder.appending(path: Self.folder)
      let kept = Set(all.compactMap { $0.path.split(separator: "/").dropFirst().first })
      for name in try FileManager.default.contentsOfDirectory(atPath: named.path) where !kept.contains(name[...]) {
        let stem = name.prefix { $0 != "." }
        guard stem.count == Self.checksumLength, stem.allSatisfy(\.isHexDigit) else { continue }
        try FileManager.default.removeItem(at: named.appending(path: name))
      }
    }
  }

  /// The page is at the archive's top, where hosts that take an upload look for it.
  func writeZip(to output: Output) throws {
    var zip = ZipWriter(output: output)
    for file in all {
      try checkCancellation()
      let isPacked = file.bytes.starts(with: GzipUnpacker.signature) || ImageType.mediaType(of: file.bytes) != nil
      try file.bytes.withUnsafeBytes { try zip.add($0, as: file.path, packing: !isPacked) }
    }
    try zip.finish()
  }
}
