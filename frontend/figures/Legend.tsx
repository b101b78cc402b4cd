import type { Band } from './bands.ts';

export function Legend({ bands }: { bands: readonly Band[] }) {
  return (
    <ul className="legend">
      {bands.map(({ label, colour, samples }) => (
        <li key={label}>
          <i style={{ background: colour }} />
          {label} ({samples.length})
        </li>
      ))}
    </ul>
  );
}
