import { describe, expect, test } from 'vitest';
import { attachmentText } from '../../main/mime/attachment-text.ts';
import { docx, paragraph, run, WORD } from './docx-samples.ts';

type Parts = Parameters<typeof docx>[1];
type Case = [name: string, body: string, parts?: Parts];

const read = (body: string, parts?: Parts) =>
  attachmentText({ filename: 'a.docx', contentType: '', content: docx(body, parts) });
const set = (name: string, value: string | number) => `<w:${name} w:val="${value}"/>`;
const fill = (color: string) => `<w:shd w:val="clear" w:fill="${color}"/>`;
const walrus = (ofRun = '', ofParagraph = '') => paragraph(run('walrus', ofRun), ofParagraph);
const style = (type: string, id: string, ofRun: string, rest = '') =>
  `<w:style w:type="${type}" w:styleId="${id}">${rest}<w:rPr>${ofRun}</w:rPr></w:style>`;
const defaults = (ofRun: string) =>
  `<w:docDefaults><w:rPrDefault><w:rPr>${ofRun}</w:rPr></w:rPrDefault></w:docDefaults>`;
const table = (content: string, ofCell = '', ofTable = '') =>
  `<w:tbl><w:tblPr>${ofTable}</w:tblPr><w:tr><w:tc><w:tcPr>${ofCell}</w:tcPr>${content}</w:tc></w:tr></w:tbl>`;
const box = (content: string) =>
  `<w:pict><v:shape><v:textbox><w:txbxContent>${content}</w:txbxContent></v:textbox></v:shape></w:pict>`;
const backdrop = (size: number) =>
  paragraph(
    `<w:r><w:drawing><wp:anchor behindDoc="1"><wp:extent cx="${size}" cy="${size}"/></wp:anchor></w:drawing></w:r>`,
  );
const VANISH = '<w:vanish/>';
const WHITE = set('color', 'FFFFFF');
const BLACK_PAGE = '<w:background w:color="000000"/>';
const HIDING = style('character', 'C', VANISH) + style('paragraph', 'P', VANISH);
const NOTE = '<w:footnoteReference w:id="1"/>';

