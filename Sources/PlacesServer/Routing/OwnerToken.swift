import Foundation
import PlacesDB

/// The secret that makes a request the owner's. No route hands it out.
package struct OwnerToken: Sendable {
  /// Hexadecimal, for 128 bits.
  private static let digitCount = 32
  private static let modeOfOthers: mode_t = 0o077

  package let text: String

  /// A new token, which lasts as long as the value. Swift's default generator is the system's secure one.
  package init() { text = (0..<Self.digitCount).map { _ in String(Int.random(in: 0..<16), radix: 16) }.joined() }

  /// The token in a file that only the user can read.
  ///
  /// A new token takes the place of a file that is missing or damaged, or that others could have read or written.
  package init(keptIn file: URL) throws {
    let folder = file.deletingLastPathComponent().path
    // If this fails, so does opening the folder, with the cause.
    try? FileManager.default.createDirectory(
      atPath: folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    let lock = open(folder, O_RDONLY | O_CLOEXEC)
    guard lock >= 0 else { throw PlacesError.cannotWrite(folder) }
    defer { close(lock) }
    // Two servers that start together must end up with the same token.
    flock(lock, LOCK_EX)
    if Self.text(in: file) == nil { try OwnerToken().write(to: file) }
    guard let text = Self.text(in: file) else {
      unlink(file.path)
      throw PlacesError(.storage, "its file system cannot keep a file private").at(file: file.path)
    }
    self.text = text
  }

  /// Takes as long wherever the first difference is, so that timing tells nothing of the token.
  func matches(_ offered: some StringProtocol) -> Bool {
    offered.utf8.count == text.utf8.count && zip(offered.utf8, text.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
  }

  /// `nil` unless the file is private and holds a token.
  private static func text(in file: URL) -> String? {
    var status = stat()
    guard stat(file.path, &status) == 0, status.st_uid == geteuid(), status.st_mode & modeOfOthers == 0,
      let text = try? String(contentsOf: file, encoding: .utf8).trimmingCharacters(in: .whitespacesAndNewlines)
    else { return nil }
    return text.count == digitCount && text.allSatisfy { $0.isASCII && $0.isHexDigit } ? text : nil
  }

  private func write(to file: URL) throws {
    unlink(file.path)
    let descriptor = open(file.path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw PlacesError.cannotWrite(file.path) }
    defer { close(descriptor) }
    try (text + "\n").withBytes { try writeAll($0, to: descriptor, named: file.path) }
  }
}
