import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../scripts/root.js';
import { scratchDir } from './support/profile.ts';

/** The engine's folders, highest first. Each may import from its own layer and those below. */
const LAYERS = [
  'engine',
  'mcp',
  'actions',
  'approvals',
  'provenance',
  'access',
  'mail calendar contacts collections',
  'accounts',
  'providers mime store',
].map((layer) => layer.split(' ').map((name) => `main/${name}`));
const FOLDERS = [...readdirSync(join(ROOT, 'main')).map((name) => `main/${name}`), 'preload', 'renderer', 'shared'];
const layerOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));
const source = (from, path) => '../'.repeat(from.split('/').length) + path;

function mayImport(from, to) {
  if (from === to || to === 'shared') return true;
  if (layerOf(from) >= 0) return layerOf(to) >= layerOf(from);
  return from === 'main/desktop' && to === 'main/bridge';
}

/** Those of the imports, each a folder and what a file in it imports, that the linter lets through. */
function accepted(imports) {
  const cwd = scratchDir();
  copyFileSync(join(ROOT, '.oxlintrc.json'), join(cwd, '.oxlintrc.json'));
  const fileOf = ([folder], index) => `${folder}/case-${index}.ts`;
  imports.forEach((each, index) => {
    const file = join(cwd, fileOf(each, index));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `export { thing } from '${each[1]}';\n`);
  });
  const { stdout } = spawnSync(process.execPath, [join(ROOT, 'node_modules/oxlint/bin/oxlint'), '--format=json'], {
    cwd,
    encoding: 'utf8',
  });
  const refused = JSON.parse(stdout).diagnostics.map(({ filename }) => filename.replaceAll('\\', '/'));
  return imports.filter((each, index) => !refused.includes(fileOf(each, index)));
}

test('imports between folders run one way', () => {
  const pairs = FOLDERS.flatMap((from) => [...FOLDERS, 'test'].flatMap((to) => (from === to ? [] : [[from, to]])));
  const asImport = ([from, to]) => [from, source(from, `${to}/thing.ts`)];
  expect(accepted(pairs.map(asImport))).toEqual(pairs.filter(([from, to]) => mayImport(from, to)).map(asImport));
});

test.each([
  ['main/providers/transport/smtp.ts', ['main/actions']],
  ['main/providers/smtp/session.ts', ['main/actions']],
])('%s is in reach only of %s, even for a new folder', (path, allowed) => {
  const imports = [...FOLDERS, 'main/new'].map((from) => [from, source(from, path)]);
  expect(accepted(imports).map(([from]) => from)).toEqual(allowed);
});

test('only the desktop and the preloads import Electron', () => {
  const imports = [...FOLDERS, 'main/new'].map((from) => [from, 'electron']);
  expect(accepted(imports).map(([from]) => from)).toEqual(['main/desktop', 'preload']);
});

test('the architecture page names every folder', () => {
  const firstColumn = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8')
    .match(/^\|[^|]+/gm)
    .join('');
  expect(FOLDERS.filter((folder) => !firstColumn.includes(`\`${folder}\``))).toEqual([]);
});
