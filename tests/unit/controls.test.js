import { expect, it } from 'vitest';
import { findContrasts, smallestGroupAmong } from '../../frontend/analysis/signature/contrasts.ts';
import { suggestRatios } from '../../frontend/analysis/signature/suggest.ts';
import { formatLog10 } from '../../frontend/analysis/signature/wording.ts';

function samplesOf(names, sheet = {}) {
  const columns = Object.entries({ sample: names, ...sheet }).map(([name, labels]) => ({
    name,
    labels,
    numbers: null,
  }));
  return { names, positions: [...names.keys()], columns };
}

/** Each suggestion, as "sample/control+control" for each treated sample. */
function suggested(names, sheet) {
  const samples = samplesOf(names.split(' '), sheet);
  return suggestRatios(samples, null, false).map(({ plan }) =>
    findContrasts(samples, plan, 'keep')
      .list.map(({ sample, controls }) => `${sample}/${controls.join('+')}`)
      .join(' '),
  );
}

it.each([
  ['D1_ctrl D1_LPS D2_LPS D2_ctrl', 'D1_LPS/D1_ctrl D2_LPS/D2_ctrl'],
  [
    'LPS.donor.2 LPS.donor.1 NT.donor.1 NT.donor.2',
    'LPS.donor.2/NT.donor.2 LPS.donor.1/NT.donor.1',
  ],
  ['A_0h A_6h B_0h B_6h', 'A_6h/A_0h B_6h/B_0h'],
  ['X_mock1 X_mock2 X_wt1 Y_mock1 Y_RSV1', 'X_wt1/X_mock1+X_mock2 Y_RSV1/Y_mock1'],
])('finds the controls in the names %s', (names, pairs) => {
  expect(suggested(names)[0]).toBe(pairs);
});

it('takes numbers for replicates first, and offers them as pairs too', () => {
  expect(suggested('ctrl1 ctrl2 dex1 dex2')).toEqual([
    'dex1/ctrl1+ctrl2 dex2/ctrl1+ctrl2',
    'dex1/ctrl1 dex2/ctrl2',
  ]);
});

it('suggests nothing when no name or column speaks of a control', () => {
  expect(suggested('a b c d', { sex: ['f', 'm', 'f', 'm'] })).toEqual([]);
});

it('prefers the sheet’s pairs, and offers pooled controls after them', () => {
  const sheet = {
    treatment: ['untreated', 'LPS', 'LPS', 'untreated'],
    donor: ['x', 'y', 'x', 'y'],
  };
  expect(suggested('a b c d', sheet)).toEqual(['b/d c/a', 'b/a+d c/a+d']);
});

it('reads pairs from GEO’s titles', () => {
  const title = ['DC, untreated, donor 1', 'DC, untreated, donor 2', 'DC, R848, donor 2'];
  expect(suggested('GSM1 GSM2 GSM3', { title })[0]).toBe('GSM3/GSM2');
});

it('counts donors together, but not experiments, in the smallest group', () => {
  const list = [1, 2, 3].map((i) => ({ sample: `t${i}`, controls: [`c${i}`], condition: 'LPS' }));
  expect(smallestGroupAmong(list, true)).toBe(3);
  expect(smallestGroupAmong(list, false)).toBe(1);
});

it('names listed samples that a filter has removed', () => {
  const contrasts = [1, 2].map((i) => ({ sample: `t${i}`, controls: [`c${i}`], condition: '' }));
  const plan = { kind: 'listed', contrasts, paired: true };
  const { list, notes } = findContrasts(samplesOf(['t1', 'c1', 't2']), plan, 'keep');
  expect(list).toEqual(contrasts.slice(0, 1));
  expect(notes.map(({ names }) => names)).toEqual([['c2'], ['t2']]);
});

it('prints probabilities far below the smallest double', () => {
  expect([-578.4937847, -4.0001, -1].map(formatLog10)).toEqual(['3.2e−579', '1.0e−4', '0.10']);
});
