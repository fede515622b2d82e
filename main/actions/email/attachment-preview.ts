import type { AttachmentPreview } from '../../../shared/confirmation.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { imageTypeOf, LARGEST_ATTACHMENT } from '../../mail/read/attachments.ts';
import { fileReader } from '../../mail/read/file-reader.ts';
import type { AttachmentFile } from '../../mime/types.ts';

const LONGEST_PREVIEW = 100_000;

export async function previewAttachment(file: AttachmentFile): Promise<AttachmentPreview> {
  if (file.content.length > LARGEST_ATTACHMENT) return { kind: 'none', reason: 'Files over 10 MiB have no preview.' };
  const imageType = imageTypeOf(file.content);
  if (imageType) {
    return { kind: 'image', dataUrl: `data:${imageType};base64,${Buffer.from(file.content).toString('base64')}` };
  }
  try {
    const text = await fileReader.textOf(file);
    if (!text) return { kind: 'none', reason: 'Postern finds no text or picture to show in this file.' };
    return { kind: 'text', text: text.slice(0, LONGEST_PREVIEW), truncated: text.length > LONGEST_PREVIEW };
  } catch (error) {
    if (error instanceof Refusal) return { kind: 'none', reason: 'Postern could not read this file.' };
    throw error;
  }
}
