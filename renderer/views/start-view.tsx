import { applyDocumentTheme } from '@modelcontextprotocol/ext-apps';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { Callout } from '../common/Callout.tsx';
import { ignoreStrayInput } from '../common/stray-input.ts';
import '../common/theme.css';
import { dataOf, host, type ToolArguments } from './host.ts';
import './views.css';

function followTheme(): void {
  const theme = host.getHostContext()?.theme;
  if (theme) applyDocumentTheme(theme);
}

/** Connects to the host, and draws the result of the tool call that opened the view. */
export async function startView<Data>(draw: (data: Data, input?: ToolArguments) => ReactNode): Promise<void> {
  ignoreStrayInput();
  const root = createRoot(document.getElementById('root') as HTMLElement);
  const show = (content: ReactNode): void => root.render(<main>{content}</main>);
  let input: ToolArguments | undefined;

  host.addEventListener('toolinput', (call) => (input = call.arguments));
  host.addEventListener('toolcancelled', () => show(<p className="muted">Cancelled.</p>));
  host.addEventListener('hostcontextchanged', followTheme);
  host.addEventListener('toolresult', (result) => {
    try {
      show(draw(dataOf(result), input));
    } catch (error) {
      show(<Callout tone="warning">{(error as Error).message}</Callout>);
    }
  });
  show(<p className="muted">Loading…</p>);
  await host.connect();
  followTheme();
}
