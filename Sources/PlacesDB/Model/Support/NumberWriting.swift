// Numbers and times straight into a buffer. As strings they would take longer than all else of an article.

extension TextBuffer {
  /// Appends an integer, with leading zeros to make up the width.
  @usableFromInline
  package func append(_ number: Int, width: Int = 1) {
    if number < 0 { append(ascii: "-") }
    var digitCount = 1
    var power: UInt = 10
    while digitCount < width || digitCount < 19 && power <= number.magnitude {
      digitCount &+= 1
      power &*= 10
    }
    append(digits: number.magnitude, count: digitCount)
  }

  /// Appends a number as its `plainText` writes it.
  @usableFromInline
  package func append(_ number: Double) {
    guard abs(number) < 1e8 else { return append(number.plainText) }
    // No two decimals of up to 15 digits are the same double. So if this one reads back, it is the shortest.
    let scaled = UInt(abs(number) * 1e7 + 0.5)
    guard Double(Int(scaled)) / 1e7 == abs(number) else { return appendLong(number) }
    if number < 0 { append(ascii: "-") }
    append(Int(scaled / 10_000_000))
    guard scaled % 10_000_000 > 0 else { return }
    append(ascii: ".")
    append(digits: scaled % 10_000_000, count: 7)
    while bytes[used &- 1] == UInt8(ascii: "0") { used &-= 1 }
  }

  /// Appends a time in UTC and to the second, as ISO 8601 has it.
  package func append(_ time: Timestamp) {
    let date = CivilTime(time)
    self.append(date.year, width: 4)
    @inline(__always) func append(_ mark: Unicode.Scalar, _ part: Int) {
      self.append(ascii: mark)
      self.append(digits: UInt(part), count: 2)
    }
    append("-", date.month)
    append("-", date.day)
    append("T", date.second / 3600)
    append(":", date.second / 60 % 60)
    append(":", date.second % 60)
    self.append(ascii: "Z")
  }

  /// Appends that many digits of a number, written two at a time from the last.
  @inline(__always)
  private func append(digits number: UInt, count: Int) {
    append(upTo: count) { buffer in
      var rest = number
      var end = count
      while end >= 2 {
        let pair = UInt16(truncatingIfNeeded: rest % 100)
        end &-= 2
        buffer.storeBytes(of: (0x3030 | pair / 10 | (pair % 10) << 8).littleEndian, toByteOffset: end, as: UInt16.self)
        rest /= 100
      }
      if end == 1 { buffer.storeBytes(of: 0x30 | UInt8(truncatingIfNeeded: rest), as: UInt8.self) }
      return count
    }
  }

  /// The shortest digits, with zeros in place of a negative exponent.
  private func appendLong(_ number: Double) {
    if number < 0 { append(ascii: "-") }
    abs(number).description.withBytes { text in
      guard let mark = text.lastIndex(of: UInt8(ascii: "e")) else { return append(bytes: text) }
      let exponent = text[(mark + 2)...].reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
      append(literal: "0.")
      append(digits: 0, count: exponent - 1)
      append(ascii: Unicode.Scalar(text[0]))
      append(bytes: UnsafeRawBufferPointer(rebasing: text[min(2, mark)..<mark]))
    }
  }
}

/// A moment in the Gregorian calendar. The C library's conversion takes a lock that all threads share.
private struct CivilTime {
  private static let daysPerCycle = 146_097
  /// From 1 March of the year 0, so that a leap day comes last in its year.
  private static let daysBefore1970 = 719_468

  let year: Int
  let month: Int
  let day: Int
  /// The second of the day.
  let second: Int

  init(_ time: Timestamp) {
    func floored(_ number: Int, by divisor: Int) -> Int { number / divisor - (number % divisor < 0 ? 1 : 0) }
    let seconds = floored(time.milliseconds, by: 1000)
    let days = floored(seconds, by: 86_400)
    second = seconds - days * 86_400
    let cycle = floored(days + Self.daysBefore1970, by: Self.daysPerCycle)
    let dayOfCycle = days + Self.daysBefore1970 - cycle * Self.daysPerCycle
    let yearOfCycle = (dayOfCycle - dayOfCycle / 1460 + dayOfCycle / 36_524 - dayOfCycle / 146_096) / 365
    let dayOfYear = dayOfCycle - 365 * yearOfCycle - yearOfCycle / 4 + yearOfCycle / 100
    let monthsSinceMarch = (5 * dayOfYear + 2) / 153
    day = dayOfYear - (153 * monthsSinceMarch + 2) / 5 + 1
    month = (monthsSinceMarch + 2) % 12 + 1
    year = 400 * cycle + yearOfCycle + (month <= 2 ? 1 : 0)
  }
}
