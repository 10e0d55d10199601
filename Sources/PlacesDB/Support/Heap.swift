/// A binary heap that gives the element with the least key first.
struct Heap<Key: Comparable, Payload> {
  struct Element {
    let key: Key
    let payload: Payload
  }

  private var elements: [Element] = []

  var first: Element? { elements.first }

  @inline(__always)
  mutating func insert(_ payload: Payload, key: Key) {
    let element = Element(key: key, payload: payload)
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
    if !elements.isEmpty { replaceFirst(with: last.payload, key: last.key) }
  }

  mutating func replaceFirst(with payload: Payload, key: Key) {
    let element = Element(key: key, payload: payload)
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
