/** In letters and digits: about a sentence. Shorter runs are shared by chance and by good manners. */
const SHORTEST_PASSAGE = 60;
/** Any passage holds a whole block of the other text, wherever it starts. */
const BLOCK = SHORTEST_PASSAGE / 2;
/** Of a block, only every so many letters are hashed. The rest are compared where those agree. */
const STRIDE = 4;

function sampleAt(letters: string, start: number): number {
  let sample = 0;
  for (let at = start; at < start + BLOCK; at += STRIDE) sample = (Math.imul(sample, 131) + letters.charCodeAt(at)) | 0;
  // Small integers are the quickest keys.
  return sample & 0x3fffffff;
}

/** Gives a function that lists the passages which another text shares with this one. Both are given as letters. */
export function passageFinder(ours: string): (theirs: string) => string[] {
  const starts = new Map<number, number>();
  for (let start = ours.length - BLOCK; start >= 0; start--) starts.set(sampleAt(ours, start), start);

  return (theirs) => {
    const passages: string[] = [];
    for (let at = 0; at + BLOCK <= theirs.length; at += BLOCK) {
      const start = starts.get(sampleAt(theirs, at));
      if (start === undefined) continue;
      let [before, after] = [0, 0];
      while (before < Math.min(at, start) && theirs[at - before - 1] === ours[start - before - 1]) before++;
      while (at + after < theirs.length && theirs[at + after] === ours[start + after]) after++;
      if (before + after < SHORTEST_PASSAGE) continue;
      passages.push(theirs.slice(at - before, at + after));
      at += Math.max(0, after - BLOCK);
    }
    return passages;
  };
}
