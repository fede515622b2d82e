import { Parser } from 'htmlparser2';

/** Names in Word's namespace have the prefix `w:`, whichever the file uses. All others have none. */
export interface XmlElement {
  name: string;
  attributes: Map<string, string>;
  children: XmlElement[];
  text: string;
  /** Where it stands in the source. */
  start: number;
  end: number;
}

const WORD_NAMESPACES = [
  'http://schemas.openxmlformats.org/wordprocessingml/2006/main',
  'http://purl.oclc.org/ooxml/wordprocessingml/main',
];

export function parseXml(source: string): XmlElement | undefined {
  const top: XmlElement = { name: '', attributes: new Map(), children: [], text: '', start: 0, end: 0 };
  const outside = { element: top, wordPrefixes: new Set<string>() };
  const open: (typeof outside)[] = [];
  const parser: Parser = new Parser(
    {
      onopentag(name, written) {
        const parent = open.at(-1) ?? outside;
        const entries = Object.entries(written);
        const bindings = entries.filter(([key]) => /^xmlns(:|$)/.test(key));
        const wordPrefixes = bindings.length > 0 ? new Set(parent.wordPrefixes) : parent.wordPrefixes;
        for (const [key, uri] of bindings) {
          wordPrefixes[WORD_NAMESPACES.includes(uri) ? 'add' : 'delete'](key.slice('xmlns:'.length));
        }
        const rename = (qualified: string): string => {
          const colon = qualified.indexOf(':');
          return (wordPrefixes.has(qualified.slice(0, Math.max(colon, 0))) ? 'w:' : '') + qualified.slice(colon + 1);
        };
        const attributes = new Map(entries.map(([key, value]) => [key.includes(':') ? rename(key) : key, value]));
        const element = { name: rename(name), attributes, children: [], text: '', start: parser.startIndex, end: 0 };
        parent.element.children.push(element);
        open.push({ element, wordPrefixes });
      },
      ontext(text) {
        (open.at(-1) ?? outside).element.text += text;
      },
      onclosetag() {
        (open.pop() ?? outside).element.end = source.indexOf('>', parser.endIndex) + 1;
      },
    },
    { xmlMode: true },
  );
  parser.end(source);
  return top.children[0];
}

export function child(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((element, name) => element?.children.find((each) => each.name === name), parent);
}

export function valueOf(element: XmlElement | undefined): string | undefined {
  return element?.attributes.get('w:val');
}

export function isOn(element: XmlElement | undefined): boolean {
  return element !== undefined && !/^(0|false|off)$/.test(valueOf(element) ?? '');
}
