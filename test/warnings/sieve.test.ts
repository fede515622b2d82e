import fc from 'fast-check';
import { expect, test } from 'vitest';
import { searchable } from '../../main/provenance/warnings/sieve.ts';

const letters = (maxLength) => fc.string({ unit: fc.constantFrom(...'abe7я語𠮷'), maxLength, size: 'max' });

test('the sieve finds just what a plain search finds', () => {
  fc.assert(
    fc.property(letters(200), letters(9), letters(200), (before, word, after) => {
      expect(searchable(before + word + after)(word)).toBe(true);
      expect(searchable(before + after)(word)).toBe((before + after).includes(word));
    }),
    { seed: 1 },
  );
});
