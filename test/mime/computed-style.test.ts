import { describe, expect, test } from 'vitest';
import { htmlToText } from '../../main/mime/html/html-to-text.ts';
import { Budget } from '../../main/mime/limits.ts';

const read = (html: string) => htmlToText(html, new Budget(), (text) => text);
const styled = (style: string, inner = 'walrus') => `<div style="${style}">${inner}</div>`;
const nested = (...styles: string[]) => styles.reduceRight((inner, style) => styled(style, inner), 'walrus');
const sheet = (css: string, body = '<p>walrus</p>') => `<style>${css}</style>${body}`;
const times = (count: number, each: (n: number) => string) => Array.from({ length: count }, (_, n) => each(n)).join('');
const HIDDEN = { text: '', hiddenText: 'walrus' };
const SHOWN = { text: 'walrus', hiddenText: '' };

describe('variables', () => {
  test.each([
    nested('--a:none;display:var(--a)'),
    nested('display:VAR( --a );--a:NONE'),
    nested('--a:none;--A:block;display:var(--a)'),
    nested('--é:none;display:var(--é)'),
    nested('--a:none', '', 'display:var(--a)'),
    nested('--a:none', '--a:inherit;display:var(--a)'),
    nested('--a:block', '--a:initial;display:var(--a,none)'),
    nested('--a:none;--b:var(--a)', '--a:block;display:var(--b)'),
    nested('display:var(--a,var(--b,none))'),
    nested('display:var(--a,none'),
    nested('--on: ;--a:var(--on) none;display:var(--a,block)'),
    nested('--a:var(--a);display:var(--a,none)'),
    nested('--a:var(--b,block);--b:var(--a,block);display:var(--a,none)'),
    nested('--a:var(--a);--b:var(--a,none);display:var(--b)'),
    nested("--a:none;--b:';--a:block;';display:var(--a)"),
    nested('--c:255;color:rgb(var(--c),var(--c),var(--c))'),
    nested('--c:#123;color:var(--c);background:var(--c)'),
    nested('color:#fff;background:#000;background:var(--missing)'),
    nested('color:#fff', 'color:#000;color:var(--missing)'),
    nested('color:#fff', '--a:banana;color:var(--a)'),
    nested('color:#fff;-webkit-text-fill-color:var(--missing)'),
    nested('font-size:0', '--a:red;font-size:var(--a)'),
    nested('--s:1px;font:var(--s)/1 Arial'),
    nested('--m:0 0 0 -9999px;margin:var(--m)'),
    nested('--s:0;transform:scale(var(--s))'),
    sheet(':root{--a:0} p{opacity:var(--a)}'),
    sheet('html{--a:0} body{--b:var(--a)} p{opacity:var(--b)}'),
    sheet('p{--a:0!important}', '<p style="--a:1;opacity:var(--a)">walrus</p>'),
    sheet('@property --a{syntax:"*";inherits:false;initial-value:0} body{--a:1} p{opacity:var(--a)}'),
  ])('hide: %s', (html) => expect(read(html)).toMatchObject(HIDDEN));

  test.each([
    nested('--a:none'),
    nested('--A:none;display:var(--a)'),
    nested('--a:block;display:var(--a,none)'),
    nested('--a:none', '--a:block;display:var(--a)'),
    styled('--a:none', '') + nested('display:var(--a)'),
    nested('display:none;display:var(--missing)'),
    nested('--a:var(--b,none);--b:var(--a,none);display:var(--a)'),
    nested('--a:no;--b:ne;display:var(--a)var(--b)'),
    nested('--c:#123;color:#fff;background:var(--c)'),
    nested('--c:url(a.png);color:#fff;background:var(--c)'),
    nested('--m:-9999px;margin:var(--m);margin-top:0;margin-left:0'),
    nested('position:var(--missing);left:-9999px'),
    nested('color:#fff', '--c:CanvasText;color:var(--c)'),
    sheet(':root{--c:#111} @media (prefers-color-scheme:dark){:root{--c:#fff}} p{color:var(--c)}'),
    sheet(':root{--a:0} p{--a:1;opacity:var(--a)}'),
  ])('do not hide: %s', (html) => expect(read(html)).toMatchObject(SHOWN));
});

