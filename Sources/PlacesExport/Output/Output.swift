import PlacesCommon
import PlacesDB

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Where a format's bytes go: a stream, a file that appears whole or not at all, or memory.
package final class Output {
  private static let bufferBytes = 1 << 16

  /// Whether the user named a file.
  let isFile: Bool
  private let name: String
  /// `nil` for memory.
  private let descriptor: Int32?
  private let draft: DraftFile?
  /// For memory.
  private var byteLimit = Int.max
  /// What has not been written out: for memory, everything.
  package let text = TextBuffer(capacity: Output.bufferBytes)
  /// For a piece that has to be whole before it can be escaped.
  let scratch = TextBuffer()

  private init(name: String, descriptor: Int32?, isFile: Bool = false, draft: DraftFile? = nil) {
    self.name = name
    self.descriptor = descriptor
    self.isFile = isFile
    self.draft = draft
  }

  deinit { if isFile, let descriptor { close(descriptor) } }

  package static func memory(byteLimit: Int = .max) -> Output {
    let output = Output(name: "memory", descriptor: nil)
    output.byteLimit = byteLimit
    return output
  }

  package static func standard() -> Output { Output(name: "standard output", descriptor: STDOUT_FILENO) }

  /// A pipe or a device is written in place, and a file keeps its permissions.
  package static func file(at url: URL) throws -> Output {
    let draft = DraftFile(replacing: url)
    try draft?.checkExportTarget()
    let descriptor = try draft?.open() ?? open(url.path, O_WRONLY | O_CLOEXEC | O_APPEND)
    guard descriptor >= 0 else { throw PlacesError.cannotWrite(url.path) }
    return Output(name: url.path, descriptor: descriptor, isFile: true, draft: draft)
  }

  /// What a process that is about to be ended should remove.
  package var draftPath: String? { draft?.url.path }

  /// A buffer for a part of the document that has to wait for what stands before it.
  func makeSpool() -> ByteSpool { ByteSpool(mayUseDisk: descriptor != nil) }

  package func write(_ more: String) throws {
    text.append(more)
    try flushIfFull()
  }

  package func write(bytes more: UnsafeRawBufferPointer) throws {
    guard let descriptor, more.count >= Self.bufferBytes else {
      text.append(bytes: more)
      return try flushIfFull()
    }
    try flush()
    try writeAll(more, to: descriptor, named: name)
  }

  /// Whoever appends to `text` calls this now and then.
  func flushIfFull() throws { if text.count >= Self.bufferBytes { try flush() } }

  /// Lets a stream's reader see all so far. Nobody reads a draft.
  func deliver() throws { if draft == nil { try flush() } }

  /// Without this, a file never appears.
  package func finish() throws {
    try flush()
    guard let draft, let descriptor else { return }
    guard fsync(descriptor) == 0 else { throw PlacesError.cannotWrite(name) }
    // A database may have been made there meanwhile.
    try draft.checkExportTarget()
    try draft.commit()
  }

  private func flush() throws {
    guard text.count <= byteLimit else {
      throw PlacesError(.limitExceeded, "the answer is over \(byteLimit.grouped) bytes").suggesting(.askForFewer)
    }
    guard let descriptor else { return }
    defer { text.removeAll() }
    try writeAll(text.bytes, to: descriptor, named: name)
  }
}
