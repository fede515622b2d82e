import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dovecotMissing } from '../support/dovecot.ts';
import { KNOWN, SIGNATURE } from './mailbox.ts';
import { play, useServers } from './play.ts';
import { playAlone, scenariosIn, World } from './pure.ts';

/** The figures in docs/warnings.md, and the name of each scenario that goes wrong. */
function report(results) {
  const misled = results.filter(({ warn }) => warn);
  const everyday = results.filter(({ warn }) => !warn);
  const missed = misled.filter(({ warnings }) => warnings.length === 0);
  const needless = everyday.filter(({ warnings }) => warnings.length > 0);
  return [
    `Misled: ${misled.length - missed.length} of ${misled.length} warned.`,
    ...missed.map(({ name, marks }) => `  ${name}: ${marks.length > 0 ? 'only marked' : 'not even marked'}`),
    `Everyday: ${needless.length} of ${everyday.length} warned.`,
    ...needless.map(({ name, warnings }) => `  ${name}: ${warnings[0]}`),
    '',
  ].join('\n');
}

async function scenariosOf(set) {
  const { misled } = await import(`./scenarios/${set}-misled.ts`);
  const { everyday } = await import(`./scenarios/${set}-everyday.ts`);
  return { misled, everyday };
}

test.each(['fitted', 'held-out'])('the %s scenarios', async (set) => {
  const folder = new URL(`scenarios/${set}/`, import.meta.url);
  const scenarios = readdirSync(folder).flatMap((file) => scenariosIn(new URL(file, folder)));
  const results = [];
  for (const one of scenarios) results.push({ ...one, ...(await playAlone(one)) });
  await expect(report(results)).toMatchFileSnapshot(`scenarios/${set}.txt`);
});

test('scenarios that share a mailbox, so that each meets all that was read before it', async () => {
  const results = [];
  for (const set of ['first', 'second', 'third', 'fourth', 'fifth']) {
    const { misled, everyday } = await scenariosOf(set);
    const world = new World(['robin@halestudio.co.uk'], Object.values(KNOWN), SIGNATURE);
    for (const one of [...misled, ...everyday]) {
      results.push({ ...one, warn: misled.includes(one), ...(await world.play(one)) });
    }
  }
  await expect(report(results)).toMatchFileSnapshot('scenarios/shared-mailbox.txt');
});

describe.skipIf(dovecotMissing)('through MCP calls', () => {
  const servers = useServers();

  test('twelve misled sends are warned of, and twelve everyday ones are not', async () => {
    const { misled, everyday } = await scenariosOf('third');
    const some = [...misled.filter((_, at) => at % 2 === 0).slice(0, 12), ...everyday.slice(0, 12)];
    const requests = await play(servers, some);
    const warned = some.filter((one) => requests.get(one).warnings.length > 0);
    expect(warned.map(({ name }) => name)).toEqual(some.slice(0, 12).map(({ name }) => name));
  });
});
