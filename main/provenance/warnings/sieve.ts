const RUN = 3;
/** Bits for each letter of the text. With four, a run that is not there passes about one time in five. */
const BITS_PER_LETTER = 4;

function runAt(letters: string, start: number): number {
  let run = 0;
  for (let at = start; at < start + RUN; at++) run = Math.imul(run ^ letters.charCodeAt(at), 0x9e3779b1);
  return run >>> 8;
}

/** Gives a quicker `includes` for a text that is searched often and mostly in vain: a Bloom filter of its runs. */
export function searchable(letters: string): (word: string) => boolean {
  const bytes = new Uint8Array(Math.ceil((letters.length * BITS_PER_LETTER) / 8) + 1);
  for (let start = 0; start + RUN <= letters.length; start++) {
    const run = runAt(letters, start);
    const byte = (run >>> 3) % bytes.length;
    bytes[byte] = (bytes[byte] ?? 0) | (1 << (run & 7));
  }
  return (word) => {
    for (let start = 0; start + RUN <= word.length; start++) {
      const run = runAt(word, start);
      if (((bytes[(run >>> 3) % bytes.length] ?? 0) & (1 << (run & 7))) === 0) return false;
    }
    return letters.includes(word);
  };
}
