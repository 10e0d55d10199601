import PlacesCommon
import PlacesDB

/// A place to answer for.
package struct Origin: Sendable {
  /// `nil` for an entry without a usable position, which only a join keeps.
  package let location: Location?
  /// `nil` unless it is one of a list.
  package let row: FeedRow?
  /// How its name was taken, if that was a guess.
  package let notices: [Notice]

  package init(location: Location?, row: FeedRow?, notices: [Notice] = []) {
    self.location = location
    self.row = row
    self.notices = notices
  }
}

/// Takes the places of a feed one by one.
package struct FeedReceiver {
  package let notify: (Notice) -> Void
  package let receive: (Origin) throws -> Void
  /// Finds the place that a line of a list names.
  package var resolve: ((Place) throws -> Location)?
  /// Is called when a pipe has nothing yet, before the wait for it.
  package var willWait: (() throws -> Void)?
  /// Is given the names of the user's columns before any place, if cells are kept.
  package var receiveColumns: (([String]) -> Void)?

  package init(notify: @escaping (Notice) -> Void, receive: @escaping (Origin) throws -> Void) {
    self.notify = notify
    self.receive = receive
  }
}
