import PlacesSQLite

/// The start of an SQLite file. With the rollback journal every commit changes it, before the commit counts.
struct FileHeader: Equatable, Sendable, BitwiseCopyable {
  fileprivate var bytes = SIMD64<UInt8>()

  var isSQLite: Bool { "SQLite format 3\0".utf8.enumerated().allSatisfy { bytes[$0] == $1 } }
  var isBlank: Bool { bytes == .zero }
  var hasWriteAheadLog: Bool { bytes[18] == 2 || bytes[19] == 2 }
  var pageSize: Int { Int(bytes[16]) << 8 | Int(bytes[17]) << 16 }
  /// How many commits the file has had.
  var changeCount: Int { number(at: 24) }
  var pageCount: Int { number(at: 28) }
  /// See ``Connection/advanceSchemaCookie(byUpTo:)``.
  var schemaCookie: UInt32 { UInt32(number(at: 40)) }

  /// Every query compares two headers, so that goes by words and not by bytes.
  static func == (left: FileHeader, right: FileHeader) -> Bool {
    unsafeBitCast(left.bytes, to: SIMD8<UInt64>.self) == unsafeBitCast(right.bytes, to: SIMD8<UInt64>.self)
  }

  private func number(at offset: Int) -> Int { (offset..<offset + 4).reduce(0) { $0 << 8 | Int(bytes[$1]) } }

}

extension Connection {
  /// The header is read without the locks and side files that a statement could make.
  var header: FileHeader {
    var header = FileHeader()
    readFile(into: &header.bytes, at: 0)
    return header
  }

  /// Whether nothing has changed the file, or is changing it, since the commit that made it.
  package var hasHadOneCommit: Bool { header.changeCount == 1 && !header.hasWriteAheadLog && !hasJournal }

  /// What the header says of the program that made the file, or `nil` if the file is empty.
  package var applicationID: Int? {
    var size = sqlite3_int64(0)
    _ = mainFile?.pointee.pMethods?.pointee.xFileSize(mainFile, &size)
    var id = UInt32(0)
    readFile(into: &id, at: 68)
    return size == 0 ? nil : Int(UInt32(bigEndian: id))
  }

  /// Keeps writers out of the file without running a statement. `nil` if one is writing to it.
  ///
  /// The connection must hold no lock.
  func withSharedLock<Result>(_ body: () -> Result) -> Result? {
    guard let methods = mainFile?.pointee.pMethods?.pointee, methods.xLock(mainFile, SQLITE_LOCK_SHARED) == SQLITE_OK
    else { return nil }
    defer { _ = methods.xUnlock(mainFile, SQLITE_LOCK_NONE) }
    return body()
  }

  /// Reads the file through SQLite's own descriptor, since closing any other would drop this process's locks.
  private func readFile<Value: BitwiseCopyable>(into value: inout Value, at offset: sqlite3_int64) {
    _ = mainFile?.pointee.pMethods?.pointee.xRead(mainFile, &value, Int32(MemoryLayout<Value>.size), offset)
  }
}
