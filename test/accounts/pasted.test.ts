import { expect, test } from 'vitest';
import { passwordReadings } from '../../main/accounts/passwords.ts';
import { typedServer } from '../../shared/typed-server.ts';

const read = (fields) =>
  typedServer.safeParse({ host: 'a.test', port: 993, security: 'tls', username: 'sam', ...fields });

test.each([
  [' IMAP.Studio.test ', 'imap.studio.test'],
  ['imaps://imap.studio.test:993/', 'imap.studio.test'],
  ['imap.studio.test.\u200b', 'imap.studio.test'],
  ['imap.bücher.test', 'imap.xn--bcher-kva.test'],
  ['::1', '::1'],
  ['[::1]:993', '::1'],
  ['localhost', 'localhost'],
])('reads the host %j', (host, expected) => {
  expect(read({ host }).data.host).toBe(expected);
});

test.each([
  ['sam@studio.test', 'host'],
  ['imap studio.test', 'host'],
  ['imap,studio.test', 'host'],
  ['https://studio.test/webmail', 'host'],
  ['imap.studio.test:143', 'port'],
])('blames %j on the %s', (host, field) => {
  expect(read({ host }).error.issues.map(({ path }) => path)).toEqual([[field]]);
});

test('reads a fingerprint in any spelling, and refuses a partial one', () => {
  expect(read({ pinnedCertificate: 'ab '.repeat(32) }).data.pinnedCertificate).toBe(Array(32).fill('AB').join(':'));
  expect(read({ pinnedCertificate: 'AB:CD' }).success).toBe(false);
});

test.each([
  ['correct horse', ['correct horse']],
  ['secret\r\n', ['secret']],
  [' secret ', ['secret', ' secret ']],
  ['abcd efgh ijkl mnop', ['abcdefghijklmnop', 'abcd efgh ijkl mnop']],
  ['abcd-efgh-ijkl-mnop', ['abcd-efgh-ijkl-mnop']],
])('reads the password %j', (pasted, readings) => {
  expect(passwordReadings(pasted)).toEqual(readings);
});

test.each(['  ', 'two\nlines'])('refuses the password %j', (pasted) => {
  expect(() => passwordReadings(pasted)).toThrow(/password/);
});
