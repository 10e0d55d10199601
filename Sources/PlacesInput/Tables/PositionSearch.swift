import PlacesDB
import PlacesParsing

/// Chooses the columns that hold the positions of a table, or the keys that hold those of a JSON list.
///
/// 1. ``PositionCandidate`` lists every candidate.
/// 2. It weighs each by its header. ``PositionColumns`` refuses a header that names metres or another datum.
/// 3. A ``Trial`` reads each in the sample. Numbers that cannot be degrees rule it out.
/// 4. The strongest that is left is taken. Several that differ, or none, are a refusal.
struct PositionSearch {
  /// A candidate as the sample bears it out.
  private struct Trial {
    let candidate: PositionCandidate
    let columns: Result<PositionColumns, PlacesError>
    /// One for each row. `nil` where it has no numbers there, or only a mark for none, as 0, 0 and -999, -999 are.
    let numbers: [NumberPair?]
    let degreeCount: Int
    /// The rows whose numbers cannot be degrees.
    let misfits: [(line: Int, numbers: NumberPair)]
    private let hasValues: Bool
    /// Whether cells are links to maps or well-known text, even if they give no position.
    private let hasPositionTexts: Bool

    init(_ candidate: PositionCandidate, in sample: Sample) {
      self.candidate = candidate
      columns = Result { () throws(PlacesError) in try PositionColumns(at: candidate.indices, in: sample) }
      numbers = sample.rows.map { [columns] row in
        guard let pair = try? columns.get().numbers(cell: { row[$0] }) else { return nil }
        return pair.latitude == pair.longitude && (pair.latitude == 0 || !pair.isDegrees) || pair.latitude.isNaN
          ? nil : pair
      }
      degreeCount = numbers.count { $0?.isDegrees == true }
      misfits = zip(sample.rows, numbers).compactMap { row, pair in pair.flatMap { $0.isDegrees ? nil : (row.line, $0) }
      }
      let values = sample.values(in: candidate.indices.all[0])
      hasValues = !values.isEmpty
      hasPositionTexts = values.contains(where: PositionCell.describesItself)
    }

    var hasNumbers: Bool { degreeCount + misfits.count > 0 }

    /// A header's word stands through empty cells, and `lat` and `lon` through any. A hint needs numbers.
    var isSupported: Bool {
      hasNumbers || candidate.evidence == .word && (!hasValues || candidate.isOwn && candidate.form != .oneCell)
    }

    /// Where nothing is supported, these explain why. A `Location` column of addresses explains nothing.
    var isWorthNaming: Bool { candidate.form != .oneCell || hasPositionTexts || !hasValues || isRuledOut }

    /// Under a word, wrong numbers are bad rows, unless all are wrong or many are swapped. A hint bears one in ten.
    var hasWrongNumbers: Bool {
      let count = candidate.evidence == .word ? misfits.count { $0.numbers.swapped.isDegrees } : misfits.count
      let isMany = count * 10 > degreeCount + misfits.count && (count >= 3 || candidate.evidence != .word)
      return isMany || degreeCount == 0 && !misfits.isEmpty
    }

    var isRuledOut: Bool { hasWrongNumbers || (try? columns.get()) == nil }

    /// Degrees that are swapped or mistyped are still the position, so nothing weaker takes their place.
    var isInDoubt: Bool { hasWrongNumbers && !misfits[0].numbers.looksProjected }

    /// Whether the two say the same wherever both say something. Spellings of one pair need not meet in any row.
    func agrees(with other: Trial) -> Bool {
      let gaps = zip(numbers, other.numbers).compactMap { left, right -> Double? in
        guard let left, let right else { return nil }
        return max(abs(left.latitude - right.latitude), abs(left.longitude - right.longitude))
      }
      guard gaps.isEmpty else { return gaps.count { $0 > PositionSearch.agreementDegrees } * 10 <= gaps.count }
      return candidate.subject == other.candidate.subject && candidate.form != .oneCell
    }
  }

  /// About 100 m, which allows for a copy with three decimals.
  private static let agreementDegrees = 0.001
  private static let listedCount = 4

  private let sample: Sample
  private let trials: [Trial]
  /// Those that are neither ruled out nor outranked, the fullest first.
  private let finalists: [Trial]

  /// `nil` if there is no candidate.
  init?(_ sample: Sample) {
    let all = PositionCandidate.all(in: sample).map { Trial($0, in: sample) }
    let trials = all.contains(where: \.isSupported) ? all.filter(\.isSupported) : all.filter(\.isWorthNaming)
    guard !trials.isEmpty else { return nil }
    let standing = trials.filter { !$0.isRuledOut }
    let rivals = standing + trials.filter(\.isInDoubt)
    self.sample = sample
    self.trials = trials
    finalists = standing.filter { trial in !rivals.contains { $0.candidate.outranks(trial.candidate) } }
      .sorted { $0.degreeCount > $1.degreeCount }
  }

  /// Whether any row has numbers under a candidate. If not, the header may be a title or a row of data.
  var hasNumbers: Bool { trials.contains(where: \.hasNumbers) }

  /// Whether more rows could hardly change the choice, so that a pipe's next line need not be waited for.
  var isSettled: Bool {
    finalists.first?.degreeCount ?? 0 > 0 && !trials.contains(where: \.isInDoubt) && (try? columns()) != nil
      && Set(finalists.map(\.candidate.subject)).subtracting([""]).count <= 1
  }

  /// The choice, and after it any others that agree with it, for the rows that it leaves empty.
  func columns() throws -> [PositionColumns] {
    guard let first = finalists.first else { throw refusalOfAll }
    guard finalists.dropFirst().allSatisfy(first.agrees) else { throw refusalOfSeveral }
    return try finalists.map { try $0.columns.get() }
  }

  private var refusalOfSeveral: PlacesError {
    let listed = finalists.map(\.candidate.indices).sorted { $0.all[0] < $1.all[0] }.prefix(Self.listedCount)
    let names = listed.map { $0.names(in: sample.headings) }
    let reason =
      Set(names).count == 1
      ? "the two numbers under \(names[0]) could be in either order"
      : "the position could be in \(names.joined(separator: ", or in "))"
    return PlacesError(.invalidInput, reason).suggesting(.nameColumns(listed.map { $0.picks(in: sample.headings) }))
  }

  /// Names each candidate with its fault. The remedy is the strongest one's.
  private var refusalOfAll: PlacesError {
    let faults = trials.filter(\.isRuledOut).prefix(Self.listedCount).map(fault)
    return PlacesError(.invalidInput, faults.map(\.reason).joined(separator: "; "))
      .at(line: faults[0].line).suggesting(faults[0].remedy)
  }

  private func fault(of trial: Trial) -> PlacesError {
    if case .failure(let error) = trial.columns { return error }
    let indices = trial.candidate.indices
    let misfit = trial.misfits[0]
    let names = indices.names(in: sample.headings)
    var cause = ""
    do { _ = try misfit.numbers.coordinate() } catch { cause = "\(error)" }
    let remedy: Remedy =
      misfit.numbers.looksProjected
      ? indices.conversion(in: sample)
      : .nameColumns([(misfit.numbers.swapped.isDegrees ? indices.swapped : indices).picks(in: sample.headings)])
    return PlacesError(.invalidInput, "in \(names), \(cause)").at(line: misfit.line).suggesting(remedy)
  }
}
