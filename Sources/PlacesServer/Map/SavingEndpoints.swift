import PlacesDB
import PlacesService

// The page's changes to the user's lists. Each answers with all of the lists.

extension Endpoint {
  static let saving = [
    change(
      "PUT", "/map/saved", "Save an article, or set its note", taking: [.list] + AnyOption.identity, body: noteBody
    ) {
      call in
      let note = try call.note()
      let vanished = try call.vanishedEntries()
      guard vanished.count <= 1 else { throw PlacesError.onSeveralLists(vanished) }
      if let note, let entry = vanished.first { return try call.database.setNote(note, of: entry.id) }
      try call.database.save(call.identifiedArticle(), to: call.options[.list], note: note)
    },
    change("DELETE", "/map/saved", "Take an entry off a list, or off all", taking: [.list] + AnyOption.identity) {
      for entry in try $0.identifiedEntries() { try $0.database.unsave(entry) }
    },
    change("PUT", "/map/saved/order", "Move an entry within its list", taking: [.list, .index] + AnyOption.identity) {
      for entry in try $0.identifiedEntries() { try $0.database.move(entry.id, to: $0.required(.index)) }
    },
    change("PUT", "/map/saved/place", "Save a place of the user's own", taking: [.list, .title] + AnyOption.position) {
      call in
      guard let position = try call.position() else { throw PlacesError(.invalidInput, "the position is missing") }
      try call.database.savePlace(Location(name: call.options[.title], coordinate: position), to: call.options[.list])
    },
    change("PUT", "/map/lists", "Make a list, or rename one", taking: [.list, .newName]) { call in
      let name = call.options[.newName] ?? ""
      guard let list = call.options[.list] else { return try call.database.addList(named: name) }
      try call.database.renameList(named: list, to: name)
    },
    change("DELETE", "/map/lists", "Remove a list with its entries", taking: [.list]) {
      try $0.database.removeList(named: $0.options[.list] ?? "")
    },
  ]

  /// A note is in the body, since an address ends up in a proxy's log.
  private static let noteBody = "Nothing, or the note of its entry, as text. A blank one removes the note"

  private static func change(
    _ method: String, _ path: String, _ summary: String, taking options: [AnyOption], body: String? = nil,
    _ change: @escaping @Sendable (Call) throws -> Void
  ) -> Endpoint {
    Endpoint(
      method: method, path: path, summary: summary, optional: options, body: body, contents: [.json("Saved")],
      access: .change
    ) { call in
      try change(call)
      return Response(try SavedOverview(call.database).json)
    }
  }
}

extension AnyOption {
  fileprivate static let list = TextOption("list", .text(placeholder: "NAME"), "One of the user's lists")
  fileprivate static let newName = TextOption("name", .text(placeholder: "NAME"), "What the list is to be called")
  fileprivate static let index = Option.wholeNumber("index", "The entry's new place, counted from zero")
}

extension Call {
  /// `nil` without a body.
  fileprivate func note() throws -> String? {
    guard !request.body.isEmpty else { return nil }
    guard let text = String(validating: request.body, as: UTF8.self) else {
      throw PlacesError(.invalidInput, "the note is not UTF-8")
    }
    return text
  }

  /// The entries of an article, on the list that is named or on all. An entry is found even if its article has vanished.
  fileprivate func identifiedEntries() throws -> [SavedArticle] {
    let vanished = try vanishedEntries()
    guard vanished.isEmpty else { return vanished }
    let article = try identifiedArticle()
    return try database.savedArticles(on: options[.list]).filter { $0.article?.hasSameSubject(as: article) == true }
  }

  fileprivate func vanishedEntries() throws -> [SavedArticle] {
    let pageID = try options[.pageID]
    let position = try position()
    let list = options[.list]?.lowercased()
    return try database.savedArticles().filter { entry in
      entry.article == nil && entry.wikiName == options[.wiki] && entry.pageID == pageID
        && (pageID != nil || entry.title == options[.title] && entry.coordinate == position)
        && entry.list.lowercased() == list ?? entry.list.lowercased()
    }
  }
}
