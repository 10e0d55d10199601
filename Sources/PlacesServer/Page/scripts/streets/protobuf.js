// Reads Protocol Buffers, as far as vector tiles use them. It throws where the bytes end too soon.

const VARINT = 0;
const EIGHT_BYTES = 1;
const WITH_LENGTH = 2;
const FOUR_BYTES = 5;
const LONGEST_VARINT = 10;

const decoder = new TextDecoder();

export class Message {
  /**
   * @param {Uint8Array} bytes
   * @param {number} start
   * @param {number} end
   */
  constructor(bytes, start = 0, end = bytes.length) {
    this.bytes = bytes;
    this.offset = start;
    this.end = end;
    this.wireType = VARINT;
  }

  /** @returns {boolean} */
  hasMore() {
    return this.offset < this.end;
  }

  /** @returns {number} The next field's number. Its value has to be read or skipped. */
  field() {
    const key = this.varint();
    this.wireType = key % 8;
    return Math.floor(key / 8);
  }

  /** @returns {number} Exact up to 2^53. */
  varint() {
    let value = 0;
    for (let count = 0, weight = 1; count < LONGEST_VARINT && this.offset < this.end; count += 1, weight *= 128) {
      const byte = this.bytes[this.offset++];
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw new Error("A number has no end");
  }

  /** @returns {number} A varint that has its sign in the lowest bit. */
  signedVarint() {
    const value = this.varint();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  /** @returns {Message} A nested message, or a packed list of numbers. */
  message() {
    const length = this.varint();
    const start = this.advance(length);
    return new Message(this.bytes, start, start + length);
  }

  /** @returns {string} */
  text() {
    const { offset, end } = this.message();
    return decoder.decode(this.bytes.subarray(offset, end));
  }

  /** @returns {number} */
  float() {
    const view = new DataView(this.bytes.buffer, this.bytes.byteOffset);
    if (this.wireType === FOUR_BYTES) return view.getFloat32(this.advance(4), true);
    return view.getFloat64(this.advance(8), true);
  }

  skip() {
    if (this.wireType === VARINT) this.varint();
    else if (this.wireType === WITH_LENGTH) this.advance(this.varint());
    else if (this.wireType === FOUR_BYTES) this.advance(4);
    else if (this.wireType === EIGHT_BYTES) this.advance(8);
    else throw new Error("A field is of no known type");
  }

  /**
   * @param {number} count
   * @returns {number} Where the bytes that were passed start.
   */
  advance(count) {
    if (count > this.end - this.offset) throw new Error("A field is longer than its message");
    this.offset += count;
    return this.offset - count;
  }
}