describe('arithmetic', () => {
  test.each([
    ...[
      'font-size:calc(1em - 15px)',
      'font-size:calc(100% - 1rem)',
      'font-size:calc(1px - 9px)',
      'font-size:min(1px, 2em)',
      'font-size:clamp(0px, 5vw, 2px)',
      'font-size:-webkit-calc(1px * 2)',
      'font:bold calc(1px / 1e9)/2 Arial',
      'opacity:calc(1 - 1)',
      'opacity:max(0%, 1%)',
      'opacity:calc(1px / 100px)',
      'opacity:calc(NaN)',
      'opacity:0;opacity:calc(1 +)',
      `opacity:calc(${'0 + '.repeat(150)}0)`,
      'filter:opacity(calc(0))',
      'max-height:calc(1px - 2px)',
      'overflow:hidden;width:min(100%, 1px)',
      'position:absolute;left:calc(-infinity * 1px)',
      'margin:0 0 0 calc(50% - 9999px)',
      'transform:translateX(calc(-100 * 1in))',
      'scale:calc(1 - 1)',
      'clip-path:inset(calc(25% * 2))',
      'position:absolute;clip:rect(calc(0px), 0, 0, min(0px, 1em))',
      'color:rgb(calc(200 + 55) 100% max(1, 300))',
      'color:rgba(0, 0, 0, calc(1 - 1))',
      'color:hsl(0 0% clamp(0%, 200%, 100%))',
      'color:rgb(from black calc(r + 255) calc(g + 255) calc(b + 255))',
      'color:oklch(1 0 0)',
      'background:color-mix(in srgb, black, black)',
      '--a:4px;--b:calc(var(--a) * 2);font-size:calc(var(--b) - 7px)',
    ].map((style) => nested(style)),
    nested('font-size:8px', 'font-size:calc(1em - 6px)'),
    '<img alt="walrus" style="width:calc(1px)">',
  ])('hides: %s', (html) => expect(read(html)).toMatchObject(HIDDEN));

  test.each([
    ...[
      'font-size:clamp(14px, 1vw, 20px)',
      'font-size:max(1px, 1em)',
      'font-size:calc(2vmin + 1ch)',
      'font-size:calc(1px +)',
      'opacity:calc(1 / 2)',
      'overflow:hidden;width:calc(100% - 600px)',
      'margin:0 calc(50% - 50vw)',
      'color:rgb(calc(255 - 200) 0 0)',
      'color:#fff;background:#000 calc(100% - 1px) 0',
    ].map((style) => nested(style)),
    nested('font-size:0', 'font-size:calc(1em + 12px)'),
  ])('does not hide: %s', (html) => expect(read(html)).toMatchObject(SHOWN));
});

describe('hostile styles', () => {
  test.each([
    ['doubling', () => nested(`--v0:x;${times(60, (n) => `--v${n + 1}:var(--v${n}) var(--v${n});`)}color:var(--v60)`)],
    ['a long chain', () => nested(`${times(50_000, (n) => `--v${n}:var(--v${n + 1});`)}color:var(--v0)`)],
    ['deep fallbacks', () => nested(`color:${'var(--a,'.repeat(50_000)}`)],
    ['a long sum', () => nested(`opacity:calc(${'0 + '.repeat(50_000)}0)`)],
    ['a long number', () => nested(`opacity:calc(${'1'.repeat(1_000_000)})`)],
    ['many sums', () => times(20_000, (n) => nested(`opacity:calc(${n} + 1)`))],
    ['a long value, often', () => sheet(`p{--a:${'x '.repeat(50_000)};top:var(--a)}`, '<p>a</p>'.repeat(5000))],
  ])('are refused: %s', (_name, build) => expect(() => read(build())).toThrow('too complex'));

  test.each([
    ['open brackets', () => nested(`opacity:calc(${'('.repeat(600)}`)],
    ['unused doubling', () => nested(times(60, (n) => `--v${n + 1}:var(--v${n}) var(--v${n});`))],
    ['one sum, often', () => sheet(':root{--a:2px} p{font-size:calc(1em + var(--a))}', '<p>walrus</p>'.repeat(20_000))],
    ['deep inheritance', () => `${styled('--a:1', '<b style="--b:1;opacity:var(--a)">'.repeat(990) + 'walrus')}`],
  ])('are read: %s', (_name, build) => expect(read(build()).text).toMatch(/walrus$/));
});
