import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { savedPort } from '../../main/desktop/saved-port.ts';
import { DEFAULT_PORT } from '../../shared/status.ts';
import { scratchDir } from '../support/profile.ts';

test.each([
  [undefined, DEFAULT_PORT],
  ['{}', DEFAULT_PORT],
  ['{"port":50000}', 50_000],
  ['\uFEFF{\r\n  // Mine\r\n  "Port": " 50000",\r\n}\r\n', 50_000],
  ...['', '{"port":50', '{"port":80}', '{"port":null}', '{"prot":50000}', '50000', '\0\0\0'].map((text) => [
    text,
    undefined,
  ]),
])('preferences that hold %j give the port %s', (text, port) => {
  const file = join(scratchDir(), 'preferences.json');
  if (text !== undefined) writeFileSync(file, text);
  expect(savedPort(file)).toBe(port);
});
