import { describe, expect, it } from 'vitest';
import { startWork } from '../support/engine.js';
import { groups, margin, NULL_DESIGNS, rejectionRate } from '../support/simulate.js';

const { pool } = startWork(1);
const RUNS = 600;

describe('the family-wise error', () => {
  it.each(Object.entries(NULL_DESIGNS))(
    'is one in twenty among correlated sets: %s',
    async (_, design) => {
      const { guarded, plain } = await rejectionRate(pool, { design, correlation: 0.5 }, RUNS);
      expect(Math.abs(plain - 0.05)).toBeLessThan(margin(0.05, RUNS));
      expect(guarded).toBeLessThanOrEqual(plain);
    },
  );

  it('is held down by the guard when the small group is noisier', async () => {
    const design = groups('welch', 5, 20);
    const { guarded, plain } = await rejectionRate(pool, { design, spread: 2 }, RUNS);
    expect(plain).toBeGreaterThan(0.2);
    expect(guarded).toBeLessThan(0.05);
  });
});
