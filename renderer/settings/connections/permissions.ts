import { PRESETS, reachesAccount, type Connection, type Scope } from '../../../shared/connection.ts';
import { countOf } from '../../common/format.ts';
import type { Choice } from '../controls/Choices.tsx';

export type Preset = keyof typeof PRESETS;

export const PRESET_CHOICES: Choice<Preset>[] = [
  { value: 'read', label: 'Read', hint: 'Search and read mail, calendars and contacts. It can change nothing.' },
  {
    value: 'draft',
    label: 'Draft',
    hint: 'Also write drafts, tidy up mail, and edit events and contacts. It cannot email anyone.',
    recommended: true,
  },
  { value: 'send', label: 'Send', hint: 'Also ask to send. Postern shows you each message, and you press Send.' },
];

export const SCOPES: { scope: Scope; label: string; hint: string }[] = [
  { scope: 'read', label: 'Read', hint: 'Search and read mail, attachments, calendars and contacts.' },
  {
    scope: 'write',
    label: 'Draft and tidy up',
    hint: 'Write drafts; move, flag and label mail; edit events and contacts.',
  },
  {
    scope: 'send',
    label: 'Ask to send',
    hint: 'Mail and invitations. Replying, forwarding and sending a draft also need Read.',
  },
];

/** The preset's name, or the permissions themselves where they match none. */
export function describeScopes(scopes: Scope[]): string {
  const granted = SCOPES.filter(({ scope }) => scopes.includes(scope));
  const key = granted.map(({ scope }) => scope).join();
  return (
    PRESET_CHOICES.find(({ value }) => PRESETS[value].join() === key)?.label ??
    granted.map(({ label }) => label).join(', ')
  );
}

export function describeReach({ accountAddresses, folderLimits }: Connection): string {
  const accounts = accountAddresses ? countOf(accountAddresses.length, 'account') : 'All accounts';
  const hidden = folderLimits
    .filter(({ address }) => reachesAccount({ accountAddresses }, address))
    .flatMap((limit) => limit.hidden);
  return hidden.length > 0 ? `${accounts}, ${countOf(hidden.length, 'folder')} hidden` : accounts;
}
