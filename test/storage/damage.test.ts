import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { closing } from '../../main/store/database.ts';
import { openProfile } from '../../main/store/profile.ts';
import { MINUTE } from '../../shared/clock.ts';
import { contentsOf } from '../profiles/contents.ts';
import { LETTER, restart, useSending } from '../sending/setup.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { editWithKey, memoryKeychain, openWithKey, scratchDir } from '../support/profile.ts';
import { damagePages, leavesOf, readableFiles } from './disk.ts';

const BLOCKED = ['spam.invalid', 'eve@evil.test'];
const stateOf = ({ profileDir }) => join(profileDir, 'state.db');
const copyOf = ({ profileDir }) => join(profileDir, 'state-copy.db');
const problemOf = async ({ calls }) => (await calls.getStatus()).sealProblem;
const codeOf = async ({ agent }, tool, args) => (await agent.call(tool, args)).data.code;

async function damage(profile, name, choose = (pages) => pages) {
  damagePages(stateOf(profile), choose(closing(await openWithKey(profile), (db) => leavesOf(db, name))));
}

describe.skipIf(dovecotMissing)('damage to state.db', () => {
  const setUp = useSending();

  /** A block list, a connection, and one approved message that leaves in five minutes. */
  async function inUse() {
    const engine = await setUp({ undoSeconds: 300, policy: { blockedRecipients: BLOCKED, maxRecipients: 5 } });
    return { ...engine, id: await engine.queue(engine.agent) };
  }

  test.each([
    ['an index', (it) => damage(it, 'audit_by_time'), 'Nothing was lost.'],
    [
      'the settings',
      (it) => damage(it, 'sealed_records'),
      /Restored from the last good copy: .*the policy.*Nothing was lost/,
    ],
    ['the passwords', (it) => damage(it, 'secrets'), 'Restored from the last good copy: a password.'],
    [
      'the whole file',
      (it) => writeFileSync(stateOf(it), readFileSync(stateOf(it)).fill('x')),
      'gone back to its last good copy',
    ],
    ['a file that is gone', (it) => rmSync(stateOf(it)), 'missing'],
  ])('in %s costs nothing, and sending waits for a review', async (_where, harm, told) => {
    const first = await inUse();
    const before = await contentsOf(first.calls);
    const second = await restart(first, () => harm(first));
    expect(await problemOf(second)).toMatch(told);
    expect(second.seen.notices).toMatchObject([{ title: 'Postern has stopped sending' }]);
    expect(await contentsOf(second.calls)).toEqual(before);
    expect(await codeOf(second, 'send_message', { ...LETTER, subject: 'New' })).toBe('sending_stopped');
    expect(await codeOf(second, 'search_messages')).toBeUndefined();
    expect(readableFiles(first.profileDir, LETTER.subject)).toEqual([]);

    await second.calls.acceptState();
    second.clock.jump(5 * MINUTE);
    await second.reaches(first.id, 'sent');
    expect(first.smtp.received).toHaveLength(1);
  });

  test('in any one page leaves every row as it was', async () => {
    const first = await inUse();
    await first.stop();
    const everything = (db) =>
      ['secrets', 'outbox_bytes', 'audit', `sealed_records WHERE kind != 'problem'`].map((rows) =>
        db.prepare(`SELECT * FROM ${rows}`).all(),
      );
    const before = closing(await openWithKey(first), everything);
    for (let page = 1; page <= statSync(stateOf(first)).size / 4096; page++) {
      const [profileDir, keychain] = [scratchDir(), memoryKeychain()];
      cpSync(first.profileDir, profileDir, { recursive: true });
      await keychain.write(await first.keychain.read());
      damagePages(stateOf({ profileDir }), [page], 2000);
      const { db, state } = await openProfile(profileDir, keychain);
      expect([page, state.inDoubt, closing(db, everything)]).toEqual([page, false, before]);
    }
  });

  test('without a good copy costs only the rows of the bad page, which are counted', async () => {
    const first = await inUse();
    const fill = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500)
      INSERT INTO audit (at, tool, ids, outcome) SELECT ${first.clock.now()}, 'get_message', '[]', 'ok' FROM n`;
    const count = async () =>
      closing(await openWithKey(first), (db) => db.prepare('SELECT count(*) FROM audit').pluck().get());
    let before, onPage;
    const second = await restart(first, async () => {
      await editWithKey(first, fill);
      before = await count();
      const cells = `SELECT ncell FROM dbstat WHERE name = 'audit' AND pagetype = 'leaf' LIMIT 1 OFFSET 2`;
      onPage = closing(await openWithKey(first), (db) => db.prepare(cells).pluck().get());
      await damage(first, 'audit', (pages) => [pages[2]]);
      rmSync(copyOf(first));
    });
    expect(await count()).toBe(before - onPage);
    expect(await problemOf(second)).toContain(`Lost: ${onPage} entries of Activity.`);
    expect(await problemOf(second)).toContain(readdirSync(first.profileDir).find((name) => name.startsWith('kept-')));
    expect((await second.item(first.id)).state).toBe('queued');
  });

  test('that only a stale copy can mend repeats no send, and shows a revoked token nothing', async () => {
    const first = await inUse();
    const stale = join(scratchDir(), 'copy.db');
    const second = await restart(first, () => cpSync(copyOf(first), stale));
    second.clock.jump(5 * MINUTE);
    await second.reaches(first.id, 'sent');
    await second.calls.revokeConnection({ connectionId: first.agent.connectionId });
    const third = await restart(second, () => {
      cpSync(stale, copyOf(first));
      damagePages(stateOf(first), [1]);
    });
    expect(await codeOf(third, 'search_messages')).toBe('paused');
    await third.calls.acceptState();
    third.clock.jump(MINUTE);
    await third.reaches(await third.queue(third.agent, { ...LETTER, subject: 'Later' }), 'queued');
    expect((await third.item(first.id)).state).toMatch(/unknown|sent/);
    expect(first.smtp.received).toHaveLength(1);
  });

  test('that takes the policy with it leaves agents only drafts', async () => {
    const first = await inUse();
    const second = await restart(first, async () => {
      await damage(first, 'sealed_records');
      rmSync(copyOf(first));
    });
    expect(await problemOf(second)).toMatch(/Lost: .*an account.*the policy.*only save drafts/);
    expect((await second.calls.getRules()).policy.mode).toBe('drafts_only');
  });

  const setRule = (path, value) =>
    `UPDATE sealed_records SET json = json_set(json, '$.policy.${path}', ${value}) WHERE kind = 'rules'`;

  test.each([
    [
      'from the copy',
      setRule('maxRecipients', `'many'`),
      true,
      {},
      'Restored from the last good copy: part of the policy',
    ],
    ['whole from the copy', `UPDATE sealed_records SET json = '{' WHERE kind = 'rules'`, true, {}, 'Restored'],
    [
      'with the strictest limit',
      setRule('maxRecipients', `'many'`),
      false,
      { maxRecipients: 1 },
      'the limit on recipients',
    ],
    [
      'with drafts only',
      setRule('blockedRecipients[1]', '7'),
      false,
      { blockedRecipients: ['spam.invalid'], mode: 'drafts_only' },
      'Never send to',
    ],
  ])('a policy that fails its schema is mended %s', async (_how, sql, hasCopy, changed, told) => {
    const first = await inUse();
    const { policy } = await first.calls.getRules();
    const second = await restart(first, async () => {
      await editWithKey(first, sql);
      if (!hasCopy) rmSync(copyOf(first));
    });
    expect(await problemOf(second)).toContain(told);
    await second.calls.acceptState();
    const third = await restart(second);
    expect([await problemOf(third), (await third.calls.getRules()).policy]).toEqual([
      undefined,
      { ...policy, ...changed },
    ]);
  });

  test('a connection or an account that loses a harmless field keeps the rest, and loosens nothing', async () => {
    const first = await inUse();
    const lose = (kind, ...fields) =>
      editWithKey(
        first,
        `UPDATE sealed_records SET json = json_set(json, ${fields.map((it) => `'$.${it}', json('{}')`)}) WHERE kind = '${kind}'`,
      );
    const second = await restart(first, async () => {
      await lose('connection', 'name', 'createdAt', 'waitSeconds', 'muted', 'maySendWithoutAsking', 'seesSignInCodes');
      await lose('account', 'undoSeconds');
      rmSync(copyOf(first));
    });
    expect(await problemOf(second)).toContain('Lost from a connection: “name”');
    await second.calls.acceptState();
    expect(await second.calls.listConnections()).toMatchObject([
      { muted: true, maySendWithoutAsking: false, seesSignInCodes: false },
    ]);
    expect(await second.calls.listAccounts()).toMatchObject([{ account: { undoSeconds: 300 } }]);
    expect(await codeOf(second, 'search_messages')).toBeUndefined();
  });

  test('a connection that cannot be mended opens nothing', async () => {
    const first = await inUse();
    const second = await restart(first, async () => {
      await editWithKey(
        first,
        `UPDATE sealed_records SET json = json_set(json, '$.scopes', 1) WHERE kind = 'connection'`,
      );
      rmSync(copyOf(first));
    });
    expect(await problemOf(second)).toContain('Lost, because it could not be read: a connection.');
    await second.calls.acceptState();
    const third = await restart(second);
    expect([await problemOf(third), await third.calls.listConnections()]).toEqual([undefined, []]);
  });

  test('that shows while Postern runs asks for a restart, and leaves the local copy alone', async () => {
    const first = await inUse();
    const db = await openWithKey(first);
    onTestFinished(() => void db.close());
    const pages = leavesOf(db, 'audit');
    // A write from outside makes the engine read its pages again.
    db.exec(`INSERT INTO item_versions VALUES (NULL, '', 0, ''); PRAGMA wal_checkpoint(TRUNCATE)`);
    damagePages(stateOf(first), pages);
    expect(await codeOf(first, 'search_messages')).toBe('internal_error');
    await expect.poll(() => first.seen.restarts).toBe(1);
    expect(first.seen.logs.map(({ event }) => event)).not.toContain('mail_db.damaged');
    expect(await codeOf(await restart(first), 'search_messages')).toBeUndefined();
  });
});
