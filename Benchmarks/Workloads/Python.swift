import Foundation
import PlacesDB
import PlacesTestSupport

// The Python package's batches, against SciPy's k-d tree in the same process.

extension Suite {
  func measurePython() throws {
    guard let python = settings.python else { return }
    let count = settings.queryCount * 100
    announce("Batches from Python")
    let script = projectFolder.appending(path: "Benchmarks/Rivals/in_process.py")
    let files = [script, main.database.url, table, try feed(of: count)]
    for line in try ChildProcess.output(of: [python, "-B"] + files.map(\.path)).split(separator: "\n") {
      let cells = line.split(separator: "\t")
      guard cells.count == 3, let own = Double(cells[1]), let rival = Double(cells[2]) else {
        throw PlacesError(.conflict, "\(script.lastPathComponent) printed '\(line)'")
      }
      let workload = "\(cells[0]), \(count.counting("point"))"
      let target = cells[0].hasSuffix("from the file") ? 5 : cells[0].hasPrefix("counts") ? 1.5 : 0.67
      figures.append(Figure(workload, "placesdb", own * 1000, "ms"))
      figures.append(Figure(workload, "SciPy", rival * 1000, "ms").ratio(rival / own, to: "placesdb", .atLeast(target)))
    }
  }
}
