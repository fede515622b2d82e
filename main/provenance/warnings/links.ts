import { LinkifyIt } from 'linkify-it';
import { parse as parseHost } from 'tldts';

export interface Link {
  kind: 'link' | 'signInLink';
  text: string;
  key: string;
}

const linkify = new LinkifyIt({ fuzzyEmail: false });
/** The library knows only a few top-level domains, so the suffix list decides which bare names are links. */
const BARE_LINK =
  /(?<![\p{L}\p{N}@./_-])(?:[\p{L}\p{N}-]{1,63}\.){1,6}\p{L}{2,24}(?![\p{L}\p{N}@-]|[\w.+-]{0,64}@)(?:\/[^\s<>()"]*)?/gu;
const DISGUISED_DOT = / ?[[(](?:\.|dot)[\])] ?| (?:\.|dot) /gi;
const FILE_ENDING = /\.(zip|mov|md|py|rs|sh|ps|pl|so)$/i;
const SIGN_IN =
  /reset|passw|recover|verif|magic|(?:log|sign)[ _-]?in\b|one[ -]time|activat|zurücksetz|mot de passe|contraseña/i;
const TOKEN = /[/=](?=[\w%.~-]{0,200}\d)[\w%.~-]{8,}/;

/** Without the scheme, `www.`, the fragment and letter case, which a copier changes freely. */
function linkKey(link: string): string | undefined {
  const url = URL.parse(/^\w+:\/\//.test(link) ? link : `http://${link}`);
  return url?.host
    ? `${url.host.replace(/^www\./, '')}${url.pathname.replace(/\/$/, '')}${url.search}`.toLowerCase()
    : undefined;
}

function isBareLink(text: string): boolean {
  return text.includes('/') || /^www\./i.test(text) || (parseHost(text).isIcann === true && !FILE_ENDING.test(text));
}

/** Whoever has such a link may have what is behind it. */
export function holdsToken(key: string): boolean {
  return TOKEN.test(key);
}

function splitPlainLinks(text: string): { links: Link[]; rest: string } {
  const links: Link[] = [];
  const take = (link: string, before: string): void => {
    const key = linkKey(link);
    const signsIn = key && holdsToken(key) && SIGN_IN.test(`${before.slice(-120)} ${link}`);
    if (key) links.push({ kind: signsIn ? 'signInLink' : 'link', text: link, key });
  };
  const pieces: string[] = [];
  let position = 0;
  for (const { index, lastIndex, raw, schema } of linkify.match(text) ?? []) {
    if (schema === 'mailto:') continue;
    pieces.push(text.slice(position, index));
    take(raw.replace(/^\/\//, ''), pieces.at(-1) ?? '');
    position = lastIndex;
  }
  const rest = [...pieces, text.slice(position)].join(' ').replace(BARE_LINK, (found, at: number, whole: string) => {
    if (!isBareLink(found)) return found;
    take(found.replace(/[.,;:!?]+$/, ''), whole.slice(Math.max(0, at - 120), at));
    return ' ';
  });
  return { links, rest };
}

/** Takes the links out of a text, so that the numbers in them are not read as anything else. */
export function splitLinks(written: string): { links: Link[]; rest: string } {
  const text = written.normalize('NFKC').replaceAll('hxxp', 'http');
  const { links, rest } = splitPlainLinks(text);
  // Both readings count, as a spaced dot may be no more than the end of a sentence.
  const undisguised = text.replaceAll(DISGUISED_DOT, '.').replaceAll(' slash ', '/');
  return { links: undisguised === text ? links : [...splitPlainLinks(undisguised).links, ...links], rest };
}

export function hostOf({ key }: { key: string }): string {
  const end = key.search(/[/?]/);
  return end < 0 ? key : key.slice(0, end);
}
