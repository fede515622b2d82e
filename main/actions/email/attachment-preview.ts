import type { AttachmentPreview } from '../../../shared/confirmation.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { imageTypeOf, LARGEST_ATTACHMENT } from '../../mail/read/attachments.ts';
import { fileReader } from '../../mail/read/file-reader.ts';
import type { AttachmentFile, AttachmentText } from '../../mime/types.ts';

const LONGEST_PREVIEW = 100_000;

/** Hidden text comes first, where it is noticed, but leaves room for the rest. */
function textPreview({ text, hiddenText }: AttachmentText): AttachmentPreview {
  const hidden = hiddenText.slice(0, Math.max(LONGEST_PREVIEW / 2, LONGEST_PREVIEW - text.length));
  const visible = text.slice(0, LONGEST_PREVIEW - hidden.length);
  return {
    kind: 'text',
    text: hidden ? `[Hidden in this file, and sent with it]\n${hidden}\n\n[Visible text]\n${visible}` : visible,
    truncated: text.length + hiddenText.length > LONGEST_PREVIEW,
  };
}

export async function previewAttachment(file: AttachmentFile): Promise<AttachmentPreview> {
  if (file.content.length > LARGEST_ATTACHMENT) return { kind: 'none', reason: 'Files over 10 MiB have no preview.' };
  const imageType = imageTypeOf(file.content);
  if (imageType) {
    return { kind: 'image', dataUrl: `data:${imageType};base64,${Buffer.from(file.content).toString('base64')}` };
  }
  try {
    const read = await fileReader.textOf(file);
    if (!read?.text && !read?.hiddenText)
      return { kind: 'none', reason: 'Postern finds no text or picture to show in this file.' };
    return textPreview(read);
  } catch (error) {
    if (error instanceof Refusal) return { kind: 'none', reason: 'Postern could not read this file.' };
    throw error;
  }
}
