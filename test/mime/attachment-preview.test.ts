import { expect, test } from 'vitest';
import { previewAttachment } from '../../main/actions/email/attachment-preview.ts';
import { docx, paragraph, run } from './docx-samples.ts';

const preview = (filename: string, content: Buffer) => previewAttachment({ filename, contentType: '', content });

test('a preview shows hidden text as hidden', async () => {
  expect(await preview('a.docx', docx(paragraph(run('Seen') + run('walrus', '<w:vanish/>'))))).toEqual({
    kind: 'text',
    text: '[Hidden in this file, and sent with it]\nwalrus\n\n[Visible text]\nSeen',
    truncated: false,
  });
});

test('neither a long hidden text nor a long visible one pushes the other out', async () => {
  const html = `<p>${'seen '.repeat(30_000)}<p hidden>${'walrus '.repeat(30_000)}`;
  expect(await preview('a.html', Buffer.from(html))).toMatchObject({
    text: expect.stringMatching(/\]\nwalrus [^]*\]\nseen /),
    truncated: true,
  });
});
