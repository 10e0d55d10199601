import PlacesDB

/// How deep the brackets or elements of any text that is read may go.
package enum Nesting {
  package static let maximumDepth = 100
}

extension PlacesError {
  package static let tooDeep = PlacesError(.limitExceeded, "it nests deeper than \(Nesting.maximumDepth) levels")
}
