/// A wiki whose articles a database holds.
public struct Wiki: Sendable, Hashable {
  /// The wiki's name in this database: a language code such as `en`, unless it was given another.
  public let name: String
  /// The scheme and host that its articles are read at.
  public let server: String
  /// The licence of its text, if it states one.
  public let licence: String?
  /// Where that licence can be read.
  public let licenceURL: URL?
  /// The path of an article, with `$1` in the title's place.
  package let articlePath: String

  package init(name: String, server: String, articlePath: String, licence: String?, licenceURL: URL?) {
    self.name = name
    self.server = server
    self.articlePath = articlePath
    self.licence = licence
    self.licenceURL = licenceURL
  }

  /// The Wikipedia of a language, such as `en`. It is for previews and tests: a database knows its own wikis.
  public init(language: String) { self.init(language: language, project: "wikipedia") }

  private init(language: String, project: String) {
    self.init(
      name: project == "wikipedia" ? language : "\(language)-\(project)",
      server: "https://\(LanguageCode.ofHost(for: language)).\(project).org", articlePath: "/wiki/$1",
      licence: "CC BY-SA 4.0",
      licenceURL: URL(string: "https://creativecommons.org/licenses/by-sa/4.0/"))
  }

  /// The Wikipedia of a language, or a sister project such as Wikivoyage.
  package static func wikimedia(language: String, project: String = "wikipedia") throws -> Wiki {
    try validate(name: language)
    return Wiki(language: language, project: project)
  }

  /// Names end up in host names and shell commands, so they hold nothing that is special there.
  package static func validate(name: String) throws {
    let isPlain = name.allSatisfy { $0.isASCII && ($0.isLowercase || $0.isNumber || $0 == "-" || $0 == "_") }
    guard isPlain, (1...40).contains(name.count), name.first != "-" else {
      throw PlacesError(
        .invalidInput, "'\(name)' is not a wiki's name: use small letters, digits and hyphens, as in en or zh-yue")
    }
  }

  /// The credit that must accompany its text.
  public var attribution: String {
    let terms = [licence, licenceURL?.absoluteString].compactMap { $0 }.joined(separator: ", ")
    return "Text by the contributors to \(host)" + (terms.isEmpty ? ", which states no licence" : ", \(terms)")
  }

  /// The server without its scheme.
  package var host: String { String(server.drop { $0 != "/" }.drop { $0 == "/" }).lowercased() }

  /// A name that is no language's code says nothing, and then English is assumed.
  package var isEnglish: Bool { likelyLanguage == "en" || likelyLanguage.count > 3 }

  /// The start of a Wikipedia's host, or of any other wiki's name: `zh` for zh-yue.
  var likelyLanguage: String {
    let code = host.hasSuffix(".wikipedia.org") ? host : name
    return String(code.prefix { $0 != "." && $0 != "-" })
  }

  /// The code of its language, where its name is one.
  package var language: String? {
    let code = String(name.prefix { $0 != "-" })
    return host.hasPrefix(code + ".wik") && (2...3).contains(code.count) ? code : nil
  }

  package func isServed(by other: String) -> Bool {
    LanguageCode.finalHost(of: host) == LanguageCode.finalHost(of: other)
  }

  func isSameSite(as other: Wiki) -> Bool { isServed(by: other.host) && articlePath == other.articlePath }

  func isWikipedia(alsoCalled code: String) -> Bool {
    LanguageCode.ofHost(for: name) == LanguageCode.ofHost(for: code) && isServed(by: code + ".wikipedia.org")
  }

  func renamed(_ name: String) -> Wiki {
    Wiki(name: name, server: server, articlePath: articlePath, licence: licence, licenceURL: licenceURL)
  }

  package func address(ofTitle title: String) -> String {
    let text = TextBuffer()
    appendAddress(ofTitle: title, to: text)
    return text.string
  }

  package func appendAddress(ofTitle title: String, to text: TextBuffer) {
    text.append(server)
    guard articlePath == "/wiki/$1" else {
      return text.append(articlePath.replacing("$1", with: title.percentEncoded(as: .title)))
    }
    text.append(literal: "/wiki/")
    title.withBytes { text.append(percentEncoding: $0, as: .title) }
  }
}
