import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DAY } from '../../shared/clock.ts';
import { answerTo, aroundEngine } from '../sending/setup.ts';
import { PROFILES, releasedProfile } from '../storage/disk.ts';
import { PASSWORD } from '../support/dovecot.ts';
import { mcpClient, startTestEngine } from '../support/engine.ts';
import { openWithKey } from '../support/profile.ts';
import { contentsOf, idsFound, inTodaysTerms, takePasswords } from './contents.ts';
import { recordProfile } from './record.ts';

const { RECORD_PROFILE } = process.env;

if (RECORD_PROFILE) test('records a profile', () => recordProfile(join(PROFILES, RECORD_PROFILE)));

test.each(readdirSync(PROFILES))('a profile from version %s opens whole', async (version) => {
  const { recorded, ...profile } = await releasedProfile(version);
  expect(await takePasswords(profile.profileDir, profile.keychain)).toEqual([PASSWORD]);
  const engine = await startTestEngine(profile);
  onTestFinished(engine.stop);
  const { calls, clock } = engine;
  const { reaches } = aroundEngine(engine);
  const agent = await mcpClient(engine.url, recorded.token);
  onTestFinished(() => agent.client.close());
  expect((await calls.getStatus()).sealProblem).toBeUndefined();
  expect(await contentsOf(calls)).toMatchObject(inTodaysTerms(recorded.contents));
  expect(await idsFound(agent)).toEqual(recorded.found);
  const { token } = await calls.rotateConnection({ connectionId: recorded.contents.connections[1].id });
  const reader = await mcpClient(engine.url, token);
  onTestFinished(() => reader.client.close());
  const [{ account, folders }] = recorded.contents.accounts;
  const { fenced } = await reader.call('list_mailboxes', { accountId: account.id });
  const shown = folders.map(({ path }) => path).filter((path) => path !== 'Archive');
  expect(fenced.match(/(?<="path":")[^"]+/g).sort()).toEqual(shown.sort());

  const { items, activity } = recorded.contents;
  const idOf = (subject) => items.find((item) => item.subject === subject).id;
  const lines = (await calls.listActivity({ folded: true })).entries;
  expect(lines.filter(({ ids }) => ids.includes(idOf('Declined')))).toMatchObject([{ outcome: 'declined' }]);
  await calls.reviewSend({ outboxId: idOf('Declined') });
  const request = await engine.asked();
  expect(request.message.body).toContain('Hello');
  await calls.decline(answerTo(request));

  await calls.undoActivity({ entryId: activity.find(({ tool }) => tool === 'update_draft').id });
  expect((await agent.call('search_messages', { q: 'subject:Draft' })).fenced).toContain('Hello');
  clock.jump(DAY);
  await reaches(idOf('Scheduled'), 'sent');
});

test.each(['state.db', 'mail.db'])('a profile whose %s is from a newer version is refused untouched', async (file) => {
  const { profileDir, keychain, stop } = await startTestEngine();
  await stop();
  const db = await openWithKey({ profileDir, keychain }, file);
  db.pragma('user_version = 999');
  db.close();
  const everything = async () => [
    await keychain.read(),
    readdirSync(profileDir).map((name) => [name, readFileSync(join(profileDir, name), 'base64')]),
  ];
  const before = await everything();
  await expect(startTestEngine({ profileDir, keychain })).rejects.toThrow('newer version');
  expect(await everything()).toEqual(before);
});
