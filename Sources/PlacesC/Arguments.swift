import PlacesDB
import PlacesService

// The caller's memory, checked and copied. Nothing beyond this file reads it.

/// A string argument, or `nil` for NULL.
func text(at pointer: UnsafePointer<CChar>?, called name: String) throws -> String? {
  guard let pointer else { return nil }
  guard let text = String(validatingCString: pointer) else { throw PlacesError(.invalidInput, "\(name) is not UTF-8") }
  return text
}

extension PointBatch {
  private static let maximumCount = 100_000_000

  init(_ latitudes: UnsafePointer<Double>?, _ longitudes: UnsafePointer<Double>?, count: Int) throws {
    guard (0...Self.maximumCount).contains(count) else {
      throw PlacesError(.limitExceeded, "a batch has at most \(Self.maximumCount.counting("position"))")
    }
    guard count == 0 || latitudes != nil && longitudes != nil else {
      throw PlacesError(.invalidInput, "the latitudes or the longitudes are NULL")
    }
    try self.init(
      latitudes: Array(UnsafeBufferPointer(start: latitudes, count: count)),
      longitudes: Array(UnsafeBufferPointer(start: longitudes, count: count)))
  }
}

/// An option that the call does not have.
struct UnknownOption: Error {
  let cause: PlacesError
}

/// The entries `name=value` that a call was given.
struct OptionList {
  private static let maximumCount = 10_000

  /// A flag may have no value.
  private var entries: [(name: String, value: String?)] = []

  init(_ list: UnsafePointer<UnsafePointer<CChar>?>?) throws {
    while let entry = try text(at: list?[entries.count], called: "an option") {
      guard entries.count < Self.maximumCount else {
        throw PlacesError(.limitExceeded, "a call has at most \(Self.maximumCount.counting("option"))")
      }
      let parts = entry.utf8.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
        .map { String(decoding: $0, as: UTF8.self) }
      entries.append((parts[0], parts.dropFirst().first))
    }
  }

  /// The values for a call that takes these options.
  func values(for call: String, taking options: [AnyOption]) throws -> OptionValues {
    var values = OptionValues()
    var distances: [String: [String]] = [:]
    for entry in entries {
      let option: AnyOption
      do {
        option = try options.named(entry.name, as: "\(call) has no option")
      } catch let error as PlacesError {
        throw UnknownOption(cause: error)
      }
      if option.syntax == .distance {
        distances[option.name, default: []].append(Self.withUnit(entry.value ?? ""))
      } else {
        try values.set(option, to: entry.value)
      }
    }
    for option in options {
      if let texts = distances[option.name] { try values.set(option, to: texts.joined(separator: ",")) }
    }
    return values
  }

  /// A program's bare number is in metres.
  private static func withUnit(_ distance: String) -> String { Double(distance).map { $0.plainText + "m" } ?? distance }
}
