// swift-format-ignore-file: AlwaysUseLowerCamelCase, AllPublicDeclarationsHaveDocumentation

import PlacesCHeader
import PlacesCommon
import PlacesDB
import PlacesService

// The functions of placesdb.h, which documents them. The compiler checks each against its declaration there.

// Neither changes once it is made.
nonisolated(unsafe) private let lastingMemory = CMemory()
nonisolated(unsafe) private let versionText = lastingMemory.copy(string: ThisRelease.version)

@c @implementation
public func placesdb_version() -> UnsafePointer<CChar>? { versionText }

@c @implementation
public func placesdb_default_path(_ buffer: UnsafeMutablePointer<CChar>?, _ size: Int) -> Int {
  let path = DefaultPath.database
  // A size_t past Int.max arrives as a negative number.
  let room = Int(min(UInt(bitPattern: size), UInt(path.utf8.count + 1)))
  if let buffer, room > 0 { UnsafeMutableRawBufferPointer(start: buffer, count: room).fill(with: path) }
  return path.utf8.count
}

@c @implementation
public func placesdb_open(
  _ path: UnsafePointer<CChar>?, _ options: UnsafePointer<UnsafePointer<CChar>?>?,
  _ error: UnsafeMutablePointer<placesdb_error>?
) -> placesdb_handle {
  Handles.make(reportingTo: error) {
    try Session(path: text(at: path, called: "the path"), options: OptionList(options))
  }
}

@c @implementation
public func placesdb_query(
  _ database: placesdb_handle, _ question: UnsafePointer<CChar>?, _ subject: UnsafePointer<CChar>?,
  _ options: UnsafePointer<UnsafePointer<CChar>?>?, _ cancellation: placesdb_handle,
  _ error: UnsafeMutablePointer<placesdb_error>?
) -> placesdb_handle {
  Handles.make(reportingTo: error) {
    let session = try Handles.session(database)
    let question = try Question.named(text(at: question, called: "the question") ?? "")
    let subject = try text(at: subject, called: "the subject")
    return try Handles.cancellation(cancellation).run {
      try session.answer(question, about: subject, options: OptionList(options))
    }
  }
}

@c @implementation
public func placesdb_count(
  _ database: placesdb_handle, _ latitudes: UnsafePointer<Double>?, _ longitudes: UnsafePointer<Double>?, _ count: Int,
  _ options: UnsafePointer<UnsafePointer<CChar>?>?, _ cancellation: placesdb_handle,
  _ error: UnsafeMutablePointer<placesdb_error>?
) -> placesdb_handle {
  Handles.make(reportingTo: error) {
    try Handles.session(database).counts(
      around: PointBatch(latitudes, longitudes, count: count), options: OptionList(options),
      until: Handles.cancellation(cancellation))
  }
}

@c @implementation
public func placesdb_nearest(
  _ database: placesdb_handle, _ latitudes: UnsafePointer<Double>?, _ longitudes: UnsafePointer<Double>?, _ count: Int,
  _ options: UnsafePointer<UnsafePointer<CChar>?>?, _ cancellation: placesdb_handle,
  _ error: UnsafeMutablePointer<placesdb_error>?
) -> placesdb_handle {
  Handles.make(reportingTo: error) {
    try Handles.session(database).nearest(
      to: PointBatch(latitudes, longitudes, count: count), options: OptionList(options),
      until: Handles.cancellation(cancellation))
  }
}

@c @implementation
public func placesdb_where(
  _ latitudes: UnsafePointer<Double>?, _ longitudes: UnsafePointer<Double>?, _ count: Int,
  _ cancellation: placesdb_handle, _ error: UnsafeMutablePointer<placesdb_error>?
) -> placesdb_handle {
  Handles.make(reportingTo: error) {
    try CAnswer(PointBatch(latitudes, longitudes, count: count).whereabouts(until: Handles.cancellation(cancellation)))
  }
}

@c @implementation
public func placesdb_read(_ answer: placesdb_handle) -> UnsafePointer<placesdb_answer>? {
  Handles.object(answer, as: CAnswer.self)?.contents
}

@c @implementation
public func placesdb_cancellation() -> placesdb_handle { Handles.make(reportingTo: nil, Cancellation.init) }

@c @implementation
public func placesdb_cancel(_ cancellation: placesdb_handle) {
  Handles.object(cancellation, as: Cancellation.self)?.request()
}

@c @implementation
public func placesdb_free(_ handle: placesdb_handle) { Handles.remove(handle) }
