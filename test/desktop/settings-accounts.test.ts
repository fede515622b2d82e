import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { call } from '../support/desktop/app.ts';
import { choose, pick, press, typeInto } from '../support/desktop/keyboard.ts';
import { button, heading } from '../support/desktop/settings-page.ts';
import {
  agentWith,
  expectAccessible,
  expectAlert,
  found,
  openSection,
  pressAndConfirm,
  quickAgent,
  sendTo,
  synced,
  toggle,
} from '../support/desktop/settings-scene.ts';
import { useDesktop } from '../support/desktop/use-desktop.ts';
import { dovecotMissing, freePort, PASSWORD, rawMessage, startDovecot } from '../support/dovecot.ts';
import { startSmtp } from '../support/smtp.ts';

// One person's first half hour: each test goes on from where the one before stopped.
const { launchForFile } = useDesktop();
let app, page;

beforeAll(async () => {
  app = await launchForFile();
  page = await app.window('settings');
});

const alert = (text) => expectAlert(page, text);
const password = () => page.getByLabel('Password', { exact: true });
const accounts = async () => (await call(page, 'listAccounts')).map(({ account }) => account);
const openAccount = async (email) => {
  await openSection(page, 'Accounts');
  await press(page.getByRole('button', { name: email }));
};

test('the first run leads from the practice mailbox to an agent that reads it', async () => {
  await heading(page, 'Welcome to Postern').waitFor();
  await expectAccessible(page, 'welcome');
  await press(button(page, 'Try the practice mailbox'));
  await heading(page, 'New connection').waitFor();
  await expectAccessible(page, 'first-connection');

  await typeInto(page.getByLabel('Name', { exact: true }), 'My agent');
  await choose(page.getByRole('radiogroup', { name: 'What it may do' }), 'Read');
  await press(button(page, 'Create connection'));
  await press(button(page, 'Copy the token'));
  await page.getByText('Copied the token.').waitFor();
  const agent = await agentWith(app, await app.electron.evaluate(({ clipboard }) => clipboard.readText()));
  await synced(page);
  expect(await found(agent, 'catalogue')).not.toEqual([]);
  await page.getByText('Connected just now').waitFor();
  await expectAccessible(page, 'token');

  await openAccount('sam@practice.invalid');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(button(page, 'Choose files…'))]);
  await chooser.setFiles([
    { name: 'zebra.eml', mimeType: 'message/rfc822', buffer: rawMessage({ subject: 'Zebra crossing' }) },
    { name: 'empty.eml', mimeType: 'message/rfc822', buffer: Buffer.alloc(0) },
  ]);
  await alert(/Added 1 message\.\s*empty\.eml:/);
  await expectAccessible(page, 'practice-account');
  await expect.poll(() => found(agent, 'zebra')).toHaveLength(1);
});

