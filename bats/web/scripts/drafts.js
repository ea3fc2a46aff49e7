// Which score the present one is compared with. A text that is no revision of the last one starts afresh.

import { difference } from "./sheet.js";

const KEYSTROKE = 20; // characters; a larger edit is a paste or a cut
const SHARED_PAIRS = 1 / 3; // of neighbouring words; two different software licences share up to a quarter

// `text` is its last wording, and `first` its first score. It is `drafting` while the writer only types on at the end.
const newPiece = (drafting) => ({ text: "", first: null, drafting });

export class Drafts {
  constructor({ current = newPiece(true), earlier = null, emptied = true } = {}) {
    this.current = current;
    this.earlier = earlier; // the piece before this one, which an undo can bring back
    this.emptied = emptied;
  }

  edited(text) {
    const wasEmptied = this.emptied;
    this.emptied = !text.trim();
    if (this.emptied) return;
    const before = wasEmptied ? "" : this.current.text;
    const { start, removed, added } = difference(before, text);
    if (removed < before.length && Math.max(removed, added) <= KEYSTROKE) {
      this.current.drafting &&= !text.slice(start + added).trim();
    } else if (areRelated(this.current.text, text)) {
      this.current.drafting = false;
    } else if (this.earlier && areRelated(this.earlier.text, text)) {
      [this.current, this.earlier] = [this.earlier, this.current];
    } else {
      if (this.current.first) this.earlier = this.current;
      this.current = newPiece(text.length <= KEYSTROKE);
    }
    this.current.text = text;
  }

  // Scores under another model or markup cannot be compared.
  scored(answer) {
    const fits = (piece) => piece?.first?.signature === answer.signature && piece.first.markup === answer.markup;
    if (this.current.drafting || !fits(this.current)) this.current.first = figuresOf(answer);
    if (!fits(this.earlier)) this.earlier = null;
  }

  countFrom(answer) {
    Object.assign(this.current, { first: figuresOf(answer), drafting: false });
    this.earlier = null;
  }

  // The writer says that this text is a rewrite of the one before.
  joinEarlier() {
    Object.assign(this.current, { first: this.earlier.first, drafting: false });
    this.earlier = null;
  }
}

function figuresOf({ text, markup, signature, complexity, grade, fkgl, words }) {
  return { text, markup, signature, complexity, grade, fkgl, words };
}

function areRelated(one, other) {
  const [ours, theirs] = [one, other].map(wordPairs);
  const shared = ours.intersection(theirs).size;
  return one === other || (2 * shared) / (ours.size + theirs.size) >= SHARED_PAIRS;
}

function wordPairs(text) {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
}
