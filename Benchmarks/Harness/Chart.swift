import Foundation
import PlacesDB

/// Mean time against radius for the top 50, on logarithmic axes.
struct Chart {
  private static let colors = [
    "placesdb": "#0b57b0", "placesdb, default cache": "#5b9be0", "the limit": "#6b7280", "SQLite": "#b93c12",
    "Lucene": "#a16207", "PostGIS": "#15803d",
  ]

  private struct Line {
    let name: String
    let microseconds: [Double]
  }

  private let lines: [Line]
  private let decades: Int

  init(_ figures: [Figure]) {
    // A rival's line goes through its best plan at each radius.
    func product(_ figure: Figure) -> String {
      figure.subject.hasPrefix("placesdb") ? figure.subject : String(figure.subject.prefix { $0 != "," })
    }
    let workloads = Suite.radii.map(Suite.topWorkload)
    let shown = figures.filter { workloads.contains($0.workload) && Self.colors[product($0)] != nil }
    lines = Dictionary(grouping: shown, by: product).map { Line(name: $0, microseconds: $1.map(\.value)) }
      .sorted { $0.microseconds.last ?? 0 > $1.microseconds.last ?? 0 }
    decades = Int(log10(shown.map(\.value).max() ?? 10).rounded(.up))
  }

  var svg: String {
    var parts = [
      "<rect width=\"760\" height=\"400\" fill=\"#fff\"/>",
      text("Top 50 within a radius: mean time of a query (lower is better)", x: 80, y: 22, anchor: "start"),
    ]
    for decade in 0...decades {
      let value = pow(10, Double(decade))
      parts.append("<path d=\"M80 \(y(value))H590\" stroke=\"#e5e7eb\"/>")
      let label = decade < 3 ? "\(value.plainText) µs" : "\((value / 1000).plainText) ms"
      parts.append(text(label, x: 72, y: y(value) + 4, anchor: "end"))
    }
    for (index, radius) in Suite.radii.enumerated() {
      parts.append(text(Distance(validMeters: radius).description, x: x(index), y: 385, anchor: "middle"))
    }
    var lastLabel = 0
    for line in lines {
      let name = line.name
      let times = line.microseconds
      let color = Self.colors[name] ?? "#000"
      let points = times.enumerated().map { "\(x($0)),\(y($1))" }
      parts.append(
        "<polyline points=\"\(points.joined(separator: " "))\" fill=\"none\" stroke=\"\(color)\" stroke-width=\"2.5\"/>"
      )
      lastLabel = max(lastLabel + 15, y(times.last ?? 1) + 4)
      parts.append(text(name, x: 598, y: lastLabel, anchor: "start", color: color))
    }
    return
      "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 760 400\" font-family=\"sans-serif\" font-size=\"13\">\n"
      + parts.joined(separator: "\n") + "\n</svg>\n"
  }

  private func x(_ index: Int) -> Int { 80 + index * 170 }
  private func y(_ microseconds: Double) -> Int { Int(360 - log10(max(microseconds, 1)) / Double(decades) * 320) }

  private func text(_ words: String, x: Int, y: Int, anchor: String, color: String = "#1d2125") -> String {
    "<text x=\"\(x)\" y=\"\(y)\" text-anchor=\"\(anchor)\" fill=\"\(color)\">\(words)</text>"
  }
}
