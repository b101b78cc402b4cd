// The colours of annotation tracks, and the groups into which they split an axis.
import { at, byName, positionsOf, unique } from '../../collections.ts';
import { GROUP_COLOURS, groupColour } from '../palette.ts';
import { hexOf, ramp } from './colours.ts';
import type { Track } from './model.ts';
import { formatValue } from './text.ts';

export const NO_VALUE = 'no value';

/** Single hues from ColorBrewer, none of them the cells' blue or red. */
const RAMPS = ['e5f5e0 74c476 00441b', 'efedf5 9e9ac8 3f007d', 'fff7bc fe9929 662506'];
const RAMP_STEPS = 32;
/** A measurement with more values than this is split at its quartiles. */
const MOST_VALUES = 12;

export type Strip = { name: string } & (
  | {
      kind: 'levels';
      levels: { label: string; colour: string }[];
      /** Each item's level, or NaN. */
      values: readonly number[];
    }
  | { kind: 'numbers'; low: number; high: number; colours: string[]; values: readonly number[] }
);

/** Each track goes on through the palette where the one before it stopped. */
export function stripsOf(tracks: readonly Track[]): Strip[] {
  let [colours, ramps] = [0, 0];
  return tracks.map((track): Strip => {
    const { name } = track;
    if ('numbers' in track) {
      const known = track.numbers.filter(Number.isFinite);
      return {
        name,
        kind: 'numbers',
        low: known.reduce((a, b) => Math.min(a, b), known[0] ?? 0),
        high: known.reduce((a, b) => Math.max(a, b), known[0] ?? 0),
        colours: Array.from(ramp(at(RAMPS, ramps++ % RAMPS.length), RAMP_STEPS), hexOf),
        values: track.numbers,
      };
    }
    const present = positionsOf(track.labels);
    const given = [...(track.levels ?? track.colours?.keys() ?? [])].filter((label) =>
      present.has(label),
    );
    const labels = unique([...given, ...[...present.keys()].sort(byName)]);
    const index = new Map(labels.map((label, level) => [label, level]));
    const few = labels.length <= GROUP_COLOURS.length;
    const levels = labels.map((label, level) => ({
      label,
      colour:
        track.colours?.get(label) ??
        groupColour(few ? (colours + level) % GROUP_COLOURS.length : level),
    }));
    if (!track.hidden) colours += labels.length;
    const values = track.labels.map((label) => index.get(label ?? '') ?? NaN);
    return { name, kind: 'levels', levels, values };
  });
}

export function describeItem(strip: Strip, item: number): string {
  const value = strip.values[item] ?? NaN;
  if (Number.isNaN(value)) return NO_VALUE;
  return strip.kind === 'levels' ? at(strip.levels, value).label : formatValue(value, 6);
}

export interface Group {
  title: string;
  items: number[];
}

/** Items keep their order within a group. Those without a value come last. */
export function splitBy(strip: Strip, items: readonly number[]): Group[] {
  const valueOf = (item: number) => strip.values[item] ?? NaN;
  const known = items.filter((item) => !Number.isNaN(valueOf(item)));
  const sorted = Float64Array.from(known, valueOf).sort();
  let tops = unique(sorted);
  if (strip.kind === 'numbers' && tops.length > MOST_VALUES)
    tops = unique([1, 2, 3, 4].map((q) => at(sorted, Math.ceil((q * sorted.length) / 4) - 1)));

  const members = new Map(tops.map((top) => [top, [] as number[]]));
  for (const item of known) {
    const value = valueOf(item);
    const group = members.get(value) ?? members.get(tops.find((top) => value <= top) ?? NaN);
    group?.push(item);
  }
  const groups = Array.from(members, ([top, inside]) => {
    if (strip.kind === 'levels') return { title: at(strip.levels, top).label, items: inside };
    const least = inside.reduce((a, item) => Math.min(a, valueOf(item)), top);
    return { title: unique([least, top].map((v) => formatValue(v))).join(' to '), items: inside };
  });
  const blank = items.filter((item) => Number.isNaN(valueOf(item)));
  return blank.length > 0 ? [...groups, { title: NO_VALUE, items: blank }] : groups;
}
