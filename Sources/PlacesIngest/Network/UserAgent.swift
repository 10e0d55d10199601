import Foundation
import PlacesCommon
import PlacesDB

/// The User-Agent header, and whether Wikimedia finds a contact in it.
struct UserAgent {
  private static let plainCharacters = CharacterSet(charactersIn: "A"..."Z").union(.init(charactersIn: "a"..."z"))
    .union(.init(charactersIn: "0123456789 -._~@:/+?=&#%,;<>[]"))

  let text: String

  init(contact: String?) {
    let comment = contact.flatMap { $0.isEmpty ? nil : Self.escaped($0) }.map { " (\($0))" }
    text = "placesdb/\(ThisRelease.version)\(comment ?? "") URLSession"
  }

  /// Whether it has an email address, a web address or a wiki's user name, in a form that Wikimedia's gateway accepts.
  /// The gateway's rule is `contact_info.lua` in Wikimedia's operations/puppet.
  var hasContact: Bool {
    // The domain's first label needs a letter, so li@163.com does not count.
    let email = /[\w.+-]@[\d_-]*[A-Za-z][\w-]*\.[A-Za-z]{2}/
    let webAddress = /https?:\/\/[\w\/.%-]/
    let projectAndUser = /\([A-Za-z\d]+:[A-Za-z\d-]+; [Uu]ser:[\w .()-]+\)/
    let userLink = /\[\[[Uu]ser:[\w .()-]+\]\]/
    return [email, webAddress, projectAndUser, userLink].contains { text.contains($0) }
  }

  /// User names may have parentheses. Only in pairs do they stay within the header's comment.
  private static func escaped(_ contact: String) -> String? {
    let arePaired = !contact.replacing(/\([^()]*\)/, with: "").contains(/[()]/)
    let kept = plainCharacters.union(CharacterSet(charactersIn: arePaired ? "()" : ""))
    return contact.addingPercentEncoding(withAllowedCharacters: kept)
  }
}
