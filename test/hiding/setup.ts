import { chownSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { standingOf } from '../../shared/folder-limit.ts';
import { restart, useSending } from '../sending/setup.ts';
import { rawMessage } from '../support/dovecot.ts';
import { scratchDir } from '../support/profile.ts';

/** Dovecot gives each folder its own UIDVALIDITY, unless it finds one on disk. */
function makeFolderNumbered(maildir, path, uidValidity) {
  const dir = join(maildir, `.${path}`);
  const dirs = ['', 'cur', 'new', 'tmp'].map((name) => join(dir, name));
  const { mode, uid, gid } = statSync(maildir);
  for (const each of dirs) mkdirSync(each, { mode });
  writeFileSync(join(dir, 'dovecot-uidlist'), `3 V${uidValidity} N1\n`);
  for (const each of [...dirs, join(dir, 'dovecot-uidlist')]) chownSync(each, uid, gid);
}

/**
 * One Dovecot for the suite. The function that it returns fills a new mailbox with `folders`, which gives each path the
 * subject of its one message, and connects an agent from which `hidden` are hidden. The inbox holds "Hello".
 */
export function useHiding({ numbersAlike = false, ...dovecotOptions } = {}) {
  const setUp = useSending(dovecotOptions);
  return async (folders, hidden, options = {}) => {
    const world = await setUp({ profileDir: scratchDir(), inbox: [{ subject: 'Hello' }], ...options });
    onTestFinished(() => world.stop());
    const { phone, email, dovecot, smtp } = world;
    let written = 0;
    Object.assign(world, {
      async create(path, subject) {
        if (numbersAlike) makeFolderNumbered(dovecot.maildir(email), path, 7);
        else await phone.mailboxCreate(path);
        // Real mail differs in its time of arrival too.
        if (subject) await phone.append(path, rawMessage({ subject, body: 'Word '.repeat(10 * ++written) }));
      },
      async swap(one, other) {
        await phone.mailboxRename(one, 'Between');
        await phone.mailboxRename(other, one);
        await phone.mailboxRename('Between', other);
      },
      async sync() {
        await world.calls.syncAccount({ accountId: world.accountId });
        await world.synced();
      },
      async addAgain() {
        await world.calls.removeAccount({ accountId: world.accountId });
        world.accountId = (await world.addAccount({ dovecot, smtp, email })).accountId;
      },
      async rebuild(whileStopped = async () => {}) {
        const next = await restart(world, async () => {
          await whileStopped();
          for (const end of ['', '-wal', '-shm']) rmSync(join(world.profileDir, `mail.db${end}`), { force: true });
        });
        await Object.assign(world, next).synced();
      },
      decide: (path, hide) => world.setHidden(world.agent, { accountId: world.accountId, path, hidden: hide }),
      async sees() {
        const { text } = await world.agent.call('search_messages', { q: 'in:anywhere', limit: 50 });
        return (text.match(/(?<="subject":")[^"]+/g) ?? []).sort();
      },
      idOf: async (q) => (await world.agent.call('search_messages', { q })).text.match(/msg_\w+/)[0],
      async waiting() {
        const [overview] = await world.calls.listAccounts();
        const [{ folderLimits }] = await world.calls.listConnections();
        return overview.folders.filter((one) => standingOf(one, folderLimits[0]) === 'waiting').map(({ path }) => path);
      },
    });
    for (const [path, subject] of Object.entries(folders)) await world.create(path, subject);
    await world.sync();
    expect(await world.sees()).toEqual(['Hello', ...Object.values(folders).filter(Boolean)].sort());
    for (const path of hidden) await world.decide(path, true);
    return world;
  };
}
