import Foundation
import PlacesCommon
import PlacesDB

/// The file system that a folder is on.
package struct Volume {
  let path: String
  let number: Int?
  let freeBytes: Int

  package init(holding folder: URL) throws {
    let attributes = try naming(file: folder.path) {
      try FileManager.default.attributesOfFileSystem(forPath: folder.path)
    }
    path = folder.path
    number = (attributes[.systemNumber] as? NSNumber)?.intValue
    freeBytes = (attributes[.systemFreeSize] as? NSNumber)?.intValue ?? .max
  }

  package func checkCapacity(for bytes: Int) throws {
    guard bytes > freeBytes else { return }
    throw PlacesError(.storage, "this needs \(bytes.byteText) in \(path), which has \(freeBytes.byteText) free")
  }
}

/// Gives an error of Foundation's file calls the library's form.
package func naming<Value>(file path: String, _ work: () throws -> Value) throws -> Value {
  do {
    return try work()
  } catch let error as CocoaError {
    let cause = (error.underlying as NSError?).map { systemMessage(Int32($0.code)) } ?? error.localizedDescription
    throw PlacesError(.storage, cause).at(file: path)
  }
}
