import PlacesCommon
import PlacesDB
import PlacesLibXML
import PlacesParsing

/// An element, without its prefix.
struct XMLElementInfo {
  let name: String
  let attributes: [String: String]
  let line: Int
}

/// Takes a document's elements as they open and close. `path` has those around them, the root first.
protocol XMLReceiver {
  mutating func open(_ element: XMLElementInfo, path: [XMLElementInfo]) throws
  /// `text` is what stands after the element's last child.
  mutating func close(_ element: XMLElementInfo, text: String, path: [XMLElementInfo]) throws
}

/// One run of libxml2's event parser. Foundation's wrapper of it drops the cause of a syntax error on Linux.
final class XMLParsing {
  /// libxml2 compares each attribute of an element with every other, and cannot be interrupted meanwhile.
  private static let maximumAttributeCount = 1000

  private var unread: Slice<UnsafeRawBufferPointer>
  private let firstLine: Int
  private let makeReceiver: (_ rootName: String) throws -> any XMLReceiver
  private var receiver: (any XMLReceiver)?
  private var context: xmlParserCtxtPtr?
  private var path: [XMLElementInfo] = []
  private var text: [UInt8] = []
  private var fault: (any Error)?

  /// libxml2 has to be initialised once, before any two threads parse.
  private static let start: Void = xmlInitParser()

  init(_ bytes: UnsafeRawBufferPointer, firstLine: Int, makeReceiver: @escaping (String) throws -> any XMLReceiver) {
    unread = bytes[...]
    self.firstLine = firstLine
    self.makeReceiver = makeReceiver
  }

  func run() throws {
    Self.start
    var handler = Self.handler
    let pointer = Unmanaged.passUnretained(self).toOpaque()
    let read: xmlInputReadCallback = { XMLParsing.at($0)?.fill($1, count: Int($2)) ?? 0 }
    context = xmlCreateIOParserCtxt(&handler, pointer, read, nil, pointer, XML_CHAR_ENCODING_NONE)
    defer { xmlFreeParserCtxt(context) }
    // Entities are refused and sizes limited here, so only the five built-in ones are ever replaced.
    xmlCtxtUseOptions(context, Int32(XML_PARSE_NONET.rawValue | XML_PARSE_NOENT.rawValue | XML_PARSE_HUGE.rawValue))
    // Faults of an encoding are told to the thread's handler, which would print them.
    xmlSetStructuredErrorFunc(pointer, handler.serror)
    defer { xmlSetStructuredErrorFunc(nil, nil) }
    let status = xmlParseDocument(context)
    xmlFreeDoc(context?.pointee.myDoc)
    if let fault { throw fault }
    guard status == 0 else { throw PlacesError(.invalidInput, "the XML is not valid").at(line: line) }
  }

  private static var handler: xmlSAXHandler {
    var handler = xmlSAXHandler()
    handler.initialized = XML_SAX2_MAGIC
    handler.startElementNs = { parsing, name, _, _, _, _, count, _, attributes in
      XMLParsing.at(parsing)?.attempt { try $0.open(name, attributes: .init(start: attributes, count: 5 * Int(count))) }
    }
    handler.endElementNs = { parsing, _, _, _ in XMLParsing.at(parsing)?.attempt { try $0.close() } }
    handler.characters = { parsing, start, count in
      XMLParsing.at(parsing)?.attempt { try $0.add(UnsafeBufferPointer(start: start, count: Int(count))) }
    }
    handler.ignorableWhitespace = handler.characters
    // None of the formats has entities of its own, and they are how XML bombs are made.
    handler.entityDecl = { parsing, _, _, _, _, _ in
      XMLParsing.at(parsing)?.attempt { _ in
        throw PlacesError(.invalidInput, "it declares XML entities, which are not read")
      }
    }
    handler.serror = { parsing, error in
      if let error { XMLParsing.at(parsing)?.note(error.pointee) }
    }
    return handler
  }

  private static func at(_ pointer: UnsafeMutableRawPointer?) -> XMLParsing? {
    pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }

  private var line: Int { Int(xmlSAX2GetLineNumber(context)) + firstLine - 1 }

  private func fill(_ buffer: UnsafeMutablePointer<CChar>?, count: Int) -> Int32 {
    attempt { try $0.checkBeforeReadingOn() }
    let piece = UnsafeRawBufferPointer(rebasing: unread.prefix(fault == nil ? count : 0))
    UnsafeMutableRawBufferPointer(start: buffer, count: piece.count).copyMemory(from: piece)
    unread = unread.dropFirst(piece.count)
    return Int32(piece.count)
  }

  private func checkBeforeReadingOn() throws {
    try checkCancellation()
    // The parser keeps five pointers for each attribute, in an array that doubles when it is full.
    guard Int(context?.pointee.maxatts ?? 0) > 5 * 2 * (Self.maximumAttributeCount + 1) else { return }
    throw PlacesError(.limitExceeded, "an element has over \(Self.maximumAttributeCount.counting("attribute"))")
      .at(line: line)
  }

  /// A callback cannot throw, so the first error is kept, and the input ends there.
  private func attempt(_ step: (XMLParsing) throws -> Void) {
    guard fault == nil else { return }
    do { try step(self) } catch { fault = error }
  }

  /// Apps often use a prefix that they never declare, which does no harm.
  private func note(_ error: xmlError) {
    guard error.level != XML_ERR_WARNING, error.domain != XML_FROM_NAMESPACE.rawValue else { return }
    let cause = error.message.map { String(cString: $0).words.joined(separator: " ") } ?? "no cause"
    fault = fault ?? PlacesError(.invalidInput, "the XML is not valid: \(cause.prefix(200))").at(line: line)
  }

  /// Each attribute has five pointers: its name, prefix and namespace, and its value's start and end.
  private func open(_ name: UnsafePointer<xmlChar>?, attributes: UnsafeBufferPointer<UnsafePointer<xmlChar>?>) throws {
    func local(_ name: UnsafePointer<xmlChar>?) -> String { name.map { String(cString: $0) } ?? "" }
    var values: [String: String] = [:]
    for index in stride(from: 0, to: attributes.count, by: 5) {
      guard let start = attributes[index + 3], let end = attributes[index + 4] else { continue }
      values[local(attributes[index])] = String(
        decoding: UnsafeBufferPointer(start: start, count: end - start), as: UTF8.self)
    }
    let element = XMLElementInfo(name: local(name), attributes: values, line: line)
    guard path.count < Nesting.maximumDepth else { throw PlacesError.tooDeep.at(line: line) }
    if receiver == nil { receiver = try makeReceiver(element.name) }
    try receiver?.open(element, path: path)
    path.append(element)
    text.removeAll(keepingCapacity: true)
  }

  private func close() throws {
    guard let element = path.popLast() else { return }
    try receiver?.close(element, text: String(decoding: text, as: UTF8.self), path: path)
    text.removeAll(keepingCapacity: true)
  }

  private func add(_ characters: UnsafeBufferPointer<xmlChar>) throws {
    text += characters
    guard text.count <= Feed.maximumByteCount else { throw PlacesError.entryTooLarge }
  }
}