describe.skipIf(dovecotMissing)('with a mail server', () => {
  const email = 'robin@example.test';
  let dovecot, smtp;
  let smtpConnections = 0;

  beforeAll(async () => {
    dovecot = await startDovecot({ security: 'tls' });
    const onConnect = (_session, done) => (smtpConnections++, done());
    smtp = await startSmtp({ onConnect });
  });
  afterAll(() => Promise.all([dovecot.stop(), smtp.stop()]));

  const server = (kind) => page.getByRole('region', { name: kind });
  async function startAdding(address) {
    await openSection(page, 'Accounts');
    await press(button(page, 'Add an account'));
    await typeInto(page.getByLabel('Email address'), address, 'Enter');
  }

  test('each failure to add an account names its cause, and nothing is saved until both logins work', async () => {
    await startAdding('robin');
    await alert('Enter an address such as');
    await expectAccessible(page, 'add-account');
    await typeInto(page.getByLabel('Email address'), ' robin@Example.TEST ', 'Enter');
    await page.getByText('could not find the servers').waitFor();
    await press(button(page, 'Log in'));
    await alert('Enter the password');
    await alert('Enter a server such as imap.example.com');

    await typeInto(password(), 'wrong');
    await typeInto(server('IMAP').getByLabel('Server'), `imaps://127.0.0.1:${dovecot.port}`);
    await typeInto(server('SMTP').getByLabel('Server'), '127.0.0.1');
    await pick(server('SMTP').getByLabel('Security'), 'None (this computer only)');
    await typeInto(server('SMTP').getByLabel('Port'), String(await freePort()), 'Enter');
    await alert('Nothing is listening at 127.0.0.1');
    await alert(dovecot.fingerprint);
    await expectAccessible(page, 'add-account-failed');

    await press(page.getByRole('checkbox', { name: 'Trust this one certificate' }));
    await typeInto(server('SMTP').getByLabel('Port'), String(smtp.port), 'Enter');
    await alert('did not accept the username and password');
    await password().and(page.locator(':focus')).waitFor();
    expect(await accounts()).toHaveLength(1);

    await typeInto(password(), PASSWORD, 'Enter');
    await page.getByRole('button', { name: email }).getByText('Up to date').waitFor();
    expect((await accounts())[1]).toMatchObject({ email, imap: { pinnedCertificate: dovecot.fingerprint } });
    await expectAccessible(page, 'accounts');
  });

  test('an account’s settings are saved as they are typed, and a refused value stays with its reason', async () => {
    await openAccount(email);
    await press(toggle(page, 'Agents may send from this account'));
    await typeInto(page.getByLabel('Time to undo'), '1,000', 'Enter');
    await alert('Not saved. Enter a whole number from 0 to 300.');
    await typeInto(page.getByLabel('Your name'), 'Robin Vale');
    await typeInto(page.getByLabel('Send-as addresses'), 'Sales <sales@Example.test>; press@example.test', 'Tab');
    await expect
      .poll(async () => (await accounts())[1])
      .toMatchObject({
        sendEnabled: false,
        undoSeconds: 10,
        senderName: 'Robin Vale',
        sendAs: ['sales@example.test', 'press@example.test'],
      });
    expect(await page.getByLabel('Time to undo').inputValue()).toBe('1,000');
    await expectAccessible(page, 'account');

    await press(button(page, 'Change login'));
    await typeInto(password(), 'wrong', 'Enter');
    await alert('did not accept the username and password');
    await expectAccessible(page, 'login');
    await typeInto(password(), PASSWORD, 'Enter');
    await heading(page, email).waitFor();
  });

  test('removing an account asks first, names its unsent mail, and Enter on the question does no harm', async () => {
    const accountId = (await accounts())[1].id;
    await call(page, 'updateAccount', { accountId, preferences: { sendEnabled: true } });
    await sendTo(await quickAgent(app, { waitSeconds: 1 }), 'ada@example.org', 'Unsent', { accountId });
    await page.bringToFront();
    await press(button(page, 'Remove…'));
    await alert('1 unsent message in Outbox will be deleted too.');
    await expectAccessible(page, 'remove-account');
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await accounts()).toHaveLength(2);
    await pressAndConfirm(button(page, 'Remove…'), 'Remove account');
    expect(await accounts()).toHaveLength(1);
    expect((await call(page, 'listOutbox')).items).toEqual([]);
  });

  test('servers that came from DNS get the password only after the user has vouched for them', async () => {
    const imap = { ...dovecot.settings(email), pinnedCertificate: dovecot.fingerprint };
    const answer = { source: 'dns', imap, smtp: { ...dovecot.settings(email), port: smtp.port, security: 'none' } };
    // Stands in for DNS. test/accounts/discovery.test.ts covers the look-ups themselves.
    await (
      await app.electron.browserWindow(page)
    ).evaluate(({ webContents: { ipc } }, value) => {
      ipc.removeHandler('discoverServers');
      ipc.handle('discoverServers', () => ({ ok: true, value }));
    }, answer);
    const contacts = () => [smtpConnections, dovecot.log().split('Login: user=').length];

    await startAdding(email);
    await page.getByText(`Port ${dovecot.port}, SSL/TLS`).waitFor();
    const before = contacts();
    await typeInto(password(), PASSWORD, 'Enter');
    await alert('Check the servers');
    expect(contacts()).toEqual(before);
    await expectAccessible(page, 'add-account-dns');

    // Another address gets a look-up of its own, even while the servers are open for changes.
    await press(button(page, 'Change servers'));
    await page.getByLabel('Email address').fill('robin@other.test');
    await expect.poll(() => button(page, 'Log in').count()).toBe(0);
    await page.getByLabel('Email address').fill(email);

    await press(page.getByRole('checkbox', { name: 'These are my provider’s servers' }));
    await press(button(page, 'Log in'));
    await page.getByRole('button', { name: email }).waitFor();
    expect(smtpConnections).toBeGreaterThan(before[0]);
  });
});
