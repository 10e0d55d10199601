/// All of an article at once and without a `String`, for a writer. The bytes are UTF-8 unless the file is damaged.
package struct ArticleFields {
  package let coordinate: Coordinate
  package let numbers: RecordNumbers
  package let title: UnsafeRawBufferPointer
  package let description: UnsafeRawBufferPointer?
  package let type: UnsafeRawBufferPointer?
  package let thumbnailAddress: UnsafeRawBufferPointer?

  /// The fields are valid while the record lives, and until the scratch buffer changes.
  init(_ view: RecordView, scratch: TextBuffer) {
    coordinate = view.coordinate
    numbers = view.numbers
    title = view.bytes(of: .title) ?? UnsafeRawBufferPointer(start: nil, count: 0)
    type = view.bytes(of: .type)

    scratch.removeAll()
    let pieces = view.text(.description)
    if let pieces {
      scratch.append(bytes: pieces.own)
      scratch.append(bytes: pieces.shared)
    }
    let descriptionEnd = scratch.count
    let shorthand = view.bytes(of: .thumbnail)
    if let shorthand { ThumbnailShorthand.expand(shorthand, ofFile: view.bytes(of: .image), into: scratch) }
    description = pieces == nil ? nil : UnsafeRawBufferPointer(rebasing: scratch.bytes[..<descriptionEnd])
    thumbnailAddress = shorthand == nil ? nil : UnsafeRawBufferPointer(rebasing: scratch.bytes[descriptionEnd...])
  }
}
