import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../shared/clock.ts';
import { LETTER, useSending } from '../sending/setup.ts';
import { dovecotMissing, rawMessage } from '../support/dovecot.ts';
import { mcpClient, startTestEngine } from '../support/engine.ts';
import { scratchDir } from '../support/profile.ts';

describe.skipIf(dovecotMissing)('a damaged mail.db', () => {
  const setUp = useSending();

  test('is rebuilt, and accounts, tokens, hidden folders, rules, drafts, the outbox and the log stay', async () => {
    const profileDir = scratchDir();
    const first = await setUp({
      profileDir,
      undoSeconds: 60,
      inbox: [{ subject: 'Open' }],
      policy: { maxRecipients: 3 },
    });
    const { accountId, keychain, clock, smtp } = first;
    await first.phone.mailboxCreate('Secret');
    await first.phone.append('Secret', rawMessage({ subject: 'Hidden' }));
    await first.calls.syncAccount({ accountId });
    await first.synced();
    const { token } = await first.connect({ name: 'Narrow', hide: [{ accountId, path: 'Secret' }] });
    await first.agent.call('create_draft', { ...LETTER, subject: 'Unsent' });
    const outboxId = await first.queue(first.agent);
    const { entries } = await first.calls.listActivity({});
    const [oldId] = (await first.agent.call('search_messages', { q: 'open' })).text.match(/msg_\w+/);
    await first.stop();

    writeFileSync(join(profileDir, 'mail.db'), Buffer.alloc(100_000, 'junk'));
    const { calls, url, stop, synced } = await startTestEngine({ profileDir, keychain, clock });
    onTestFinished(stop);
    await synced();
    const { client, call } = await mcpClient(url, token);
    onTestFinished(() => client.close());

    const { text } = await call('search_messages', { q: 'in:anywhere' });
    expect(text.match(/(?<="subject":")\w+/g).sort()).toEqual(['Open', 'Unsent']);
    expect((await call('get_message', { messageId: oldId })).text).toMatch(/^not_found/);
    expect((await calls.getRules()).policy.maxRecipients).toBe(3);
    expect((await calls.listActivity({})).entries).toEqual(expect.arrayContaining(entries));
    expect(await calls.listOutbox()).toMatchObject({
      drafts: [{ subject: 'Unsent', writtenBy: 'Agent' }],
      items: [{ id: outboxId, state: 'queued' }],
    });
    clock.jump(2 * MINUTE);
    await expect.poll(async () => (await calls.listOutbox()).items[0].state).toBe('sent');
    expect(smtp.received).toHaveLength(1);
  });
});
