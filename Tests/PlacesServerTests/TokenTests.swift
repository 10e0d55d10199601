import Foundation
import PlacesDB
import PlacesServer
import PlacesTestSupport
import Testing

struct TokenTests {
  private let scratch = Scratch()

  private func mode(of file: URL) throws -> Int? {
    try FileManager.default.attributesOfItem(atPath: file.path)[.posixPermissions] as? Int
  }

  @Test func aTokenIsMadeOnceInAPrivateFile() throws {
    let file = scratch["placesdb/token"]
    let texts = Locked<Set<String?>>([])
    DispatchQueue.concurrentPerform(iterations: 8) { _ in
      let text = try? OwnerToken(keptIn: file).text
      texts.withLock { _ = $0.insert(text) }
    }
    #expect(try texts.withLock { $0 } == [String(contentsOf: file, encoding: .utf8).trimmingCharacters(in: .newlines)])
    #expect(try mode(of: file) == 0o600 && mode(of: scratch["placesdb"]) == 0o700)
    #expect(try OwnerToken(keptIn: file).text != OwnerToken(keptIn: scratch["other"]).text)
  }

  @Test(arguments: [("", 0o600), ("secret", 0o600), (String(repeating: "a", count: 32), 0o644)])
  func aWeakOrExposedTokenIsReplaced(text: String, mode: Int) throws {
    let file = try scratch.write(text, to: "token")
    chmod(file.path, mode_t(mode))
    let token = try OwnerToken(keptIn: file)
    #expect(try token.text != text && token.text.count == 32 && self.mode(of: file) == 0o600)
  }
}
