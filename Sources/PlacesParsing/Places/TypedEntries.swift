import PlacesDB

// What typed text means on the user's lists.

extension PlacesDatabase {
  /// The entries of some lists or of all, with each subject in the first of the languages that has it. No languages
  /// means as it was saved.
  package func savedArticles(on lists: [String], in languages: [String]) throws -> [SavedArticle] {
    let entries = try lists.isEmpty ? savedArticles() : lists.flatMap { try savedArticles(on: $0) }.distinct(by: \.id)
    guard !languages.isEmpty else { return entries }
    let names = try read { snapshot in languages.compactMap { snapshot.wiki(named: $0)?.wiki.name } }
    var listed: [String: Set<Article.ID>] = [:]
    return try entries.compactMap { entry in
      guard !entry.isOwnPlace else { return entry }
      guard let article = entry.article else { return names.contains(entry.wikiName) ? entry : nil }
      // An earlier release may have saved a subject in two languages.
      guard let translation = try translation(of: article, into: languages),
        listed[entry.list, default: []].insert(translation.id).inserted
      else { return nil }
      return entry.showing(translation)
    }
  }

  /// The entry that a title or a link names. Throws if no list is named and it is on several.
  package func savedArticle(typed text: String, on list: String?, languages: [String]) throws -> SavedArticle {
    let entries = try savedArticles(on: list.map { [$0] } ?? [], in: languages)
    // The lists are asked first, since a vanished article is only there.
    var meant = entries.filter { $0.title.lowercased() == text.lowercased() }.closest(to: text, by: \.title)
    if meant.isEmpty {
      meant = entries.filter { Location(name: $0.title, coordinate: $0.coordinate).nameAndPosition == text }
    }
    if meant.isEmpty, let article = try? article(onSubject: text, languages: languages, notify: { _ in }) {
      meant = entries.filter { $0.article?.hasSameSubject(as: article) == true }
    }
    guard let entry = meant.first else {
      throw PlacesError(.notFound, "'\(text)' is not on \(list ?? "the saved list")")
    }
    let namesakes = meant.filter { $0.wikiName == entry.wikiName && $0.list == entry.list }
    guard namesakes.count == 1 else {
      let candidates = namesakes.map {
        PlacesError.Candidate(name: $0.title, coordinate: $0.coordinate, article: $0.article)
      }
      throw PlacesError.ambiguous(text, among: candidates)
    }
    guard meant.allSatisfy({ $0.list == entry.list }) else { throw PlacesError.onSeveralLists(meant) }
    return entry
  }

  /// What there is to save of a title, a link or a position.
  package func subjectToSave(typed text: String, languages: [String], notify: (Notice) -> Void) throws
    -> Bookmark.Subject
  {
    if let place = try ownListedPlace(named: text) { return .article(place) }
    // A title may look like a position.
    if let location = (try? Place(parsing: text))?.location, (try? article(titled: text))?.title != text {
      return .place(location)
    }
    return .article(try article(onSubject: text, languages: languages, notify: notify))
  }

  /// What there is to save of some words, which are one title without quotation marks or else several titles.
  ///
  /// The words are one title if no guess is needed for that, or if they are not each a title.
  package func subjectsToSave(typed words: [String], languages: [String], notify: (Notice) -> Void) throws
    -> [Bookmark.Subject]
  {
    typealias Reading = (subjects: [Bookmark.Subject], guesses: [Notice])
    func reading(of texts: [String]) throws -> Reading {
      var guesses: [Notice] = []
      let subjects = try texts.map { try subjectToSave(typed: $0, languages: languages) { guesses.append($0) } }
      return (subjects, guesses)
    }
    let asOne = Result { try reading(of: [words.joined(separator: " ")]) }
    var chosen = asOne
    if words.count > 1, (try? asOne.get())?.guesses.isEmpty != true {
      let asSeveral = Result { try reading(of: words) }
      // Quotation marks show that each was meant by itself.
      let isQuoted = words.contains { $0.contains(" ") }
      if isQuoted || (try? asSeveral.get())?.guesses.isEmpty == true { chosen = asSeveral }
    }
    let (subjects, guesses) = try chosen.get()
    guesses.forEach(notify)
    return subjects
  }
}
