import Foundation
import PlacesTestSupport

private let environment = ProcessInfo.processInfo.environment
private let parser = environment["PLACESDB_FUZZ"].flatMap(Parser.init) ?? .place

/// libFuzzer calls this once. It puts the parser's valid inputs in the corpus.
@_cdecl("LLVMFuzzerInitialize")
public func seedCorpus(_: UnsafeRawPointer, _: UnsafeRawPointer) -> CInt {
  for (index, seed) in parser.seeds.enumerated() {
    try? Data(seed).write(to: URL(fileURLWithPath: "\(parser)/seed-\(index)"))
  }
  return 0
}

/// libFuzzer calls this with each input.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  parser.parse(Array(UnsafeBufferPointer(start: start, count: count)))
  return 0
}
