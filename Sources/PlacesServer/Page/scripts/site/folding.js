// Text without case, accents or punctuation, by the same table as the server's.

const GAP = /[^a-z0-9\u0080-\uffff]+/g;
/** Commas, semicolons and brackets part words as spaces do. */
const SPACE = /[\s,;()]/;

export class Folding {
  /**
   * @param {string} table Runs of characters, in hexadecimal: the first, how many follow, and what each folds to. After
   *   `+` that counts up too.
   */
  constructor(table) {
    this.runs = table.split(/\s+/).map((run) => {
      const [first, count, ...replacement] = run.split(",").map((number) => parseInt(number, 16));
      return { first, last: first + count, replacement, countsUp: run.startsWith("+") };
    });
    /** @type {Map<string, string>} */
    this.known = new Map();
  }

  /**
   * @param {string} text
   * @returns {string} Its letters, with a space between words and a hyphen for any punctuation within one.
   */
  fold(text) {
    return text
      .replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
      .replace(/[\u0080-\u{10ffff}]/gu, (character) => this.foldCharacter(character))
      .replace(GAP, (gap) => (SPACE.test(gap) ? " " : "-"))
      .replace(/^[ -]|[ -]$/g, "");
  }

  /**
   * @param {string} character
   * @returns {string}
   */
  foldCharacter(character) {
    const known = this.known.get(character);
    if (known !== undefined) return known;
    const code = character.codePointAt(0) ?? 0;
    const run = this.runs.find(({ first, last }) => first <= code && code <= last);
    const codes = run?.replacement.map((part) => (run.countsUp ? part + code - run.first : part)) ?? [code];
    this.known.set(character, String.fromCodePoint(...codes));
    return String.fromCodePoint(...codes);
  }
}

/**
 * @param {string} folded
 * @returns {string} Without spaces or punctuation.
 */
export function lettersOf(folded) {
  return folded.replace(/[ -]/g, "");
}
