import { piecesOf, type Output, type Outputs } from '../../analysis/outputs.ts';
import { breathe } from '../../work.ts';
import { save } from '../export/save.ts';
import { engine } from '../state/engine.ts';
import { Select } from './controls.tsx';

async function download(name: string, output: Output): Promise<void> {
  if (output.kind === 'binary') return save(name, await output.blob());
  const parts: Blob[] = [];
  for (const piece of piecesOf(output)) {
    parts.push(new Blob([piece]));
    await breathe(engine);
  }
  save(name, new Blob(parts));
}

export function Download({ outputs }: { outputs: Outputs }) {
  return (
    <Select
      bare
      label="Download"
      placeholder="Download…"
      value=""
      options={Object.keys(outputs).map((name) => [name, name])}
      onChange={(name) => outputs[name] && void download(name, outputs[name])}
    />
  );
}
