extension Decoder {
  /// Makes a value of what was decoded, and reports a value that is out of range as the decoder's own kind of error.
  func validating<Value>(_ make: () throws -> Value) throws -> Value {
    do {
      return try make()
    } catch let error as PlacesError {
      throw DecodingError.dataCorrupted(
        DecodingError.Context(codingPath: codingPath, debugDescription: error.description, underlyingError: error))
    }
  }
}
