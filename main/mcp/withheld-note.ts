import { HOW_TO_ALLOW } from '../mail/read/secrets.ts';
import { hasPlaceholder } from '../mime/sign-in/withhold.ts';
import type { ToolResult } from './tool.ts';

const WITHHELD = 'A sign-in code, password or link in recent mail was withheld, and a placeholder stands in its place.';
const LEFT_OUT = 'A withheld sign-in code or link is not in this message: its recipients get a placeholder.';

/** For a connection that does not see sign-in secrets: says that one is missing, and what the user can do. */
export function withWithheldNote(result: ToolResult): ToolResult {
  const note = result.leavesOutSecret ? LEFT_OUT : hasPlaceholder(result.untrusted?.text ?? '') && WITHHELD;
  return note ? { ...result, summary: `${result.summary} ${note} ${HOW_TO_ALLOW}` } : result;
}
