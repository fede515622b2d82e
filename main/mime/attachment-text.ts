import { Refusal } from '../../shared/refusal.ts';
import { effectiveType } from './attachment.ts';
import { cleanText } from './clean-text.ts';
import { htmlToText } from './html/html-to-text.ts';
import { joinTexts } from './join-texts.ts';
import { Budget } from './limits.ts';
import { fileText, mimeTree } from './mime-tree.ts';
import { headerSummary, readBody } from './read-body.ts';
import type { AttachmentFile, AttachmentText } from './types.ts';

type Reader = (file: AttachmentFile) => string | AttachmentText | Promise<string | AttachmentText>;

function htmlText(file: AttachmentFile): AttachmentText {
  return htmlToText(fileText({ ...file, contentType: 'text/html' }), new Budget(), cleanText);
}

async function pdfText({ content }: AttachmentFile): Promise<string> {
  const { extractText, getDocumentProxy } = await import('unpdf');
  // PDF.js takes over the bytes that it is given, so it gets a copy.
  const pdf = await getDocumentProxy(new Uint8Array(content), { verbosity: 0 });
  try {
    return joinTexts((await extractText(pdf)).text);
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function messageText({ content }: AttachmentFile): Promise<AttachmentText> {
  const budget = new Budget();
  const root = await mimeTree(content, budget);
  const { text, hiddenText, attachments } = await readBody(root, budget);
  const names = attachments.map(({ filename }) => filename).join(', ');
  return { text: joinTexts([headerSummary(root.headers), text, names && `Attachments: ${names}`]), hiddenText };
}

const READERS: [RegExp, Reader][] = [
  [/^application\/(x-)?pdf$/, pdfText],
  [
    /^application\/vnd\.openxmlformats-officedocument\.wordprocessingml\./,
    async ({ content }) => (await import('./docx/docx-text.ts')).docxText(content),
  ],
  [/^(text\/html|application\/xhtml\+xml)$/, htmlText],
  [
    /^(text\/calendar|application\/ics)$/,
    async (file) => (await import('./calendar-text.ts')).calendarText(fileText(file)),
  ],
  [/^message\/(rfc822|global)$/, messageText],
  [/^(text|message)\/|^application\/(.+\+)?(json|xml|csv|(x-)?yaml|x-sh|sql)$/, fileText],
];

function readerFor(file: Pick<AttachmentFile, 'filename' | 'contentType'>): Reader | undefined {
  // Windows labels CSV files as Excel's, and portals label PDFs as downloads, so the name gets a say as well.
  const types = [effectiveType(file), effectiveType({ ...file, contentType: '' })];
  return types.map((type) => READERS.find(([pattern]) => pattern.test(type))?.[1]).find(Boolean);
}

/** Whether `attachmentText` reads this kind of file. */
export function hasText(file: Pick<AttachmentFile, 'filename' | 'contentType'>): boolean {
  return readerFor(file) !== undefined;
}

/**
 * The cleaned text of a file, or undefined for a kind that has none. A damaged or locked file is a Refusal.
 * A hostile PDF or docx can take any time and memory, so call this in a worker that has a cap on both.
 */
export async function attachmentText(file: AttachmentFile): Promise<AttachmentText | undefined> {
  const read = readerFor(file);
  if (!read) return undefined;
  try {
    const found = await read(file);
    const { text, hiddenText } = typeof found === 'string' ? { text: found, hiddenText: '' } : found;
    return { text: cleanText(text).trimEnd(), hiddenText: cleanText(hiddenText).trim() };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const isLocked = error instanceof Error && error.name === 'PasswordException';
    const problem = isLocked
      ? 'is protected by a password'
      : 'is damaged, or is not the kind of file that it claims to be';
    throw new Refusal('unreadable', `This attachment ${problem}. Ask the user to open it.`);
  }
}
