import PlacesDB
import PlacesInput

/// Which wikis a user asked to fetch from, and at which addresses.
package struct WikiChoice: Sendable {
  /// What to put in the request and the configuration.
  package struct Resolution: Sendable, Equatable {
    /// None means those of the earlier ingests.
    package var languages: [String] = []
    package var endpoints: [String: URL] = [:]
  }

  /// A wiki's name in the file, and the language that its address is made from.
  private struct Target {
    let name: String
    let language: String
  }

  private static let placeholder = "{lang}"
  private static let wikipedia = "https://{lang}.wikipedia.org/w/api.php"

  private let named: [Target]
  private let addresses: [String]

  /// `addresses` has one for each language, or one with `{lang}` in it. `name` stores the wiki under another name.
  package init(languages: [String], name: String? = nil, addresses: [String] = []) throws {
    for address in addresses { _ = try Self.endpoint(address, language: "en") }
    self.addresses = addresses
    guard let name else {
      named = languages.map { Target(name: $0, language: $0) }
      return
    }
    guard languages.count <= 1 else {
      throw PlacesError(.invalidInput, "it names one wiki, so there can be only one language").blaming(option: "wiki")
    }
    named = [Target(name: name, language: languages.first ?? "en")]
  }

  /// - Parameters:
  ///   - database: Its wikis keep the addresses that they were last fetched from.
  ///   - repeatsStored: Whether the earlier ingests are being repeated, and no new place is given.
  ///   - refetches: Whether what is already stored is to be fetched again.
  /// - Returns: The wikis to ask for, and the addresses that differ from those stored.
  /// - Throws: If a new wiki has no address.
  package func resolve(in database: PlacesDatabase, repeatsStored: Bool, refetches: Bool) throws -> Resolution {
    let stored = try database.read { $0.wikis }
    let named = try database.read { snapshot in
      self.named.map { Target(name: snapshot.wiki(named: $0.name)?.wiki.name ?? $0.name, language: $0.language) }
    }
    guard named.isEmpty, let address = addresses.first else {
      return Resolution(languages: named.map(\.name), endpoints: try endpoints(of: named, stored: stored))
    }
    let fetched = stored.filter { $0.api != nil }
    if repeatsStored, fetched.contains(where: { $0.api == address }) { return Resolution() }
    // A new address is English's, unless the earlier ingests are being repeated: then their wiki has moved.
    guard repeatsStored, !fetched.isEmpty, isTemplate || refetches else {
      return Resolution(
        languages: ["en"], endpoints: try endpoints(of: [Target(name: "en", language: "en")], stored: stored))
    }
    let moved = fetched.map { Target(name: $0.wiki.name, language: $0.wiki.name) }
    return Resolution(endpoints: try endpoints(of: moved, stored: stored))
  }

  private var isTemplate: Bool { addresses.count == 1 && addresses[0].contains(Self.placeholder) }

  private func endpoints(of targets: [Target], stored: [StoredWiki]) throws -> [String: URL] {
    var endpoints: [String: URL] = [:]
    for (index, target) in targets.enumerated() {
      if isTemplate || index < addresses.count {
        endpoints[target.name] = try Self.endpoint(addresses[isTemplate ? 0 : index], language: target.language)
        continue
      }
      guard !stored.contains(where: { $0.wiki.name == target.name }) else { continue }
      guard addresses.isEmpty else {
        let reason = "there is no address for '\(target.name)'; give one for each language, or use {lang} in it"
        throw PlacesError(.invalidInput, reason).blaming(option: "api")
      }
      endpoints[target.name] = try Self.endpoint(Self.wikipedia, language: LanguageCode.ofHost(for: target.language))
    }
    return endpoints
  }

  private static func endpoint(_ address: String, language: String) throws -> URL {
    guard let url = URL(webAddress: address.replacing(placeholder, with: language)) else {
      let reason = "'\(address)' is not an API's address, such as https://en.wikipedia.org/w/api.php"
      throw PlacesError(.invalidInput, reason).blaming(option: "api")
    }
    return url
  }
}
