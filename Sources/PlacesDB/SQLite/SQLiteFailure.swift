import PlacesSQLite

// SQLite's result codes as errors that name the true cause.

extension Connection {
  /// Swift cannot import these, since they are macros that compute.
  private enum ExtendedCode {
    static let rollbackNeedsWriting = SQLITE_READONLY | 3 << 8
    static let writeFailed = SQLITE_IOERR | 3 << 8
    static let deleteFailed = SQLITE_IOERR | 10 << 8
  }

  /// The error of the call that has just failed.
  func failure(in sql: String) -> any Error {
    let code = sqlite3_extended_errcode(handle)
    if code == SQLITE_INTERRUPT || code & 0xff == SQLITE_BUSY && Cancellation.endsWaiting { return CancellationError() }
    var error = explanation(of: code, in: sql)
    error.sqliteCode = code
    return error.at(file: name)
  }

  private func explanation(of code: Int32, in sql: String) -> PlacesError {
    let message = String(cString: sqlite3_errmsg(handle))
    let rollbackFailures = [ExtendedCode.rollbackNeedsWriting, ExtendedCode.deleteFailed, SQLITE_CANTOPEN]
    if rollbackFailures.contains(code), hasJournal {
      return PlacesError(
        .readOnly,
        "an interrupted write left a journal beside it, which cannot be undone because the file, the journal or "
          + "their folder is read-only; open it once with the right to write, or copy both files to another folder")
    }
    return switch code & 0xff {
    case SQLITE_BUSY:
      PlacesError(.busy, "another process is using it, probably to import; try again when that has finished")
    case SQLITE_READONLY:
      PlacesError(.readOnly, "cannot write: the file or its folder is read-only")
    case SQLITE_FULL:
      PlacesError(.storage, "cannot write: the disk is full; what was committed before is intact")
    case SQLITE_IOERR where code == ExtendedCode.writeFailed:
      PlacesError(.storage, "cannot write: \(writeFailureCause ?? message); what was committed before is intact")
    case SQLITE_IOERR, SQLITE_CANTOPEN:
      PlacesError(.storage, "cannot read or write: \(message)" + (systemError.map { " (\(systemMessage($0)))" } ?? ""))
    case SQLITE_CORRUPT, SQLITE_NOTADB:
      PlacesError.damaged(message)
    case SQLITE_AUTH:
      PlacesError(.invalidInput, "it has a recursive view, which might never end")
    default:
      PlacesError(.storage, "\(message) (SQLite code \(code), in: \(sql.prefix(80)))")
    }
  }

  /// SQLite loses the system's error when it was the journal or a temporary file that met the limit.
  private var writeFailureCause: String? {
    guard let limit = fileSizeLimit, systemError.map(isFileTooLarge) ?? true else {
      return systemError.map(systemMessage)
    }
    return "a file would pass this process's size limit of \(limit.counting("byte"))"
  }

  /// A failed commit leaves the system's error with the file, and a failed statement with the connection.
  private var systemError: Int32? {
    var ofFile: Int32 = 0
    sqlite3_file_control(handle, "main", SQLITE_FCNTL_LAST_ERRNO, &ofFile)
    return [ofFile, sqlite3_system_errno(handle)].first { $0 != 0 }
  }
}
