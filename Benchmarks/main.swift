import Foundation
import PlacesDB

do {
  let arguments = Array(CommandLine.arguments.dropFirst())
  if arguments.first == Probe.flag {
    try Probe.perform(Array(arguments.dropFirst()))
  } else {
    try await Suite(Settings(arguments)).run()
  }
} catch {
  announce("benchmarks: \(error)")
  exit(1)
}
