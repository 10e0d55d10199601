import PlacesDB

/// What to ask about each page of a request.
struct PageModules {
  /// Whether it still is an article, and where.
  static let position = PageModules(["info", "coordinates"])
  /// `cirrusdoc` is by far the dearest module: the wiki looks each page up in its search engine.
  static let ranking = PageModules(["info", "cirrusdoc"])
  static let thumbnail = PageModules(["info", "pageimages"])
  static let allButRanking = PageModules(position.names + ["description", "pageprops", "langlinkscount"])
  /// All that a wiki tells of 500 pages in one answer. It addresses only 50 thumbnails at a time.
  static let bulk = PageModules(allButRanking.names + ["cirrusdoc"])
  static let all = PageModules(bulk.names + ["pageimages"])

  private static let options = [
    "coordinates": ["coprop": "globe|type|dim", "colimit": "max"],
    "cirrusdoc": ["cdincludes": "incoming_links|popularity_score|redirect"],
    "pageprops": ["ppprop": "wikibase_item|page_image_free"],
    "pageimages": ["pithumbsize": String(Thumbnail.width), "pilimit": "max"],
  ]

  private let names: [String]

  private init(_ names: [String]) { self.names = names }

  var parameters: [String: String] {
    names.reduce(into: ["prop": names.joined(separator: "|")]) { parameters, name in
      parameters.merge(Self.options[name] ?? [:]) { own, _ in own }
    }
  }

  func pages(in answer: [WirePage], lacking missingModules: Set<String>) -> [WikiPage] {
    let answered = Set(names).subtracting(missingModules)
    return answer.compactMap { WikiPage($0, modules: answered) }
  }
}
