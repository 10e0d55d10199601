import PlacesDB

// Finding a subject by its name in one language, and giving its article in another.

extension PlacesDatabase {
  /// The article on the subject that a title, a link or a Wikidata id names, in the first of the languages that has one.
  ///
  /// The title may be in a language that is not among them. With no languages, it is the very article that is named.
  package func article(onSubject text: String, languages: [String], notify: (Notice) -> Void) throws -> Article {
    // A tower may be called Q1, so an exact title comes first.
    if let id = text.wikidataID, case let named = try? match(text, languages: languages), named?.basis != .exact {
      if let article = try article(wikidataID: id, languages: languages) { return article }
      let wikis = languages.isEmpty ? "" : " in " + languages.joined(separator: ", ")
      if named == nil { throw PlacesError(.notFound, "no article here has the Wikidata id \(id)\(wikis)") }
    }
    do {
      let named = try article(typed: text, languages: languages, notify: notify)
      return try languages.isEmpty ? named : translation(of: named, into: languages) ?? named
    } catch let error as PlacesError where error.code == .notFound && !languages.isEmpty {
      // A guess is told of only if it leads to an article.
      var notices: [Notice] = []
      let named = try? article(typed: text, languages: [], notify: { notices.append($0) })
      guard let named, let translation = try translation(of: named, into: languages) else { throw error }
      notices.forEach(notify)
      return translation
    }
  }
}

extension String {
  /// `Q727`, of that or of its address at Wikidata.
  fileprivate var wikidataID: String? {
    let id = trimmed.wholeMatch(
      of: #/(?:https?://(?:www\.|m\.)?wikidata\.org/(?:wiki|entity)/)?([Qq][1-9][0-9]{0,17})/#)
    return id?.1.uppercased()
  }
}
