import { memo, type ReactNode } from 'react';
import { exposeInvisible } from './expose-invisible.ts';

/** Past this, the names go in brackets instead: an element for each would freeze the window. */
const MOST_PIECES = 100;

export function isCrowded(text: string): boolean {
  return exposeInvisible(text).length > MOST_PIECES;
}

interface Props {
  text: string;
  /** It is part of a text that has too many invisible characters. */
  crowded?: boolean;
}

/** Someone else's text: never markup or a link, and with nothing in it that cannot be seen. */
export const InertText = memo(function InertText({ text, crowded }: Props): ReactNode {
  const pieces = exposeInvisible(text);
  if (crowded || pieces.length > MOST_PIECES) {
    return pieces.map(({ text, exposed }) => (exposed ? `[${text}]` : text)).join('');
  }
  return pieces.map(({ text, exposed }, index) =>
    exposed ? (
      <span key={index} className="invisible" title="Invisible characters">
        {text}
      </span>
    ) : (
      text
    ),
  );
});
