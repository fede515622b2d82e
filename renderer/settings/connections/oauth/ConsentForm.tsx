import { useState, type ReactNode } from 'react';
import type { ConsentRequest } from '../../../../shared/calls/oauth.ts';
import type { Scope } from '../../../../shared/connection.ts';
import { Badge } from '../../../common/Badge.tsx';
import { Callout } from '../../../common/Callout.tsx';
import { Checkbox } from '../../../common/Checkbox.tsx';
import { api } from '../../data/api.ts';
import { useOverview } from '../../data/overview.ts';
import { change } from '../../data/query.ts';
import { ActionButton } from '../../parts/ActionButton.tsx';
import { Form } from '../../parts/Form.tsx';
import { Group, Row } from '../../parts/Group.tsx';
import { Page } from '../../parts/Page.tsx';
import { SCOPES } from '../permissions.ts';
import { toggled } from '../update-connection.ts';
import './consent.css';

const DESTINATIONS = { local: 'A program on this computer, at', app: 'The app that opens', website: 'The website' };

export function ConsentForm({
  request,
  decline,
}: {
  request: ConsentRequest;
  decline: () => Promise<void>;
}): ReactNode {
  const { accounts } = useOverview();
  const [scopes, setScopes] = useState<Scope[]>(request.scopes.filter((scope) => scope !== 'send'));
  // None at first, so that a click meant for something else cannot let a client in.
  const [accountAddresses, setAccountAddresses] = useState<string[]>([]);
  const allow = (): Promise<void> =>
    change(api.approveClient({ requestId: request.id, name: request.clientName, scopes, accountAddresses }));

  return (
    <Page title="Connect this client?">
      <Form
        submitLabel="Allow"
        onSubmit={allow}
        alternative={<ActionButton action={decline}>Don’t allow</ActionButton>}
      >
        <Claims {...request} />
        <Group title="What it may do">
          <fieldset className="row ticks consent-ticks" aria-label="What it may do">
            {SCOPES.filter(({ scope }) => request.scopes.includes(scope)).map(({ scope, label, hint }) => (
              <Checkbox
                key={scope}
                checked={scopes.includes(scope)}
                onChange={(ticked) => setScopes(toggled(scopes, scope, ticked))}
              >
                <span className="label">{label}</span> <span className="hint">{hint}</span>
              </Checkbox>
            ))}
          </fieldset>
        </Group>
        <Group title="Accounts that it sees">
          <fieldset className="row ticks" aria-label="Accounts that it sees">
            {accounts.length === 0 && <p className="muted">Add an account first.</p>}
            {accounts.map(({ account: { id, email } }) => (
              <Checkbox
                key={id}
                checked={accountAddresses.includes(email)}
                onChange={(ticked) => setAccountAddresses(toggled(accountAddresses, email, ticked))}
              >
                <bdi>{email}</bdi>
              </Checkbox>
            ))}
          </fieldset>
        </Group>
      </Form>
    </Page>
  );
}

function Claims({ clientName, describedAt, returnsTo, pairingCode }: ConsentRequest): ReactNode {
  return (
    <>
      {returnsTo.kind === 'website' && (
        <Callout tone="warning" role="alert">
          <strong>Your answer goes to a website, {returnsTo.address}.</strong> Allow this only if that site belongs to
          the client that you are connecting.
        </Callout>
      )}
      <Group>
        <Row
          label="It calls itself"
          hint={`Any program can use any name${describedAt ? `. This one is published at ${describedAt}.` : '.'}`}
        >
          <p className="claim">
            <bdi>{clientName}</bdi> <Badge tone="warning">Unverified</Badge>
          </p>
        </Row>
        <Row label="Your answer goes to">
          <p className="claim">
            {DESTINATIONS[returnsTo.kind]} <code>{returnsTo.address}</code>
          </p>
        </Row>
        <Row label="Your browser should show" hint="If it shows anything else, don’t allow this.">
          <p className="pairing-code">{pairingCode}</p>
        </Row>
      </Group>
    </>
  );
}
