import PlacesCHeader
import PlacesDB

/// The objects that the caller holds, by number. Unlike a pointer, a wrong number can be told from a right one.
enum Handles {
  private struct Table {
    var objects: [placesdb_handle: any AnyObject & Sendable] = [:]
    /// Starts high, so that a count or a flag that is passed by mistake names nothing.
    var last: placesdb_handle = 1 << 32
  }

  private static let table = Locked(Table())

  /// The handle of the object that the body makes, or 0 if it throws.
  static func make(
    reportingTo error: UnsafeMutablePointer<placesdb_error>?, _ body: () throws -> some AnyObject & Sendable
  ) -> placesdb_handle {
    switch Result(catching: body) {
    case .failure(let failure):
      error?.initialize(to: placesdb_error(failure))
      return 0
    case .success(let object):
      return table.withLock { table in
        table.last += 1
        table.objects[table.last] = object
        return table.last
      }
    }
  }

  static func object<Object>(_ handle: placesdb_handle, as type: Object.Type) -> Object? {
    table.withLock { $0.objects[handle] } as? Object
  }

  /// The object is let go of outside the lock, since closing a database takes a while.
  static func remove(_ handle: placesdb_handle) { _ = table.withLock { $0.objects.removeValue(forKey: handle) } }

  static func session(_ handle: placesdb_handle) throws -> Session {
    guard let session = object(handle, as: Session.self) else {
      throw PlacesError(.invalidInput, "the database is not open")
    }
    return session
  }

  /// For 0, one that nobody can request.
  static func cancellation(_ handle: placesdb_handle) throws -> Cancellation {
    guard let cancellation = handle == 0 ? Cancellation() : object(handle, as: Cancellation.self) else {
      throw PlacesError(.invalidInput, "the handle of the cancellation is not one, or has been freed")
    }
    return cancellation
  }
}
