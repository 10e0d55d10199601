import Foundation
import PlacesInput
import PlacesServer
import PlacesService

extension AnyOption {
  static let placesFile: AnyOption = .feed.described(
    as: "Answer for each place in a file, which may be a list of names; - is standard input",
    syntax: .path(placeholder: "FILE"))
}

/// The file of places that a command answers for, and how to read it.
struct FeedArguments {
  let path: String
  let reading: ReadingOptions

  /// `nil` without `--feed`.
  init?(_ invocation: Invocation) throws {
    try invocation.allowOperands(or: .feed)
    try invocation.options.refuse([.join, .columns], without: .feed)
    guard let path = invocation.options[.feed] else { return nil }
    guard URL(webAddress: path) == nil else {
      throw UsageError("a query never uses the network; download the feed and give the file")
    }
    self.path = path
    reading = ReadingOptions(columns: try invocation.options[.columns], keepsCells: invocation.options[.join])
  }
}
