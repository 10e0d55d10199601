// OfflineApp DATABASE PACK: an app that has only packs, and so links no networking.
import PlacesDB
import Walkthrough

struct BundledPack: AreaDownloader {
  let file: URL

  func download(_ area: Area, into places: PlacesDatabase, progress: @escaping @Sendable (IngestProgress) -> Void)
    async throws
  {
    try await places.async.installPack(at: file, progress: progress)
  }
}

let pack = URL(fileURLWithPath: CommandLine.arguments[2])
let file = URL(fileURLWithPath: CommandLine.arguments[1])
try await Walkthrough(file: file, downloader: BundledPack(file: pack)).run(bundledPack: pack)
