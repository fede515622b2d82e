import { describe, expect, test } from 'vitest';
import { composeMessage } from '../../main/mime/compose.ts';
import { inspectMessage } from '../../main/mime/inspect.ts';
import { editedContent, renderMarkdown } from '../../main/mime/markdown.ts';
import { message, multipart, part } from './samples.ts';

const envelope = { from: { name: '', address: 'robin@example.com' }, subject: 'Plans', date: 0, messageId: '<1@x>' };
const shown = async (fields) => inspectMessage(await composeMessage({ ...envelope, format: 'markdown', ...fields }));

describe('Markdown for the window', () => {
  test('is a tree with every target, and stops before the signature', async () => {
    const body = '**Hi**, see [the plan](https://bücher.example/p "Plan")\n\n3. <a@b.example>';
    const { markdown } = await shown({ body, signature: '-- \n*Robin*' });
    const link = { tag: 'a', children: ['the plan'], target: 'https://xn--bcher-kva.example/p', label: 'Plan' };
    expect(markdown.source).toBe(body);
    expect(markdown.nodes).toMatchObject([
      { tag: 'p', children: ['', { tag: 'strong', children: ['Hi'] }, ', see ', link] },
      { tag: 'ol', start: 3, children: [{ tag: 'li', children: [{ target: 'mailto:a@b.example' }] }] },
    ]);
  });

  test.each([
    [false, '# Hi\n\n> *a* ~~b~~ `c`\n\n1. [d](https://e.example "f")\n2. <g@h.example>\n\n```js x\ni\n```\n---'],
    [false, '| a | b |\n|---|--:|\n| 1 | 2 |\n\n<b>&amp;</b> [](https://a.example) [x]: https://b.example'],
    [true, '| a |\n|---|\n| 1 | the code is 4711 |'],
    [true, '| a |\n|---|\n| 1 | 🔑 |'],
    [true, '1. one\n482913. two'],
  ])('knows whether its source says more (%s): %j', async (sourceSaysMore, body) => {
    expect((await shown({ body })).markdown).toMatchObject({ nodes: expect.any(Array), sourceSaysMore });
  });

  test('keeps an invisible character that only the plain part holds', async () => {
    const parts = [part('text/plain; charset=utf-8', 'pay\u200bpal'), part('text/html', renderMarkdown('paypal', ''))];
    const { markdown } = await inspectMessage(message(multipart('alternative', ...parts)));
    expect(markdown.nodes).toMatchObject([{ children: ['pay\u200bpal'] }]);
  });

  test.each([
    ['deep', `${'>'.repeat(30)} text`],
    ['wide', `${'|a'.repeat(30)}\n${'|-'.repeat(30)}`],
    ['intricate', '*a* '.repeat(5000)],
    ['long', 'word '.repeat(20_000).trim()],
  ])('is left as its source when too %s', async (_kind, body) => {
    expect((await shown({ body })).markdown).toEqual({ source: body.trim(), sourceSaysMore: false });
  });
});

describe('editedContent', () => {
  const body = 'Hi Ada,\n\nSee [the plan](https://example.org/plan) today.\n\nRobin';
  const signature = '-- \nRobin\n*Vale* Print';
  const quote = 'On Monday, Ada wrote:\n> Is *this* the plan?\n>\n> Ada';
  const ending = `${signature}\n\n${quote}`;

  test.each([
    ['a word', body.replace('today', 'soon'), ending],
    ['the whole text', 'No.', ending],
    ['a last paragraph', `${body}\n\nP.S. Is **this** the plan?`, ending.replace('Print', 'Press')],
    ['the signature', body, ending.replace('*Vale* Print', '*V*\n+44 1')],
    ['the line above the signature', body.replace(/Robin$/, 'Yours'), ending.replace('-- ', '==')],
    ['the quote', body, `${ending}\n\n*Typed* below`],
    ['the signature away', body, quote],
    ['the quote away', body, signature],
    ['both away', body, ''],
  ])('keeps Markdown and its plain ending apart after changing %s', async (_what, text, plain) => {
    const content = editedContent(await shown({ body, signature, quote }), `${text}\n\n${plain}`);
    expect({ ...content, body: content.body.trim() }).toEqual({ body: text, format: 'markdown', quote: plain });
    expect((await shown(content)).markdown.source).toBe(text);
  });

  test('takes a folded quote as part of the ending', async () => {
    const folded = { ...(await shown({ body, quote })), body, foldedQuote: quote };
    expect(editedContent(folded, `*Yes*\n\n${quote}`).quote).toBe(quote);
  });

  test('leaves plain text plain', async () => {
    expect(editedContent(await shown({ body, format: 'text' }), '*a*')).toEqual({ body: '*a*', format: 'text' });
  });
});
