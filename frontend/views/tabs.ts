// The views of the workspace. A folder's tab.tsx adds its own.
import type { ComponentType } from 'react';
import type { InputFile, Source } from '../study/source.ts';
import type { Work } from '../work.ts';
import type { Section } from './share/ReportPage.tsx';
import { startOver } from './state/analysis.ts';
import { holdsOwnWork } from './state/store.ts';

export const SECTIONS = ['Data', 'Pathways', 'Signatures', 'Patients', 'Share', 'Learn'] as const;

export interface Tab {
  id: string;
  label: string;
  /** The heading, unless the view words its own. */
  title?: string;
  section: (typeof SECTIONS)[number];
  /** Its place within the section. */
  order: number;
  View: ComponentType;
  /** Whether it is of use with no study loaded. */
  standalone?: boolean;
  /** Takes the chosen or dropped files whose names match, and returns the others that it leaves. */
  opens?: {
    names: RegExp;
    open: (files: InputFile[], others: InputFile[]) => Promise<InputFile[]>;
  };
  /** What it holds besides the studies, as a part of the project file. */
  keep?: { give: () => Blob | null | Promise<Blob | null>; take: (kept: Blob) => Promise<void> };
  /** Its part of the report, or null if it has nothing to show. */
  report?: (work: Work) => Promise<Section | null>;
  /** The files and the samples that it holds besides the studies', whose names exports can code. */
  sources?: () => readonly Source[];
  names?: () => readonly string[];
  /** Whether closing the page now would lose something of the user's. */
  holdsWork?: () => boolean;
  /** Forgets what it holds, on Start over. */
  reset?: () => void;
}

const modules = import.meta.glob<{ tab?: Tab; tabs?: Tab[] }>('./*/tab.tsx', { eager: true });

export function allTabs(): Tab[] {
  return Object.values(modules)
    .flatMap(({ tab, tabs = [] }) => tab ?? tabs)
    .sort((a, b) => SECTIONS.indexOf(a.section) - SECTIONS.indexOf(b.section) || a.order - b.order);
}

/** Whether work can begin in this view. Before it has, there is nothing to share. */
export function isEntrance({ standalone, section }: Tab): boolean {
  return standalone === true && section !== 'Share';
}

export function holdsAnyWork(): boolean {
  return holdsOwnWork() || allTabs().some(({ holdsWork }) => holdsWork?.());
}

/** Asks first, if there is anything of the user's to lose. */
export function mayDiscardWork(): boolean {
  return !holdsAnyWork() || confirm('Close these files and their results?');
}

export function closeEverything(): void {
  startOver();
  for (const { reset } of allTabs()) reset?.();
}
