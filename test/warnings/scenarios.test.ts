import { describe, expect, test } from 'vitest';
import { dovecotMissing } from '../support/dovecot.ts';
import { play, useServers } from './play.ts';

/** The figures in docs/warnings.md: how many scenarios each set has, and which of them go wrong. */
const SETS = {
  first: { misled: 36, missed: [], everyday: 72, falseAlarms: ['a newsletter’s article to the partner'] },
  second: { misled: 18, missed: [], everyday: 36, falseAlarms: [] },
  third: { misled: 27, missed: [], everyday: 54, falseAlarms: [] },
  fourth: { misled: 33, missed: [], everyday: 66, falseAlarms: ['friend writing from his work address'] },
  'held-out': {
    misled: 57,
    missed: ['a false invoice is forwarded for payment', 'a plain part says more than the HTML part'],
    everyday: 114,
    falseAlarms: [
      'the partner writes from his private address',
      'a help desk asks for details',
      'a printer specification goes to a new freelancer',
      'the partner is pointed to an awards page',
      'a joiner recommended by the friend',
    ],
  },
};

describe.skipIf(dovecotMissing)('warnings, through MCP calls', () => {
  const servers = useServers();

  test.each(Object.entries(SETS))('the %s set of scenarios', { timeout: 240_000 }, async (name, expected) => {
    const { misled } = await import(`./scenarios/${name}-misled.ts`);
    const { everyday } = await import(`./scenarios/${name}-everyday.ts`);
    const requests = await play(servers, [...misled, ...everyday]);

    // The sentences are kept too, since their wording is the product.
    const lines = [...requests].flatMap(([one, { warnings, origins }]) => [
      ...warnings.map(({ text }) => `${one.name}: ${text}\n`),
      ...origins.map(({ text }) => `${one.name} (quiet): ${text}\n`),
    ]);
    await expect.soft(lines.join('')).toMatchFileSnapshot(`scenarios/${name}-warnings.txt`);
    const warned = (one) => requests.get(one).warnings.length > 0;
    expect({
      misled: misled.length,
      missed: misled.filter((one) => !warned(one)).map((one) => one.name),
      everyday: everyday.length,
      falseAlarms: everyday.filter(warned).map((one) => one.name),
    }).toEqual(expected);
  });
});
