// Names as people type them, and as links carry them.

// The letters that Unicode doesn't split into a base and an accent.
const PLAIN = {ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th"};

// Lower-case words without accents or punctuation. Unicode counts ʼ and its kin as letters.
function wordsOf(text) {
  return text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")
    .replace(/./gu, letter => PLAIN[letter] ?? letter)
    .replace(/[ʹ-ˈ]/g, "'").match(/[\p{L}\p{N}]+/gu) ?? [];
}

// A link's text as it stands, decoded, and decoded again, as mail programs may encode it twice.
function readingsOf(link) {
  const decode = text => text.replace(/(%[0-9a-f]{2})+/gi, bytes => {
    try { return decodeURIComponent(bytes); } catch { return unescape(bytes); }  // or Latin-1
  });
  return [decode(link), link, decode(decode(link))];
}

class Directory {
  constructor(names, ids = []) {
    this.names = names;
    this.ids = ids;
    this.keys = names.map((name, i) => `${wordsOf(name).join("")} ${wordsOf(ids[i] ?? "").join("")}`);
  }

  // The players whose name or id holds every word of the text.
  search(text) {
    const words = wordsOf(text);
    return this.where(i => words.every(word => this.keys[i].includes(word)));
  }

  // The players that a link names, by the strictest spelling that finds any. A part is no name.
  named(link) {
    const spellings = [
      text => text,
      text => text.normalize("NFKC").toLowerCase().replace(/[\s+]/g, ""),
      text => wordsOf(text).join(""),
      text => wordsOf(text).sort().join(" "),
    ];
    for (const spell of spellings)
      for (const wanted of new Set(readingsOf(link).map(spell).filter(Boolean))) {
        const found = this.where(i => spell(this.names[i]) === wanted || this.ids[i] === wanted);
        if (found.length) return found;
      }
    return [];
  }

  where(test) {
    return [...this.names.keys()].filter(test);
  }
}
