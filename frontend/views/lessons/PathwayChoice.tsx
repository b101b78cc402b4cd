import { byName } from '../../collections.ts';
import type { MatchedSet } from '../../study/sets.ts';
import { Select } from '../common/controls.tsx';

interface Props {
  sets: readonly MatchedSet[];
  value: string;
  onChange: (name: string) => void;
}

export function PathwayChoice({ sets, ...props }: Props) {
  const sorted = sets.toSorted((a, b) => byName(a.title, b.title));
  return (
    <Select label="Pathway" options={sorted.map(({ name, title }) => [name, title])} {...props} />
  );
}
