import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../shared/clock.ts';
import { aroundEngine } from '../sending/setup.ts';
import { releasedProfile } from '../storage/disk.ts';
import { mcpClient, startTestEngine } from '../support/engine.ts';
import { takePasswords } from './contents.ts';

test('the Outbox of version 0.1.0 has one true row for each message, and what was approved still goes', async () => {
  const { recorded, ...profile } = await releasedProfile('../outbox-0.1.0');
  const { ids } = recorded;
  await takePasswords(profile.profileDir, profile.keychain);
  // The migration has noted how to find the draft again.
  rmSync(join(profile.profileDir, 'mail.db'));
  const engine = await startTestEngine(profile);
  onTestFinished(engine.stop);
  const agent = await mcpClient(engine.url, recorded.token);
  onTestFinished(() => agent.client.close());
  const status = (outboxId) => agent.call('get_send_status', { outboxId });

  expect((await engine.calls.listOutbox()).items).toMatchObject([
    { id: ids.event, state: 'queued' },
    { id: ids.draft, state: 'queued' },
    { subject: 'Edited', state: 'declined' },
    { subject: 'Partial', state: 'sent', delivered: ['ada@example.org'], undelivered: ['bob@example.org'] },
  ]);
  expect((await status(ids.partial)).own).toContain('1 of 2 recipients have it');
  expect((await status(ids.edited)).data.edited).toBe(true);

  engine.clock.jump(21 * MINUTE);
  for (const id of [ids.draft, ids.event]) await aroundEngine(engine).reaches(id, 'sent');
  expect((await status(ids.event)).own).toContain('The calendar has been changed.');
  await expect.poll(async () => (await engine.calls.listOutbox()).drafts).toEqual([]);
});
