import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../shared/clock.ts';
import { LETTER } from '../sending/setup.ts';
import { dovecotMissing } from '../support/dovecot.ts';
import { useHiding } from './setup.ts';

const FOLDERS = { Work: 'Report', Travel: 'Tickets', Medical: 'Diagnosis' };

describe.skipIf(dovecotMissing)('a hidden folder stays hidden', () => {
  const open = useHiding();

  test('when its account is removed and added again, which a connection limited to it finds', async () => {
    const world = await open(FOLDERS, ['Medical']);
    const settings = { accountAddresses: [world.email.toUpperCase()] };
    await world.calls.updateConnection({ connectionId: world.agent.connectionId, settings });
    await world.addAgain();
    expect(await world.sees()).toEqual(['Hello', 'Report', 'Tickets']);
    expect(await world.waiting()).toEqual([]);
  });

  test('when it swaps names with another', async () => {
    const world = await open(FOLDERS, ['Medical']);
    await world.swap('Medical', 'Work');
    await world.sync();
    expect(await world.sees()).toEqual(['Hello', 'Tickets']);
    expect(await world.waiting()).toEqual(['Work']);
  });

  test('when it takes the name of one just deleted', async () => {
    const world = await open(FOLDERS, ['Medical']);
    await world.phone.mailboxDelete('Work');
    await world.phone.mailboxRename('Medical', 'Work');
    await world.sync();
    expect(await world.sees()).toEqual(['Hello', 'Tickets']);
    expect(await world.waiting()).toEqual(['Work']);
  });

  test('when it is renamed while Postern is closed, and the copy is rebuilt', async () => {
    const world = await open(FOLDERS, ['Medical']);
    await world.rebuild(() => world.phone.mailboxRename('Medical', 'Health'));
    expect(await world.sees()).toEqual(['Hello', 'Report', 'Tickets']);
    expect(await world.waiting()).toEqual(['Health']);
  });

  test('when it holds only folders, is renamed, and gets another', async () => {
    const world = await open({ Work: 'Report', 'Private.Tax': 'Return' }, ['Private']);
    await world.phone.mailboxRename('Private', 'Own');
    await world.sync();
    await world.create('Own.Love', 'Letter');
    await world.sync();
    expect(await world.sees()).toEqual(['Hello', 'Report']);
    expect(await world.waiting()).toEqual(['Own.Love', 'Own.Tax']);
  });
});

describe.skipIf(dovecotMissing)('the user’s choices', () => {
  const open = useHiding();

  test('allow only the folders that were on screen', async () => {
    const world = await open(FOLDERS, []);
    const { accountId, agent, calls } = world;
    const [{ folders: onScreen }] = await calls.listAccounts();
    await world.create('Later', 'Unseen');
    await world.sync();
    await calls.setFolderHidden({ connectionId: agent.connectionId, accountId, path: 'Work', hidden: true, onScreen });
    await world.decide('Medical', true);
    expect(await world.sees()).toEqual(['Hello', 'Tickets']);

    await world.decide('Later', false);
    expect(await world.sees()).toEqual(['Hello', 'Tickets', 'Unseen']);
    expect(await world.waiting()).toEqual([]);
  });

  test('end the allow-list only when nothing is hidden or waiting', async () => {
    const world = await open({ Medical: 'Diagnosis' }, ['Medical']);
    await world.phone.mailboxRename('Medical', 'Health');
    await world.sync();
    await world.decide('Medical', false);
    expect(await world.sees()).toEqual(['Hello']);

    await world.decide('Health', false);
    await world.create('Later', 'News');
    await world.sync();
    expect(await world.sees()).toEqual(['Diagnosis', 'Hello', 'News']);
  });

  test('hide a folder under its earlier name too', async () => {
    const world = await open(FOLDERS, ['Medical']);
    await world.phone.mailboxRename('Work', 'Job');
    await world.sync();
    await world.decide('Job', true);
    await world.phone.mailboxRename('Job', 'Work');
    await world.sync();
    expect(await world.sees()).toEqual(['Hello', 'Tickets']);
  });

  test('do not tell what left a hidden folder whose name is shown later', async () => {
    const world = await open(FOLDERS, ['Medical']);
    const { nextCursor: cursor } = (await world.agent.call('list_changes', { cursor: 'now' })).data;
    await world.phone.mailboxDelete('Medical');
    await world.create('Medical');
    await world.sync();
    await world.decide('Travel', true);
    await world.decide('Medical', false);
    const { text } = await world.agent.call('list_changes', { cursor });
    expect(text).toContain(cursor);
    expect(text).not.toContain('msg_');
  });

  test.each([
    ['Health', 'sent'],
    ['Work', 'held'],
  ])('after a rename and a new folder, hiding %s leaves approved mail %s', async (path, state) => {
    const world = await open(FOLDERS, ['Medical'], { undoSeconds: 60 });
    const outboxId = await world.queue(world.agent);
    await world.phone.mailboxRename('Medical', 'Health');
    await world.create('Later');
    await world.sync();
    await world.decide(path, true);
    world.clock.jump(2 * MINUTE);
    await world.reaches(outboxId, state);
  });
});

