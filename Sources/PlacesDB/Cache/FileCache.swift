/// The nodes, records and tokens' lists that all readers have decoded of one state of the file. It never holds an answer.
///
/// Nothing is added once it is full. Between queries, ``trimmed()`` then gives its successor, which lacks one table.
final class FileCache: Sendable {
  /// What each table may count on, in 32nds of the budget. It may take more for as long as the others leave room.
  private enum Share {
    static let whole = 32
    static let branches = 1
    static let leaves = 17
    static let bestRecords = 10
    static let otherRecords = 1
    static let idSets = 3
  }

  private static let greatestBestCount = 1 << 16
  private static let typicalRecordBytes = 215
  /// With its part of the slots and the nodes.
  private static let typicalArticleBytes = 235
  private static let typicalHeadlineBytes = 220
  private static let typicalLeafBytes = 690
  private static let typicalBranchBytes = 1500

  let state: FileState
  let branches: SharedTable<StoredNode>
  let leaves: SharedTable<StoredNode>
  /// The best articles make up most answers, so the comings and goings of the rest must not displace them.
  let bestRecords: SharedTable<CompactRecord>
  let otherRecords: SharedTable<CompactRecord>
  let idSets: SharedTable<IDSet>
  /// The ids of each wiki that belong in `bestRecords`.
  let bestIDs: [Range<Int>]
  /// How many of the first of them get a headline: as many as half of what is spare will hold, if all else fits.
  let headlineCount: Int
  /// `nil` if all records fit.
  private let repeats: RepeatDetector?
  private let budget: Int
  /// What the leaves and the best will leave. More would later be freed in pieces too small for them to use.
  private let otherRecordsBudget: Int

  init(of state: FileState, budget: Int) {
    let idCount = state.ids.count
    self.state = state
    self.budget = max(0, budget)
    let room = self.budget / Self.typicalRecordBytes
    let packedCount = state.wikis.map(\.packedIDs.count).reduce(0, +)
    let bestShare =
      Double(min(room / Share.whole * Share.bestRecords, Self.greatestBestCount)) / Double(max(1, packedCount))
    bestIDs = state.wikis.map { $0.packedIDs.prefix(Int(Double($0.packedIDs.count) * bestShare)) }
    headlineCount = (self.budget - idCount * Self.typicalArticleBytes) / 2 / Self.typicalHeadlineBytes
    repeats = idCount > room ? RepeatDetector() : nil
    let bestCount = bestIDs.map(\.count).reduce(0, +)
    let reserved = idCount * Self.typicalLeafBytes / NodeFormat.capacity + bestCount * Self.typicalRecordBytes
    otherRecordsBudget = repeats == nil ? self.budget : max(self.budget - reserved, self.budget / 8)
    // With a slot for each id none collide. A table that cannot hold them all needs vacancies.
    bestRecords = SharedTable(slotCount: bestCount)
    otherRecords = SharedTable(slotCount: min(idCount, otherRecordsBudget / Self.typicalRecordBytes * 3 / 2))
    leaves = SharedTable(slotCount: min(idCount / 10 + 1024, self.budget / Self.typicalLeafBytes * 3 / 2))
    branches = SharedTable(slotCount: min(idCount / 128 + 512, self.budget / Self.typicalBranchBytes))
    idSets = SharedTable(slotCount: min(1024, room / 16))
  }

  private init(_ old: FileCache, emptying table: AnyObject) {
    func successor<Entry>(of own: SharedTable<Entry>) -> SharedTable<Entry> {
      own === table ? SharedTable(slotCount: own.slotCount) : own
    }
    state = old.state
    budget = old.budget
    otherRecordsBudget = old.otherRecordsBudget
    bestIDs = old.bestIDs
    headlineCount = old.headlineCount
    repeats = old.repeats
    branches = successor(of: old.branches)
    leaves = successor(of: old.leaves)
    bestRecords = successor(of: old.bestRecords)
    otherRecords = successor(of: old.otherRecords)
    idSets = successor(of: old.idSets)
  }

  var byteCount: Int {
    branches.byteCount + leaves.byteCount + bestRecords.byteCount + otherRecords.byteCount + idSets.byteCount
  }

  var isFull: Bool { byteCount >= budget || otherRecords.entryByteCount >= otherRecordsBudget }

  /// Keeps a record that has just been read, if there is room and it is likely to be asked for again.
  func offer(_ record: CompactRecord, isBest: Bool, home: Int) {
    guard isBest || repeats?.isRepeat(record.key) != false, !isFull else { return }
    (isBest ? bestRecords : otherRecords).insert(record, home: home)
  }

  /// Without the entries of the table that is farthest over its share.
  func trimmed() -> FileCache {
    var fullest: AnyObject = otherRecords
    var greatestLoad = 0
    func weigh<Entry>(_ table: SharedTable<Entry>, share: Int) {
      guard table.entryByteCount / share > greatestLoad else { return }
      fullest = table
      greatestLoad = table.entryByteCount / share
    }
    weigh(branches, share: Share.branches)
    weigh(leaves, share: Share.leaves)
    weigh(bestRecords, share: Share.bestRecords)
    weigh(otherRecords, share: Share.otherRecords)
    weigh(idSets, share: Share.idSets)
    return FileCache(self, emptying: fullest)
  }
}
