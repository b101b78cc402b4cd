// The controls for the order of each axis and for the colours.
import { Check, Select, WholeNumber } from '../../views/common/controls.tsx';
import { sortsOf, type Arranged, type Choice } from './arrange.ts';
import { PALETTES, type Colouring, type PaletteName } from './colours.ts';
import type { Axis } from './model.ts';
import { formatValue } from './text.ts';

interface AxisProps {
  title: string;
  axis: Axis;
  arranged: Arranged;
  onChange: (patch: Partial<Choice>) => void;
}

export function AxisOptions({ title, axis, arranged, onChange }: AxisProps) {
  const { choice, strips, dendrogram } = arranged;
  const tracks = axis.tracks ?? [];
  const leaves = dendrogram?.tree.order.length ?? 0;
  const clusters = dendrogram?.clusters.length ?? 1;
  return (
    <fieldset>
      <legend>
        {title} ({axis.noun}s)
      </legend>
      <Select
        label="Sort by"
        value={choice.sort}
        options={sortsOf(axis)}
        onChange={(sort) => onChange(sort === 'tree' ? { sort, split: null } : { sort })}
      />
      {choice.sort !== 'tree' && (
        <Check checked={choice.reversed} onChange={(reversed) => onChange({ reversed })}>
          In reverse
        </Check>
      )}
      {tracks.length > 0 && (
        <Select
          label="Split by"
          value={choice.split ?? ''}
          options={[['', 'Nothing'], ...tracks.map(({ name }) => [name, name] as const)]}
          onChange={(split) => onChange({ split: split || null })}
        />
      )}
      {choice.sort === 'tree' && !dendrogram && (
        <p className="muted">
          Each group keeps the tree’s order. The tree returns without a split.
        </p>
      )}
      {leaves > 1 && (
        <WholeNumber
          label="Cut into clusters"
          value={Math.min(choice.clusters, leaves)}
          min={1}
          max={leaves}
          onChange={(count) => onChange({ clusters: count ?? 1 })}
        />
      )}
      {clusters > choice.clusters && (
        <p className="muted">Branches join at the same height, so the cut gives {clusters}.</p>
      )}
      {tracks.length > 0 && (
        <div className="heatmap-track-list" role="group" aria-label="Colour bars">
          <span className="muted">Colour bars</span>
          {tracks.map(({ name }) => (
            <Check
              key={name}
              checked={strips.some((strip) => strip.name === name)}
              onChange={(on) => onChange({ shown: { ...choice.shown, [name]: on } })}
            >
              {name}
            </Check>
          ))}
        </div>
      )}
    </fieldset>
  );
}

interface EndProps {
  label: string;
  value: number;
  /** What is wrong with a value, or nothing. */
  fault: (value: number) => string;
  onChange: (value: number) => void;
}

function RangeEnd({ label, value, fault, onChange }: EndProps) {
  const shown = formatValue(value).replace('−', '-');
  const finish = (input: HTMLInputElement) => {
    if (input.value === shown) return;
    input.setCustomValidity(input.value && fault(input.valueAsNumber));
    if (input.reportValidity()) onChange(input.valueAsNumber);
    else input.value = shown;
  };
  return (
    <label className="field">
      <span>{label}</span>
      <input
        key={shown}
        type="number"
        step="any"
        required
        defaultValue={shown}
        onBlur={(event) => finish(event.target)}
        onKeyDown={(event) => event.key === 'Enter' && finish(event.currentTarget)}
      />
    </label>
  );
}

interface ColourProps {
  colouring: Colouring;
  /** Whether the range lies evenly about zero, so that the neutral colour means no change. */
  centred: boolean;
  /** Whether cells share pixels when all are in view. */
  crowded: boolean;
  onChange: (patch: Partial<Colouring>) => void;
}

export function ColourOptions({ colouring, centred, crowded, onChange }: ColourProps) {
  const { palette, low, high, ternary, merge } = colouring;
  const palettes = Object.entries(PALETTES).filter(([, { diverging }]) => diverging || !ternary);
  return (
    <fieldset>
      <legend>Colours</legend>
      <Select
        label="Palette"
        value={palette}
        options={palettes.map(([name, { title }]) => [name as PaletteName, title])}
        onChange={(name) => onChange({ palette: name })}
      />
      {centred && !ternary && (
        <RangeEnd
          label="Full colour at ±"
          value={high}
          fault={(limit) => (limit > 0 ? '' : 'Give a number above 0.')}
          onChange={(limit) => onChange({ low: -limit, high: limit })}
        />
      )}
      {!centred && !ternary && (
        <>
          <RangeEnd
            label="Lowest"
            value={low}
            fault={(value) => (value < high ? '' : 'Give a number below the highest.')}
            onChange={(value) => onChange({ low: value })}
          />
          <RangeEnd
            label="Highest"
            value={high}
            fault={(value) => (value > low ? '' : 'Give a number above the lowest.')}
            onChange={(value) => onChange({ high: value })}
          />
        </>
      )}
      {crowded && (
        <Select
          label="A shared pixel shows"
          value={merge}
          options={[
            ['mean', 'The average'],
            ['extreme', ternary ? 'Any call' : 'The most extreme'],
          ]}
          onChange={(how) => onChange({ merge: how })}
        />
      )}
    </fieldset>
  );
}