describe.skipIf(dovecotMissing)('in an account without Drafts and Sent', () => {
  const open = useHiding({ specialFolders: false });

  test('a connection sees those that are made for it, and others wait', async () => {
    const world = await open({ Medical: 'Diagnosis' }, ['Medical']);
    const other = await world.connect({ hide: [{ accountId: world.accountId, path: 'Medical' }] });
    expect((await world.agent.call('create_draft', { ...LETTER, subject: 'Plan' })).own).toContain('waits in Drafts');
    await world.reaches(await world.queue(world.agent), 'sent');
    world.clock.jump(MINUTE);
    await expect.poll(world.sees).toEqual(['Hello', 'Lunch', 'Plan']);
    expect((await other.call('list_mailboxes')).text).not.toMatch(/Drafts|Sent/);
  });

  test('no draft goes into a hidden folder that has just been named Drafts', async () => {
    const world = await open({ Medical: 'Diagnosis' }, ['Medical']);
    await world.phone.mailboxRename('Medical', 'Drafts');
    expect((await world.agent.call('create_draft', LETTER)).text).toMatch(/^not_allowed/);
    expect(await world.folder('Drafts')).toHaveLength(1);
  });
});

describe.skipIf(dovecotMissing).each([false, true])('after a swap (folders numbered alike: %s)', (numbersAlike) => {
  const open = useHiding({ numbersAlike });

  const COMMANDS = {
    'a forward': ({ report }) => ['create_draft', { ...LETTER, reply: { messageId: report, mode: 'forward' } }],
    'a mark': ({ report }) => ['mark_messages', { messageIds: [report], flagged: true }],
    'a move out': ({ report }) => ['move_messages', { messageIds: [report], mailboxId: 'inbox' }],
    'a move in': ({ hello }) => ['move_messages', { messageIds: [hello], mailboxId: 'Work' }],
  };

  test.each(Object.entries(COMMANDS))('%s does not reach the hidden folder before sync', async (_name, command) => {
    const world = await open(FOLDERS, ['Medical']);
    const ids = { report: await world.idOf('report'), hello: await world.idOf('hello') };
    await world.swap('Medical', 'Work');
    expect((await world.agent.call(...command(ids))).text).toMatch(/^conflict/);
    expect(await world.folder('Work')).toMatchObject([{ subject: 'Diagnosis', flags: [] }]);
    await world.sync();
    expect(await world.sees()).toEqual(['Hello', 'Tickets']);
  });

  test('with an empty folder, the hidden mail stays hidden', async () => {
    const world = await open({ ...FOLDERS, Empty: undefined }, ['Medical']);
    await world.swap('Medical', 'Empty');
    await world.sync();
    expect(await world.sees()).toEqual(['Hello', 'Report', 'Tickets']);
    expect(await world.waiting()).toEqual(['Empty']);
  });
});
