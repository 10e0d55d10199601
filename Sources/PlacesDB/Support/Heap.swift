/// A binary heap that gives the element with the least key first.
struct Heap<Key: Comparable, Payload> {
  typealias Element = (key: Key, payload: Payload)

  private var elements: [Element] = []

  var first: Element? { elements.first }
  var isEmpty: Bool { elements.isEmpty }

  mutating func insert(_ element: Element) {
    if elements.capacity == 0 { elements.reserveCapacity(32) }
    elements.append(element)
    elements.withUnsafeMutableBufferPointer { elements in
      var hole = elements.count &- 1
      while hole > 0, element.key < elements[(hole &- 1) >> 1].key {
        elements[hole] = elements[(hole &- 1) >> 1]
        hole = (hole &- 1) >> 1
      }
      elements[hole] = element
    }
  }

  mutating func removeFirst() {
    let last = elements.removeLast()
    if !elements.isEmpty { replaceFirst(with: last) }
  }

  mutating func replaceFirst(with element: Element) {
    elements.withUnsafeMutableBufferPointer { elements in
      var hole = 0
      var child = 1
      while child < elements.count {
        if child &+ 1 < elements.count, elements[child &+ 1].key < elements[child].key { child &+= 1 }
        guard elements[child].key < element.key else { break }
        elements[hole] = elements[child]
        hole = child
        child = 2 &* child &+ 1
      }
      elements[hole] = element
    }
  }
}
