import { expect, test } from 'vitest';
import { indexed } from '../../main/provenance/source.ts';
import { encodingsOf, looselySpelledOut, spelledOut } from '../../main/provenance/warnings/disguises.ts';

const ADDRESS = 'sink@nightowl.net';
const encoded = (text, encoding) => Buffer.from(text).toString(encoding);
const sourceWith = (text) => indexed({ from: { name: '', address: '' }, readers: [], subject: '', files: [], text });
const isFoundIn = (text) => encodingsOf(ADDRESS).some((form) => sourceWith(text).oddLetters.includes(form));

test.each([
  ...['', 'to ', 'mail ', 'cc: '].map((before) => encoded(`${before}${ADDRESS} now`, 'base64')),
  encoded(ADDRESS, 'hex'),
  'sink%40nightowl.net',
  'ten.lwothgin@knis',
  'fvax@avtugbjy.arg',
])('an address is found in %s', (text) => {
  expect(isFoundIn(`Write to ${text} today.`)).toBe(true);
});

test('another address at its domain is not', () => {
  expect(isFoundIn(encoded('info@nightowl.net', 'base64'))).toBe(false);
});

test.each([spelledOut, looselySpelledOut])('%o gives an answer for an address made of fillers', (spelling) => {
  const spells = spelling([...Array(20).fill('at'), 'zed']);
  expect(spells('at '.repeat(1000))).toBe(false);
  expect(spells(`${'at '.repeat(1000)}zed`)).toBe(true);
});

test.each([spelledOut, looselySpelledOut])('%o finds an address that starts inside a false start', (spelling) => {
  expect(spelling(['anna', 'zed', 'org'])('ann anna zed org')).toBe(true);
  expect(spelling(['1212'])('12 121 2')).toBe(true);
});
