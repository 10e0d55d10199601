import PlacesExport

/// An error or a warning of the Action API.
struct ActionMessage: Error {
  let code: String
  let text: String
  /// The module's path, as `query+geosearch`.
  let module: String
  let data: JSON.Members?

  init(_ code: String, _ text: String, module: String, data: JSON.Members? = nil) {
    self.code = code
    self.text = text
    self.module = module
    self.data = data
  }
}

/// What `formatversion` and `errorformat` change in an answer.
struct ActionFormat {
  enum ErrorStyle: String, CaseIterable {
    case bc, plaintext, wikitext, html, none
  }

  private static let reference = "This is placesdb, which answers a part of MediaWiki's API. Its docs say which."

  var isVersion2 = false
  var errorStyle = ErrorStyle.bc

  var yes: JSON { isVersion2 ? JSON(true) : JSON("") }
  /// Version 1 leaves it out.
  var no: JSON? { isVersion2 ? JSON(false) : nil }

  /// Version 1 has an element's own text under a star.
  func contentKey(_ name: String) -> String { isVersion2 ? name : "*" }

  func members(for error: ActionMessage) -> JSON.Members {
    let reference: JSON.Members = [contentKey("docref"): JSON(Self.reference)]
    guard errorStyle == .bc else {
      var members: JSON.Members = ["errors": JSON([entry(for: error)])]
      members += reference
      return members
    }
    var members: JSON.Members = ["code": JSON(error.code), "info": JSON(error.text)]
    members += error.data ?? [:]
    members += reference
    return ["error": JSON(members)]
  }

  func members(forWarnings warnings: [ActionMessage]) -> JSON.Members {
    guard !warnings.isEmpty else { return [:] }
    guard errorStyle == .bc else { return ["warnings": JSON(warnings.map(entry))] }
    var modules: JSON.Members = [:]
    for name in warnings.map(\.moduleName).distinct(by: \.self) {
      let text = warnings.filter { $0.moduleName == name }.map(\.text).joined(separator: "\n")
      modules.add(name, JSON([contentKey("warnings"): JSON(text)]))
    }
    return ["warnings": JSON(modules)]
  }

  private func entry(for message: ActionMessage) -> JSON {
    var members: JSON.Members = ["code": JSON(message.code)]
    switch errorStyle {
    case .html: members.add(contentKey("html"), JSON(message.text.htmlText))
    case .plaintext, .wikitext: members.add(contentKey("text"), JSON(message.text))
    case .bc, .none: break
    }
    members.add("data", message.data.map { JSON($0) })
    members.add("module", JSON(message.module))
    return JSON(members)
  }
}

extension ActionMessage {
  fileprivate var moduleName: String { String(module.split(separator: "+").last ?? "") }
}

extension String {
  /// For an element's content, where MediaWiki leaves quotation marks as they are.
  var htmlText: String { markupEscaped.replacing("&quot;", with: "\"") }
}
