import type { ReactNode } from 'react';
import type { HtmlFindings } from '../../../shared/confirmation.ts';
import { Callout } from '../../common/Callout.tsx';
import { countOf } from '../../common/format.ts';
import { LongText } from '../LongText.tsx';
import { MarkedText } from '../marks/MarkedText.tsx';
import { Url } from './Url.tsx';

/** Stands above the text, so that a long body cannot bury the findings that follow it. */
export function HtmlSummary({ findings }: { findings: HtmlFindings }): ReactNode {
  const { links, hiddenText, remoteImages, differingPlainText } = findings;
  const found = [
    hiddenText !== '' && 'hidden text',
    differingPlainText !== undefined && 'a plain version that differs',
    links.length > 0 && countOf(links.length, 'link'),
    remoteImages.length > 0 && countOf(remoteImages.length, 'remote image'),
  ].filter((finding) => finding !== false);
  if (found.length === 0) return null;
  return (
    <Callout tone={hiddenText ? 'warning' : 'neutral'}>
      This formatted message also holds {new Intl.ListFormat('en-GB').format(found)}, listed after its text.
    </Callout>
  );
}

export function HtmlDetails({ findings }: { findings: HtmlFindings }): ReactNode {
  const { links, hiddenText, remoteImages, differingPlainText } = findings;
  return (
    <>
      {hiddenText && (
        <Finding title="Hidden text">
          <LongText text={hiddenText} />
        </Finding>
      )}
      {differingPlainText !== undefined && (
        <Finding title="Plain version, which some people will see instead">
          <LongText text={differingPlainText} />
        </Finding>
      )}
      {links.length > 0 && (
        <Finding title="Where the links go">
          <ul>
            {links.map(({ text, target }, index) => (
              <li key={index}>
                {text && text !== target && (
                  <p>
                    <MarkedText text={text} />
                  </p>
                )}
                <Url url={target} />
              </li>
            ))}
          </ul>
        </Finding>
      )}
      {remoteImages.length > 0 && (
        <Finding title="Remote images, not loaded here">
          <ul>
            {remoteImages.map((url, index) => (
              <li key={index}>
                <Url url={url} />
              </li>
            ))}
          </ul>
        </Finding>
      )}
    </>
  );
}

function Finding({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="finding">
      <h3>{title}</h3>
      {children}
    </div>
  );
}
