import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { cleanText } from '../clean-text.ts';
import { htmlToText } from '../html/html-to-text.ts';
import { Budget } from '../limits.ts';
import type { AttachmentText } from '../types.ts';
import { Formatting } from './formatting.ts';
import { HiddenRuns } from './hidden-runs.ts';
import { Palette } from './palette.ts';
import { Styles } from './styles.ts';
import { parseXml, type XmlElement } from './xml.ts';

/** Unpacks a part only when asked, so that pictures are left alone. */
class Package {
  readonly #content: Uint8Array;
  readonly #names = new Set<string>();

  constructor(content: Uint8Array) {
    this.#content = content;
    unzipSync(content, { filter: ({ name }) => !this.#names.add(name) });
  }

  has(path: string): boolean {
    return this.#names.has(path);
  }

  source(path: string): string {
    return new TextDecoder().decode(unzipSync(this.#content, { filter: ({ name }) => name === path })[path]);
  }

  xml(path: string): XmlElement | undefined {
    return parseXml(this.source(path));
  }

  related(from: string, type: string, usualPath = `word/${type}.xml`): string {
    const { dir, base } = posix.parse(from);
    const paths = this.xml(posix.join(dir, '_rels', `${base}.rels`))
      ?.children.filter(({ attributes }) => attributes.get('Type')?.endsWith(`/relationships/${type}`))
      .map(({ attributes }) => posix.resolve('/', dir, attributes.get('Target') ?? '').slice(1));
    return paths?.find((path) => this.has(path)) ?? usualPath;
  }
}

/** By way of HTML, which keeps the rows of tables, the numbers of lists and the targets of links. */
export async function docxText(content: Uint8Array): Promise<AttachmentText> {
  const parts = new Package(content);
  const main = parts.related('', 'officeDocument', 'word/document.xml');
  const part = (type: string, usualPath?: string): XmlElement | undefined =>
    parts.xml(parts.related(main, type, usualPath));
  const formatting = new Formatting(new Styles(part('styles')), new Palette(part('theme', 'word/theme/theme1.xml')));
  const page = formatting.page(parts.xml(main), part('settings'));
  const hidden = new HiddenRuns(
    formatting,
    ['footnotes', 'endnotes'].flatMap((type) => part(type)?.children ?? []),
  );

  // Mammoth keeps no colours and no w:vanish, so every part that it asks for is sifted on the way.
  const file = {
    exists: (path: string): boolean => parts.has(path),
    async read(path: string): Promise<string> {
      const source = parts.source(path);
      const root = parseXml(source);
      return root ? hidden.without(source, root, page) : source;
    },
  };
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
  // Its types leave out this form of input.
  const input = { file } as unknown as { buffer: Buffer };
  const { value } = await mammoth.convertToHtml(input, { convertImage, includeEmbeddedStyleMap: false });
  return {
    text: htmlToText(value, new Budget(), cleanText).text,
    hiddenText: hidden.text.replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' ')),
  };
}
