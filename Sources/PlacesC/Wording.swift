import PlacesCHeader
import PlacesCommon
import PlacesDB

// Errors and notices as a program's user is told them.

extension placesdb_error {
  init(_ error: any Error) {
    switch error {
    case let unknown as UnknownOption:
      self.init(code: "unknownOption", message: unknown.cause.description)
    case is CancellationError:
      self.init(code: "cancelled", message: "the call was cancelled")
    case let error as PlacesError:
      let advice = error.remedy?.advice.map { ". " + $0 } ?? ""
      self.init(code: error.code.description, option: error.option ?? "", message: error.description + advice)
    default:
      self.init(code: "internal", message: "\(error)")
    }
  }

  private init(code: String, option: String = "", message: String) {
    self.init()
    withUnsafeMutableBytes(of: &self.code) { $0.fill(with: code) }
    withUnsafeMutableBytes(of: &self.option) { $0.fill(with: option) }
    withUnsafeMutableBytes(of: &self.message) { $0.fill(with: message.printable) }
  }
}

extension UnsafeMutableRawBufferPointer {
  /// Writes as many whole characters as leave room for a zero after them.
  func fill(with text: String) {
    initializeMemory(as: UInt8.self, repeating: 0)
    var room = count - 1
    let fitting = text.unicodeScalars.prefix { scalar in
      room -= scalar.utf8.count
      return room >= 0
    }
    copyBytes(from: String(fitting).utf8)
  }
}

extension Notice {
  var wording: String {
    let names = candidates.map(\.name).joined(separator: "; ")
    return [message, remedy?.advice ?? "", names].filter { !$0.isEmpty }.joined(separator: " ").printable
  }
}

extension Remedy {
  /// For those that a program's author can act on.
  fileprivate var advice: String? {
    switch self {
    case .createDatabase: "Make one with `placesdb ingest` or `placesdb import`."
    case .upgrade: "`placesdb upgrade` does that once and for all."
    case .fetch, .fetchAroundEach: "`placesdb ingest` fetches an area."
    case .fetchText: "`placesdb ingest --extracts` fetches them."
    case .matchText: "For anything finer, use kind or match."
    case .limitRadius: "A radius limits it."
    default: nil
    }
  }
}
