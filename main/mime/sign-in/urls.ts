const URL_CHARACTER = String.raw`[\w!#$%&'*+,./:;=?@~|{}-]`;
/** With a scheme, or a host and a path. */
const START = String.raw`(?<![\w.@/+-])(?:[a-z][\w+-]{1,20}://|(?:[a-z0-9-]{1,63}\.){1,5}[a-z]{2,12}/)`;
const FIRST_LINE = new RegExp(`${START}[^\\s<>"()[\\]\u0e00-\u0e7f\u3000-\ud7af\uff00-\uffff]+`, 'gi');
const NEXT_LINE = new RegExp(String.raw`\n[> ]{0,12}(?!https?:)(${URL_CHARACTER}+)(?=[>)]? ?(?:\n|$))`, 'y');
/** Mail programs do not break a line that is shorter. */
const SHORTEST_WRAPPED = 60;
const TOKEN_RUN = /[\w-]{6,}/g;
const CAMPAIGN = /[?&](?:utm_\w{1,20}|mc_\w{1,5}|gclid|fbclid|trk)=[^&#]*/g;

export interface FoundUrl {
  start: number;
  end: number;
  /** Joined, if it was wrapped. */
  url: string;
}

export function* urlsIn(text: string): Generator<FoundUrl> {
  let end = 0;
  for (const { 0: first, index: start } of text.matchAll(FIRST_LINE)) {
    if (start < end) continue;
    let url = first;
    end = start + first.length;
    for (let line = first; line.length >= SHORTEST_WRAPPED;) {
      NEXT_LINE.lastIndex = end;
      line = NEXT_LINE.exec(text)?.[1] ?? '';
      if (!/[\d=&%]|[a-z][A-Z]/.test(line)) break;
      url += line;
      end = NEXT_LINE.lastIndex;
    }
    const punctuation = /[.,;:!?'*]{0,3}$/.exec(url.slice(-3))?.[0].length ?? 0;
    yield { start, end: end - punctuation, url: url.slice(0, url.length - punctuation) };
  }
}

/** Twice, for a link inside a redirect inside a mail filter's own. */
export function unescaped(url: string): string {
  const once = (text: string): string =>
    text.replace(/%([2-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return once(once(url));
}

/** Words and dates change between digits, capitals and small letters once or twice. A random value does so often. */
function looksRandom(run: string): boolean {
  const changes = run.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0;
  const capitals = run.match(/[a-z][A-Z]/g)?.length ?? 0;
  if (run.length >= 12 && /^(?:\d+|[a-z]+\d+|[a-z]{20,})$/i.test(run)) return true;
  return changes + capitals >= (/[_-]/.test(run) ? 3 : 2) + Number(changes === 0);
}

/** What follows the host, without the parameters that only count clicks. */
export function pathOf(url: string): string {
  return unescaped(url)
    .replace(/^(?:https?:\/\/[^/?#]*|[a-z\d.-]+(?=\/))/i, '')
    .replace(CAMPAIGN, '');
}

/** The longest random-looking value in a link. Without one, the link is the same for everybody. */
export function tokenIn(url: string): string | undefined {
  const path = pathOf(url);
  const runs = (path.match(TOKEN_RUN) ?? []).filter(looksRandom);
  const named = /[?&#](?:\w{0,20}token|code|key|otp|t)=([\w-]{6,})/i.exec(path)?.[1];
  return runs.reduce((longest, run) => (run.length > (longest?.length ?? 0) ? run : longest), named);
}
