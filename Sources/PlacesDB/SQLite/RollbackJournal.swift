/// What the journal of an interrupted write says of the file that it was made for.
///
/// SQLite plays a journal into whichever file has its name, so one that outlives a replaced file would damage the new
/// one. The layout is that of "The Rollback Journal" in SQLite's documented file format: segments, each a header and
/// then the original pages, each after its number.
struct RollbackJournal {
  private struct SegmentHeader {
    private static let magic: UInt64 = 0xd9d5_05f9_20a1_63d7

    /// SQLite fills in the magic number and the count only once the segment is on the disk.
    let isSynced: Bool
    let isOpen: Bool
    /// `nil` if the records reach to the end of the journal.
    let recordCount: Int?
    let originalPageCount: Int
    let sectorSize: Int
    let pageSize: Int

    init?(at offset: Int, in file: ReadOnlyFile) {
      guard let bytes = file.read(SIMD8<UInt32>.self, at: offset) else { return nil }
      let words = bytes.indices.map { UInt32(bigEndian: bytes[$0]) }
      isSynced = UInt64(words[0]) << 32 | UInt64(words[1]) == Self.magic
      isOpen = words[0...2].allSatisfy { $0 == 0 }
      recordCount = words[2] == .max ? nil : Int(words[2])
      originalPageCount = Int(words[4])
      sectorSize = Int(words[5])
      pageSize = Int(words[6])
      guard (32...65_536).contains(sectorSize), (512...65_536).contains(pageSize) else { return nil }
    }
  }

  /// How far a commit moves the schema's cookie by chance.
  static let cookieStep: UInt32 = 1 << 16
  /// One commit may take several such steps, and each change to the schema adds one.
  private static let maximumCookieStep = 16 * cookieStep

  private let originalPageCount: Int
  /// `nil` if the write had not changed the first page.
  private var originalHeader: FileHeader?
  /// A commit is the only time that SQLite writes a file's first page, and it leaves no segment open.
  private var mayHaveBegunCommit = true

  /// `nil` unless there is a journal that SQLite would play.
  init?(path: String) {
    guard let file = ReadOnlyFile(path: path), let first = SegmentHeader(at: 0, in: file), first.isSynced else {
      return nil
    }
    originalPageCount = first.originalPageCount
    if originalPageCount == 0 { originalHeader = FileHeader() }
    var offset = 0
    while let segment = SegmentHeader(at: offset, in: file) {
      guard segment.isSynced else {
        mayHaveBegunCommit = !segment.isOpen
        return
      }
      offset += first.sectorSize
      for _ in 0..<(segment.recordCount ?? .max) {
        guard let pageNumber = file.read(UInt32.self, at: offset) else { return }
        if UInt32(bigEndian: pageNumber) == 1 { originalHeader = file.read(FileHeader.self, at: offset + 4) }
        offset += 4 + first.pageSize + 4
      }
      offset = (offset + first.sectorSize - 1) / first.sectorSize * first.sectorSize
    }
  }

  /// Whether a file with this header can be the one that the write was interrupted in.
  func fits(_ header: FileHeader) -> Bool {
    guard let originalHeader else { return header.pageCount == originalPageCount }
    guard header != originalHeader else { return true }
    guard mayHaveBegunCommit, header.changeCount == originalHeader.changeCount + 1 else { return false }
    return originalPageCount == 0 || header.schemaCookie &- originalHeader.schemaCookie <= Self.maximumCookieStep
  }
}

extension Connection {
  /// Moves the header's count of changes to the schema on by a random step.
  ///
  /// Two files can have the same size and count of commits. This number sets their headers, and so their journals, apart.
  func advanceSchemaCookie(byUpTo limit: UInt32 = RollbackJournal.cookieStep) throws {
    let cookie = UInt32(truncatingIfNeeded: try integer("PRAGMA schema_version") ?? 0)
    try execute("PRAGMA schema_version = \(Int32(bitPattern: cookie &+ .random(in: 1...limit)))")
  }

  /// Throws if the journal beside the file was made for another file. Call it before the first statement, which would
  /// play the journal.
  func refuseForeignJournal() throws {
    // SQLite discards the journal of an empty file.
    guard hasJournal, applicationID != nil else { return }
    let isForeign = withSharedLock { RollbackJournal(path: journalPath)?.fits(header) == false }
    guard isForeign == true else { return }
    throw PlacesError(
      .conflict,
      "the journal beside it belongs to a write to another file, which this one has replaced; undoing that write "
        + "would damage this file, so remove \(journalPath)"
    ).at(file: path)
  }
}
