/// All of an article at once and without a `String`, for a writer. The bytes are UTF-8 unless the file is damaged.
package struct ArticleFields {
  package let coordinate: Coordinate
  package let numbers: RecordNumbers
  package let title: UnsafeRawBufferPointer
  package let description: UnsafeRawBufferPointer?
  package let type: UnsafeRawBufferPointer?
  package private(set) var thumbnailAddress: UnsafeRawBufferPointer?

  /// They are valid while the record lives, and until the scratch buffer changes.
  init(_ view: RecordView, scratch: TextBuffer) {
    coordinate = view.head.coordinate
    numbers = view.numbers
    title = view.bytes(of: .title) ?? UnsafeRawBufferPointer(start: nil, count: 0)
    description = view.bytes(of: .description)
    type = view.bytes(of: .type)
    guard let short = view.bytes(of: .thumbnail) else { return }
    let name = view.bytes(of: .image)
    let length = AddressShorthand.greatestLength(of: short, ofFile: name)
    scratch.removeAll()
    scratch.append(upTo: length) {
      AddressShorthand.expand(short, ofFile: name, into: UnsafeMutableRawBufferPointer(start: $0, count: length))
    }
    thumbnailAddress = scratch.bytes
  }
}
