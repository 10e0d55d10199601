import Foundation
import PlacesDB

/// Whatever a user typed or pasted to mean a place.
public enum Place: Sendable, Hashable {
  /// Coordinates, or a link that holds them and perhaps a name.
  case position(Location)
  /// A link to an article, on the wiki at that host.
  case article(title: String, host: String)
  /// The name of a stored location, or the title of an article.
  case name(String)

  private static let greatestLength = 8192

  /// Reads coordinates, a `geo:` URI, a `wikipedia://places` link, or an article's or a map's URL. The rest is a name.
  public init(parsing text: String) throws {
    guard text.utf8.count <= Self.greatestLength else {
      throw PlacesError(.limitExceeded, "a place cannot be longer than \(Self.greatestLength.grouped) bytes")
    }
    let text = text.trimmed
    guard !text.isEmpty else { throw PlacesError(.invalidInput, "the place is empty") }
    self =
      try PlaceLink(text)?.place() ?? CoordinateText.pair(text).map { .position(Location(coordinate: $0)) }
      ?? .name(text)
  }
}

extension PlacesDatabase {
  /// Where a place is. A stored location beats an article of the same name.
  ///
  /// - Throws: ``PlacesError/Code/notFound`` or ``PlacesError/Code/ambiguous``, listing the candidates.
  public func resolve(_ place: Place, languages: [String] = []) throws -> Location {
    if case .position(let location) = place { return location }
    if case .name(let name) = place, let location = try location(named: name) { return location }
    let article = try article(at: place, languages: languages)
    return Location(name: article.title, coordinate: article.coordinate)
  }

  /// The article that a title or a link names.
  public func article(at place: Place, languages: [String] = []) throws -> Article {
    switch place {
    case .name(let title):
      return try article(titled: title, languages: languages)
    case .article(let title, let host):
      guard let wiki = try wikis().first(where: { $0.host == host }) else {
        throw PlacesError(
          .notFound, "the link is to '\(title)' on \(host), but the database has nothing from that wiki")
      }
      return try article(titled: title, languages: [wiki.name])
    case .position(let location):
      throw PlacesError(.invalidInput, "\(location.coordinate) is a position, not an article")
    }
  }
}
