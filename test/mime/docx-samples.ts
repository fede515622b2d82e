import { strToU8, zipSync } from 'fflate';

export const WORD = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
const NAMESPACES = `xmlns:w="${WORD}" xmlns:v="urn:schemas-microsoft-com:vml"
  xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
  xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"`;

export const run = (text: string, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (runs: string, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${runs}</w:p>`;

export function docx(body: string, { styles = '', settings = '', footnotes = '', background = '' } = {}): Buffer {
  const xml = (root: string, content: string) => strToU8(`<${root} ${NAMESPACES}>${content}</${root}>`);
  const scheme = '<a:clrScheme><a:lt1><a:sysClr val="window" lastClr="FFFFFF"/></a:lt1></a:clrScheme>';
  return Buffer.from(
    zipSync({
      'word/document.xml': xml('w:document', `${background}<w:body>${body}</w:body>`),
      'word/styles.xml': xml('w:styles', styles),
      'word/settings.xml': xml('w:settings', settings),
      'word/footnotes.xml': xml('w:footnotes', footnotes),
      'word/theme/theme1.xml': xml('a:theme', `<a:themeElements>${scheme}</a:themeElements>`),
    }),
  );
}
