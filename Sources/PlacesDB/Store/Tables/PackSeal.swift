/// A pack notes how many commits its file had when it was cut, so that any later change can be told.
enum PackSeal {
  /// The file is no pack.
  case absent
  case intact
  case broken

  init(of snapshot: Snapshot) throws {
    let connection = try snapshot.connection
    guard let noted = try connection.integer("SELECT value FROM setting WHERE name = 'is_pack'") else {
      self = .absent
      return
    }
    // Release 1.0 noted a 1, and made its packs in three commits.
    self = connection.header.changeCount == (noted == 1 ? 3 : noted) ? .intact : .broken
  }

  /// `nil` for a pack of an earlier format, and for a file that is no pack.
  static func dateOfCutting(_ pack: Snapshot) throws -> Timestamp? {
    try pack.connection.rows("SELECT value FROM setting WHERE name = 'cut_at'") { $0.timestamp(0) }.first ?? nil
  }

  /// Compacts the file, and notes the time and its number of commits with this one included.
  static func seal(fileAt path: String) throws {
    let connection = try Connection(path: path, creating: false)
    try connection.execute("VACUUM")
    try connection.run(
      "INSERT INTO setting VALUES ('is_pack', ?), ('cut_at', ?)", connection.header.changeCount + 1, Timestamp(Date()))
  }
}
