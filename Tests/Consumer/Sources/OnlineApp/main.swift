// OnlineApp DATABASE PACK API: an app that downloads from a wiki.
import PlacesDB
import PlacesIngest
import Walkthrough

var downloader = WikipediaDownloader()
downloader.configuration.endpoints["en"] = URL(string: CommandLine.arguments[3])
let file = URL(fileURLWithPath: CommandLine.arguments[1])
try await Walkthrough(file: file, downloader: downloader).run(
  bundledPack: URL(fileURLWithPath: CommandLine.arguments[2]))
