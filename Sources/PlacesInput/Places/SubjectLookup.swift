import PlacesDB

// Finding a subject by its name in one language, and giving its article in another.

extension PlacesDatabase {
  /// The article on the subject that a title or a link names, in the first of the languages that has one.
  ///
  /// The title may be in a language that is not among them. With no languages, it is the very article that is named.
  package func article(onSubject text: String, languages: [String], notify: (Notice) -> Void) throws -> Article {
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
