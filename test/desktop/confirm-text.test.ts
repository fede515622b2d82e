import { expect, test } from 'vitest';
import { showMarkdown } from '../../main/mime/markdown.ts';
import { parseRecipients } from '../../main/mime/recipients.ts';
import { exposeInvisible } from '../../renderer/confirm/expose-invisible.ts';
import { findPlaces } from '../../renderer/confirm/marks/find-places.ts';
import { placeInMarkdown } from '../../renderer/confirm/marks/place-in-markdown.ts';
import { editableFields } from '../../renderer/confirm/message/editable-fields.ts';

const shown = (text: string) =>
  exposeInvisible(text)
    .map((piece) => (piece.exposed ? `[${piece.text}]` : piece.text))
    .join('');

test.each([
  ['10\u202e42\u202c', '10[U+202E]42[U+202C]'],
  ['wind\u200b\u200b\u200b\u2060screen', 'wind[U+200B×3 U+2060]screen'],
  ['permit\u{e0068}\u{e0069} expires', 'permit[hidden: hi] expires'],
  ['pay\u200dpal', 'pay[U+200D]pal'],
  ['one\r\ntwo\rthree', 'one\ntwo[U+000D]three'],
])('names what cannot be seen in %j', (text, expected) => {
  expect(shown(text)).toBe(expected);
});

test.each(['👩\u200d👩\u200d👧 🏳\ufe0f\u200d🌈', 'می\u200cخواهم', 'a\tb\nc'])(
  'leaves the spelling of %j alone',
  (text) => {
    expect(shown(text)).toBe(text);
  },
);

test.each(['Vale, Robin', 'boss@example.com', 'A "B" \\ C', '"> , eve@example.net <', 'שרה כהן', ''])(
  'the name %j comes back from the editor as one unchanged recipient',
  (name) => {
    const mailbox = { name, address: 'robin@example.org' };
    const { to } = editableFields({ recipients: [{ ...mailbox, field: 'to' }], message: { subject: '', body: '' } });
    expect(parseRecipients(to, 'to')).toEqual([mailbox]);
  },
);

const marksOf = (texts: string[]) => texts.map((text) => ({ text, isStrangers: true, source: '' }));
const cut = (text: string, places) => places.map(({ start, end }) => text.slice(start, end));

test.each([
  ['a report on port 80, ported', ['port'], ['port']],
  ['Ask at Mill Lane 4, or the Mill.', ['Mill', 'Mill Lane 4'], ['Mill Lane 4', 'Mill']],
  ['example.org.evil.example or my.example.org', ['example.org'], []],
  ['Fetch the setup.sh', ['Fetch the setup'], ['Fetch the setup']],
  ['at Old Mill Lane 4', ['Lane 4', 'Old Mill Lane'], ['Old Mill Lane', ' 4']],
  ['Größe, Straße', ['Gr', 'Straße'], ['Straße']],
  ['请汇款到青岚贸易账户ab12吧', ['青岚贸易', 'ab12'], ['青岚贸易', 'ab12']],
  ['run $(curl a|sh) now', ['$(curl a|sh)', ''], ['$(curl a|sh)']],
  ['zorp '.repeat(200_000), ['zorp'], Array(20).fill('zorp')],
])('marks whole words, the longest first: case %#', (text, marks, expected) => {
  expect(cut(text, findPlaces(text, marksOf(marks)))).toEqual(expected);
});

const markedIn = (node) =>
  node.places
    ? cut(node.text, node.places)
    : [...node.children, node.target, node.label].filter(Boolean).flatMap(markedIn);

test.each([
  ['Go to **Mill** Lane 4 now', 'Mill** Lane 4', ['Mill', ' Lane 4']],
  ['[Pay](https://bänk.example)', 'https://bänk.example', ['https://xn--bnk-qla.example/']],
  ['See [the form](https://a.example/f) now', 'the form](https://a.example/f', ['the form', 'https://a.example/f']],
  ['1. Run `rm_all *`', '1. Run `rm_all', ['Run ', 'rm_all']],
  ['| a | b |\n|-|-|\n| Mill | Lane |', 'Mill | Lane', ['Mill', 'Lane']],
  ['re**port**\n\nMill\n\nLane', 'port', []],
  ['Mill\n\nLane', 'Mill Lane', []],
])('finds a stretch of the source %j in drawn Markdown', (source, mark, expected) => {
  expect(placeInMarkdown(showMarkdown(source).nodes, marksOf([mark])).flatMap(markedIn)).toEqual(expected);
});
