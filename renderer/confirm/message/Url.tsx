import type { ReactNode } from 'react';
import { InertText } from '../InertText.tsx';

/** As a browser would read it, which turns a look-alike host into punycode. */
export function Url({ url }: { url: string }): ReactNode {
  return (
    <bdo dir="ltr" className="url">
      <InertText text={URL.parse(url)?.href ?? url} />
    </bdo>
  );
}
