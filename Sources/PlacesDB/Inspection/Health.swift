#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

extension PlacesDatabase {
  /// Throws unless the file can be read now. It reads a few pages, however large the file is.
  ///
  /// It uses a new connection, since the cache would go on answering for a file that has been cut short or removed.
  package func checkReadable(busyTimeout: Duration) throws {
    let connection = try file.open(busyTimeout: busyTimeout).connection
    // The read lock lasts until the connection closes, so no writer is half way through a page.
    try connection.execute("BEGIN")
    _ = try FileState(of: connection, stamp: nil)
    // SQLite notices missing pages, but fills a short one with zeros.
    guard let byteCount, !byteCount.isMultiple(of: connection.header.pageSize) else { return }
    throw PlacesError.damaged("its last page is cut short").at(file: file.path)
  }

  /// Throws if the file at the path has no bytes. A query would read its header through the memory map, and crash.
  package func checkNotEmptied() throws {
    if byteCount == 0 { throw PlacesError.damaged("the file is empty").at(file: file.path) }
  }

  /// `nil` if nothing is at the path.
  private var byteCount: Int? {
    var status = stat()
    return stat(file.path, &status) == 0 ? Int(status.st_size) : nil
  }
}
