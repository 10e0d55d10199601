import PlacesCommon
import PlacesDB

/// A KMZ file. Apps want the document first, so the pictures wait in a spool.
final class PictureArchive {
  private struct Member {
    let path: String
    let bytes: Range<Int>
  }

  private let output: Output
  private let document: ByteSpool
  private let pictures: ByteSpool
  private var members: [Member] = []
  /// Articles often share a picture.
  private var paths: [Int: String] = [:]

  init(for output: Output) {
    self.output = output
    document = output.makeSpool()
    pictures = output.makeSpool()
  }

  /// `nil` for bytes that are no picture.
  func add(_ picture: Picture) throws -> Waypoint.Figure? {
    guard let mediaType = ImageType.mediaType(of: picture.data) else { return nil }
    var hasher = Hasher()
    picture.data.withUnsafeBytes { hasher.combine(bytes: $0) }
    let hash = hasher.finalize()
    if let path = paths[hash] { return Waypoint.Figure(path: path, picture: picture) }
    let path = "pictures/\(members.count + 1).\(mediaType.after("/").replacing("jpeg", with: "jpg"))"
    members.append(Member(path: path, bytes: pictures.count..<pictures.count + picture.data.count))
    paths[hash] = path
    try pictures.append(picture.data)
    try ZipWriter.checkCapacity(fileCount: members.count + 1, byteCount: pictures.count)
    return Waypoint.Figure(path: path, picture: picture)
  }

  /// Adds to the document.
  func append(_ bytes: UnsafeRawBufferPointer) throws { try document.append(many: bytes) }

  func finish() throws {
    var zip = ZipWriter(output: output)
    try document.withBytes { try zip.add($0, as: "doc.kml", packing: true) }
    try pictures.withBytes { bytes in
      for member in members { try zip.add(.init(rebasing: bytes[member.bytes]), as: member.path, packing: false) }
    }
    try zip.finish()
  }
}
