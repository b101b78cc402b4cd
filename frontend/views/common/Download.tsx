import type { Outputs } from '../../analysis/tables.ts';
import { breathe } from '../../work.ts';
import { engine } from '../state/engine.ts';
import { Select } from './controls.tsx';

async function download(name: string, lines: Iterable<string>): Promise<void> {
  const parts: Blob[] = [];
  let text = '';
  for (const line of lines) {
    text += line;
    if (text.length < 2 ** 16) continue;
    parts.push(new Blob([text]));
    text = '';
    await breathe(engine);
  }
  const href = URL.createObjectURL(new Blob([...parts, text]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function Download({ outputs }: { outputs: Outputs }) {
  return (
    <Select
      bare
      label="Download"
      placeholder="Download…"
      value=""
      options={Object.keys(outputs).map((name) => [name, name])}
      onChange={(name) => void download(name, outputs[name]?.() ?? [])}
    />
  );
}
