import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isAtOrBelow } from '../../shared/folder-path.ts';
import { dovecotMissing, rawMessage } from '../support/dovecot.ts';
import { useHiding } from './setup.ts';

const SHOWN = { Work: 'open1', 'Work.Plans': 'open2', Travel: 'open3', Club: 'open4' };
const HIDDEN = { Medical: 'secret1', 'Private.Tax': 'secret2', 'Work.Pay': 'secret3' };
const NAMES = ['Work', 'Travel', 'Club', 'Medical', 'Private', 'Fresh', 'Travel.Old'];

const step = fc.record({
  action: fc.constantFrom('rename', 'rename', 'swap', 'swap', 'usurp', 'delete', 'subfolder', 'rebuild', 'addAgain'),
  one: fc.noBias(fc.nat(99)),
  other: fc.noBias(fc.nat(99)),
  /** Otherwise Postern finds this change together with the next. */
  sync: fc.boolean(),
});
const STORIES = fc.sample(fc.array(step, { minLength: 10, maxLength: 10 }), {
  seed: 13,
  numRuns: Number(process.env.HIDING_RUNS ?? 2),
});

const isWithin = (path, ancestor) => isAtOrBelow({ path, delimiter: '.' }, ancestor);

/** Changes folders on the server, and keeps track of which are as the user left them. */
function folderModel({ phone, create }) {
  let folders = Object.entries({ ...SHOWN, ...HIDDEN }).map(([path, subject]) => ({ path, subject, moved: false }));
  let made = 0;
  const untouched = () => folders.filter(({ subject, moved }) => !moved && subject.startsWith('open'));
  const within = (ancestor) => folders.filter(({ path }) => isWithin(path, ancestor));
  /** Also parents that hold only folders. */
  const pick = (n) => {
    const paths = [...new Set(folders.flatMap(({ path }) => [path.split('.')[0], path]))];
    return paths[n % paths.length];
  };
  /** Where it can, a hidden folder and a visible one: the pair that matters. */
  const pickPair = ({ one, other }) => {
    const [secret, open] = [folders.filter(({ subject }) => subject.startsWith('secret')), untouched()];
    return [secret[one % secret.length]?.path ?? pick(one), open[other % open.length]?.path ?? pick(other)];
  };
  const areApart = (one, other) => !isWithin(one, other) && !isWithin(other, one);

  async function rename(from, to) {
    if (!areApart(from, to) || within(to).length > 0) return;
    await phone.mailboxRename(from, to);
    for (const one of within(from)) Object.assign(one, { path: to + one.path.slice(from.length), moved: true });
  }

  async function remove(ancestor) {
    if (within(ancestor).length === folders.length) return;
    for (const { path } of within(ancestor).sort((a, b) => b.path.length - a.path.length))
      await phone.mailboxDelete(path);
    folders = folders.filter(({ path }) => !isWithin(path, ancestor));
  }

  return {
    untouched,
    rename: ({ one, other }) => rename(pick(one), NAMES[other % NAMES.length]),
    delete: ({ one }) => remove(pick(one)),
    async swap(choice) {
      const [first, second] = pickPair(choice);
      if (!areApart(first, second)) return;
      await rename(first, 'Between');
      await rename(second, first);
      await rename('Between', second);
    },
    async usurp(choice) {
      const [heir, name] = pickPair(choice);
      if (!areApart(heir, name)) return;
      await remove(name);
      await rename(heir, name);
    },
    async subfolder({ one }) {
      const folder = { path: `${pick(one)}.New${++made}`, subject: `secretnew${made}`, moved: false };
      await create(folder.path, folder.subject);
      folders.push(folder);
    },
  };
}

describe.skipIf(dovecotMissing).each([false, true])('random changes (folders numbered alike: %s)', (numbersAlike) => {
  const open = useHiding({ numbersAlike });

  test.each(STORIES.map((steps) => ({ steps })))('show no hidden mail, and hide no other (%#)', async ({ steps }) => {
    const world = await open({ ...SHOWN, ...HIDDEN }, ['Medical', 'Private', 'Work.Pay']);
    // A UID that no visible folder has, so that a swap which went unnoticed would bring in mail.
    for (const path of Object.keys(HIDDEN))
      await world.phone.append(path, rawMessage({ subject: `secret in ${path}` }));
    const model = folderModel(world);

    async function expectNothingHidden(story) {
      const seen = await world.sees();
      const threads = await world.agent.call('list_threads', { q: 'in:anywhere', limit: 50 });
      expect(`${seen} ${threads.text}`, story).not.toContain('secret');
      return seen;
    }

    for (const [index, change] of steps.entries()) {
      const story = JSON.stringify(steps.slice(0, index + 1));
      const copiesAfresh = !(change.action in model);
      await (copiesAfresh ? world[change.action]() : model[change.action](change));
      // Where numbers tell nothing, a new copy cannot recognise a folder, which then waits for the user.
      if (copiesAfresh && numbersAlike) {
        const paths = model.untouched().map(({ path }) => path);
        expect(await world.waiting(), story).toEqual(expect.arrayContaining(paths));
        for (const path of paths) await world.decide(path, false);
      }
      await expectNothingHidden(story);
      if (!change.sync && index < steps.length - 1) continue;

      await Promise.all([world.sync(), expectNothingHidden(story)]);
      const seen = await expectNothingHidden(story);
      const totals = (await world.agent.call('list_mailboxes')).text.match(/(?<="total":)\d+/g);
      expect(
        totals.reduce((sum, total) => sum + Number(total), 0),
        story,
      ).toBe(seen.length);
      const kept = model.untouched().map(({ subject }) => subject);
      expect(seen, story).toEqual(expect.arrayContaining(['Hello', ...kept]));
    }
  });
});
