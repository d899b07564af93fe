// The parts of the project that follow from the code. `npm run generate` writes them, and a test keeps them current.
import fs from 'node:fs';
import path from 'node:path';
import * as prettier from 'prettier';
import { configKeys } from '../src/core/documents/config';
import { TOOLS } from '../src/operations/agent/tools';
import { inputSchema, toolName } from '../src/operations/tool-input';
import { type ManifestWords, manifestWords, worded } from './manifest-words';
import { CONFIG_DEFAULTS, type Manifest, reference } from './reference';

export const root = path.resolve(import.meta.dirname, '..');

function manifest(): Manifest {
  const current = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
  current.contributes.languageModelTools = TOOLS.map((tool) => ({
    name: toolName(tool),
    toolReferenceName: toolName(tool),
    displayName: `%tool.${tool.verb}.name%`,
    userDescription: `%tool.${tool.verb}.description%`,
    modelDescription: tool.description,
    canBeReferencedInPrompt: true,
    when: 'gateboard.hasBoard',
    inputSchema: inputSchema(tool),
  }));
  return current;
}

function englishWords(): ManifestWords {
  const written = Object.entries(manifestWords()).filter(([key]) => !key.startsWith('tool.'));
  const ofTools = TOOLS.flatMap(({ verb, title }) => [
    [`tool.${verb}.name`, `Gateboard: ${title}`],
    [`tool.${verb}.description`, title],
  ]);
  return Object.fromEntries([...written, ...ofTools]);
}

function configSchema(): object {
  const typeOf = (value: unknown): object => {
    if (Array.isArray(value)) return { type: ['array', 'string'], items: { type: 'string' } };
    return { type: typeof value === 'number' ? ['number', 'string'] : typeof value };
  };
  const properties = Object.entries(configKeys()).map(([key, description]) => [
    key,
    { description, ...typeOf(CONFIG_DEFAULTS[key]), default: CONFIG_DEFAULTS[key] },
  ]);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Gateboard settings',
    type: 'object',
    properties: Object.fromEntries(properties),
  };
}

export async function generatedFiles(): Promise<Record<string, string>> {
  const files: Record<string, string> = {
    'package.json': JSON.stringify(manifest()),
    'package.nls.json': JSON.stringify(englishWords(), null, 2),
    'media/config.schema.json': JSON.stringify(configSchema()),
    'docs/reference.md': reference(worded(manifest(), englishWords())),
  };
  for (const [file, text] of Object.entries(files)) {
    const filepath = path.join(root, file);
    files[file] = await prettier.format(text, { ...(await prettier.resolveConfig(filepath)), filepath });
  }
  return files;
}
