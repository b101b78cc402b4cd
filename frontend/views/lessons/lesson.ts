import type { PlotOptions } from '@observablehq/plot';
import type { ReactNode } from 'react';
import { Analyser } from '../../analysis/analyser.ts';
import type { StudyInput } from '../../analysis/signature/make.ts';
import { INFLUENZA, readShipped, type Example } from '../../catalogue.ts';
import type { LegendItem } from '../../figures/Figure.tsx';
import type { HeatmapModel } from '../../figures/heatmap/model.ts';
import { DEFAULT_SETTINGS } from '../../settings.ts';
import type { Work } from '../../work.ts';
import { engine } from '../state/engine.ts';
import type { Choices } from './store.ts';

export interface PlotFigure {
  name: string;
  options: PlotOptions;
  legend?: LegendItem[];
  /** Gets the x value under a pointer that is dragged across the plot. */
  onDrag?: (x: number) => void;
}

/** What a lesson shows for the student's choices, on screen and in the report alike. */
export interface Scene {
  controls: ReactNode;
  /** Shown where it cannot be missed. */
  caution?: string | undefined;
  /** The choices, and what came of them. */
  findings: string[];
  /** Those of one row stand side by side. */
  figures: (PlotFigure | HeatmapModel)[][];
  /** Each with its answer, which holds whatever the choices are. */
  questions: [string, string][];
}

export interface Lesson {
  id: string;
  title: string;
  example: Example;
  text: string[];
  terms: Record<string, string>;
  draw: (work: Work, choices: Choices) => Promise<Scene>;
}

/** Computes once, for all lessons, unless it fails. */
export function once<T>(compute: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () =>
    (result ??= compute().catch((error: unknown) => {
      result = undefined;
      throw error;
    }));
}

/** An example's first study, apart from whatever the user has open. */
export async function readExample({ name, files, settings }: Example): Promise<StudyInput> {
  const sources = await Promise.all(files.map((file) => readShipped(engine, file)));
  return {
    name,
    sources,
    settings: { ...DEFAULT_SETTINGS, ...settings },
    analyser: new Analyser(),
  };
}

export const influenza = once(async () => {
  const { analyser, sources, settings } = await readExample(INFLUENZA);
  const result = await analyser.run(engine, sources, settings);
  const { activity, answer } = result;
  if (activity.method !== 'plage' || !answer) throw new Error('The example has no PLAGE test.');
  return { ...result, activity, answer };
});
