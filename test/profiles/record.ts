import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { SAM } from '../../main/providers/practice/people.ts';
import { DAY } from '../../shared/clock.ts';
import { DEFAULT_POLICY } from '../../shared/policy.ts';
import { answerTo, aroundEngine } from '../sending/setup.ts';
import { startDovecot } from '../support/dovecot.ts';
import { startTestEngine } from '../support/engine.ts';
import { startSmtp } from '../support/smtp.ts';
import { contentsOf, idsFound } from './contents.ts';

/** Uses this version a little, and saves its profile in `folder` with all that is needed to open and check it. */
export async function recordProfile(folder) {
  const [dovecot, smtp] = await Promise.all([startDovecot(), startSmtp()]);
  onTestFinished(() => Promise.all([dovecot.stop(), smtp.stop()]));
  const engine = await startTestEngine();
  const { calls, clock, keychain } = engine;
  const { ask, queue, reaches } = aroundEngine(engine);
  const { accountId } = await calls.addPracticeAccount();
  await calls.updateAccount({
    accountId,
    preferences: { undoSeconds: 0, signature: 'Sent from the practice mailbox' },
  });
  await engine.addAccount({ dovecot, smtp });
  await calls.updateRules({ policy: { ...DEFAULT_POLICY, blockedRecipients: ['spam.invalid'], maxRecipients: 5 } });
  const agent = await engine.connect({ accountAddresses: [SAM.address], policy: { dailySendLimit: 7 } });
  await engine.connect({ name: 'Reader', scopes: ['read'], hide: [{ accountId, path: 'Archive' }] });

  const letter = (subject, more) => ({ accountId, to: ['desk@example.invalid'], subject, body: 'Hello', ...more });
  await reaches(await queue(agent, letter('Sent', { idempotencyKey: 'sent' })), 'sent');
  await calls.decline(answerTo((await ask(agent, letter('Declined'))).request));
  await queue(agent, letter('Scheduled', { sendAt: new Date(clock.now() + DAY).toISOString() }));
  const messageId = (await agent.call('create_draft', letter('Draft'))).data.draftId;
  expect((await agent.call('update_draft', { messageId, body: 'Second thoughts' })).isError).toBeFalsy();
  await engine.synced();

  const found = await idsFound(agent);
  const contents = await contentsOf(calls);
  await engine.stop();
  cpSync(engine.profileDir, folder, { recursive: true, errorOnExist: true, force: false });
  const recorded = { at: clock.now(), keychain: await keychain.read(), token: agent.token, found, contents };
  writeFileSync(join(folder, 'recorded.json'), `${JSON.stringify(recorded, null, 2)}\n`);
}