describe('hidden text', () => {
  test.each<Case>([
    ['vanish', walrus(VANISH)],
    ['another prefix', walrus(`<x:vanish xmlns:x="${WORD}" x:val="true"/>`)],
    ['a foreign decoy', walrus(`<w:vanish xmlns:w="urn:other" w:val="0"/>${VANISH}`)],
    ['a character style', walrus(set('rStyle', 'C')), { styles: HIDING }],
    ['a paragraph style', walrus('', set('pStyle', 'P')), { styles: HIDING }],
    ['a table style', table(walrus(), '', set('tblStyle', 'T')), { styles: style('table', 'T', VANISH) }],
    ['a base style', walrus(set('rStyle', 'D')), { styles: HIDING + style('character', 'D', '', set('basedOn', 'C')) }],
    ['a cycle of styles', walrus(set('rStyle', 'C')), { styles: style('character', 'C', VANISH, set('basedOn', 'C')) }],
    ['the default style', walrus(), { styles: style('paragraph', 'P" w:default="1', VANISH) }],
    ['document defaults', walrus(), { styles: defaults(VANISH) }],
    ['2.5 pt', walrus(set('sz', 5))],
    ['a size with a unit', walrus(set('sz', '1pt'))],
    ['tiny by default', walrus(), { styles: defaults(set('sz', 2)) }],
    ['tiny as a complex script', walrus(`<w:rtl/>${set('szCs', 2)}`)],
    ['nearly white', walrus(set('color', 'F5F5F5'))],
    ['white by style', walrus('', set('pStyle', 'P')), { styles: style('paragraph', 'P', WHITE) }],
    ['white by theme', walrus('<w:color w:val="000000" w:themeColor="background1"/>')],
    ['run shading', walrus(set('color', '123456') + fill('123456'))],
    ['solid shading', walrus(`${WHITE}<w:shd w:val="solid" w:color="FFFFFF" w:fill="000000"/>`)],
    ['paragraph shading', walrus(set('color', '123456'), fill('123456'))],
    ['cell shading', table(walrus(set('color', '123456')), fill('123456'))],
    ['a highlight', walrus(set('color', 'FFFF00') + set('highlight', 'yellow'))],
    ['blacked out', walrus(set('highlight', 'black'))],
    ['a page colour that is not displayed', walrus(WHITE), { background: BLACK_PAGE }],
    ['white beside a speck of a picture', backdrop(1) + walrus(WHITE)],
    ['a text box in a hidden run', paragraph(`<w:r><w:rPr>${VANISH}</w:rPr>${box(walrus())}</w:r>`)],
    ['a hidden run in a text box', paragraph(`<w:r>${box(walrus(VANISH))}</w:r>`)],
    [
      'a footnote whose mark is hidden',
      paragraph(`<w:r><w:rPr>${VANISH}</w:rPr>${NOTE}</w:r>`),
      { footnotes: `<w:footnote w:id="1">${walrus()}</w:footnote>` },
    ],
  ])('is set apart: %s', async (_name, body, parts) => {
    expect(await read(body, parts)).toEqual({ text: '', hiddenText: 'walrus' });
  });

  test.each<Case>([
    ['plain text', walrus()],
    ['vanish turned off', walrus(set('rStyle', 'C') + set('vanish', 0)), { styles: HIDING }],
    ['two styles that cancel out', walrus(set('rStyle', 'C'), set('pStyle', 'P')), { styles: HIDING }],
    ['a hidden paragraph mark', walrus('', `<w:rPr>${VANISH}</w:rPr>`)],
    ['formatting that was changed', walrus(`<w:rPrChange><w:rPr>${VANISH}</w:rPr></w:rPrChange>`)],
    ['3 pt', walrus(set('sz', 6)), { styles: defaults(set('sz', 2)) }],
    ['grey', walrus(set('color', '999999'))],
    ['white in a dark cell', table(walrus(WHITE, fill('auto')), fill('123456'))],
    ['automatic colour on black', walrus(set('color', 'auto'), fill('000000'))],
    ['white on a dark page', walrus(WHITE), { background: BLACK_PAGE, settings: '<w:displayBackgroundShape/>' }],
    ['white over a picture', backdrop(5_000_000) + walrus(WHITE)],
    ['white in a shape', paragraph(`<w:r>${box(walrus(WHITE))}</w:r>`)],
    [
      'white in a table whose style has dark rows',
      table(walrus(WHITE), '', set('tblStyle', 'T')),
      { styles: style('table', 'T', '', `<w:tblStylePr><w:tcPr>${fill('123456')}</w:tcPr></w:tblStylePr>`) },
    ],
  ])('does not include %s', async (_name, body, parts) => {
    expect(await read(body, parts)).toEqual({ text: 'walrus', hiddenText: '' });
  });

  test('is taken out of its sentence, and out of footnotes', async () => {
    const runs = [run('Pay'), run(' ', WHITE), run('wal', VANISH), run('rus &amp; co', VANISH), run('Ada')];
    const footnotes = `<w:footnote w:id="1">${paragraph(run('Soon') + run('seal', WHITE))}</w:footnote>`;
    const { text, hiddenText } = (await read(paragraph(`${runs.join('')}<w:r>${NOTE}</w:r>`), { footnotes }))!;
    expect(text).toMatch(/^Pay Ada[^]*Soon/);
    expect(text).not.toContain('seal');
    expect(hiddenText.split('\n').sort()).toEqual(['seal', 'walrus & co']);
  });

  test('is found at the end of a long chain of styles', async () => {
    const chain = Array.from({ length: 3000 }, (_, n) => style('character', `S${n}`, '', set('basedOn', `S${n + 1}`)));
    const styles = chain.join('') + style('character', 'S3000', VANISH);
    expect(await read(walrus(set('rStyle', 'S0')), { styles })).toEqual({ text: '', hiddenText: 'walrus' });
  });
});
