/// The memory of a ``Node``, under its key.
final class StoredNode: ManagedBuffer<StoredNode.Label, Int32>, CacheEntry {
  struct Label {
    let key: Int
    let node: Node
  }

  /// With the object's header.
  static var compactByteCount: Int { 16 + MemoryLayout<Label>.size + Node.length(compact: true) * 4 }

  static func decode(
    _ blob: UnsafeRawBufferPointer, count: Int, height: Int, compact: Bool, origin: Int32, key: Int
  ) -> StoredNode {
    let buffer = create(minimumCapacity: Node.length(compact: compact)) {
      Label(key: key, node: $0.withUnsafeMutablePointerToElements(Node.init))
    }
    withUnsafeTemporaryAllocation(byteCount: 2048, alignment: 8) { scratch in
      var entries = UnsafeMutableBufferPointer(rebasing: scratch.bindMemory(to: NodeEntry.self).prefix(count))
      var isSorted = true
      for index in 0..<count {
        entries[index] = NodeFormat.entry(index, in: blob)
        if index > 0, entries[index].best < entries[index - 1].best { isSorted = false }
      }
      if !isSorted { entries.sort { $0.best < $1.best } }
      buffer.header.node.fill(with: entries, height: height, compact: compact, origin: origin)
    }
    return unsafeDowncast(buffer, to: StoredNode.self)
  }

  /// The `header` property would check for overlapping access.
  @inline(__always) var label: Label { withUnsafeMutablePointerToHeader { $0.pointee } }
  var key: Int { label.key }
  /// Valid while this object lives.
  var node: Node { label.node }
  var payloadByteCount: Int { MemoryLayout<Label>.size + node.byteCount }
}
