import { describe, expect, it } from 'vitest';
import { codeNames, renamer } from '../../frontend/analysis/codes.ts';
import { notesOutput, piecesOf, table } from '../../frontend/analysis/outputs.ts';
import { DEFAULT_SETTINGS } from '../../frontend/settings.ts';

function codesFor(samples, columns = {}, settings = {}) {
  const sheet = { columns: Object.entries(columns).map(([name, cells]) => ({ name, cells })) };
  const sources = [{ expression: { samples } }, { sheet }];
  return codeNames([{ sources, settings: { ...DEFAULT_SETTINGS, ...settings } }]);
}

describe('codes for names', () => {
  it('cover samples, rows without a sample, and subjects, but no group', () => {
    const codes = codesFor(
      ['biopsy 10', 'biopsy 2'],
      {
        key: ['biopsy 2', 'biopsy 10', 'biopsy 3'],
        'Patient ID': ['H-77', 'H-77', 'H-90'],
        who: ['ann', 'ann', 'bo'],
        response: ['yes', 'no', 'no'],
        'sample type': ['tumour', 'normal', 'tumour'],
      },
      { subjects: { kind: 'pair', column: 'Who' } },
    );
    expect([...codes.keys()].sort()).toEqual([
      'H-77',
      'H-90',
      'ann',
      'biopsy 10',
      'biopsy 2',
      'biopsy 3',
      'bo',
    ]);
    expect([codes.get('biopsy 2'), codes.get('biopsy 10')]).toEqual(['S001', 'S002']);
    expect(new Set(codes.values()).size).toBe(codes.size);
  });

  it('cover the subjects that a note would name, and the donors of paired ratios', () => {
    const twice = (list) => [...list, ...list];
    const ratios = { kind: 'groups', within: 'from', paired: true };
    const codes = codesFor(
      [],
      {
        Volunteer: twice(['Ann  Lee', 'Bea', 'Cyd', 'Bea', 'Bea']),
        'Hospital No': twice(['700101', '700102', '700103', '700104', '700105']),
        from: twice(['Dee', 'Dee', 'Eve', 'Eve', 'Eve']),
        case: twice(['yes', 'no', 'no', 'no', 'no']),
        weight: twice(['61.5', '70.2', '80.1', '55.3', '90.4']),
      },
      { signature: { ratios } },
    );
    const named = ['Ann Lee', 'Cyd', '700103', 'Eve'];
    expect([...named, 'yes', '61.5'].filter((name) => codes.has(name))).toEqual(named);
  });

  it('replace whole names only, in one pass', () => {
    const rename = renamer(codesFor(['S002', 'a:(b)', 'tum1', 'tum10', 'A']));
    expect(rename('tum10, tum1 and tum100; tum1_counts.txt')).toBe(
      'S005, S004 and tum100; S004_counts.txt',
    );
    expect(rename('“a:(b)” and “S002”')).toBe('“S002” and “S003”');
    expect(rename('A sample, “A”, is left out')).toBe('A sample, “S001”, is left out');
  });

  it('replace initials and other short names where signatures name their controls', () => {
    const rename = renamer(codesFor(['A', 'Al', 'C1', 'JS']));
    expect(['JS over C1', 'A; Al; C1; JS', 'lung: Al over A', 'of JS and'].map(rename)).toEqual([
      'S004 over S003',
      'S001; S002; S003; S004',
      'lung: S002 over S001',
      'of S004 and',
    ]);
  });

  it('replace a name that a figure has cut short', () => {
    const rename = renamer(codesFor(['ward four, bed one', 'ward four, bed two', 'ward nine']));
    expect(['ward four, bed o…', 'ward f…', 'Apopt…'].map(rename)).toEqual(['S001', '…', 'Apopt…']);
  });

  it('replace a name that is cut in its middle, or within a longer label', () => {
    const rename = renamer(codesFor(['Marchetti biopsy 4471', 'Marchetti biopsy 9902']));
    const labels = [
      'Marchetti…y 4471',
      'Cohort A: Marc…9902',
      'Cohort…psy 4471',
      '“Marchetti bi…” is left out',
    ];
    expect(labels.map(rename)).toEqual([
      'S001',
      'Cohort A: S002',
      'Cohort…S001',
      '“…” is left out',
    ]);
    expect(rename('TNF-alpha signalin…ia NF-kB')).toBe('TNF-alpha signalin…ia NF-kB');
  });

  it('leave numbers as they are in tables and notes', () => {
    const rename = renamer(codesFor(['2041', '7']));
    const text = (output) => [...piecesOf(output, rename)].join('');
    expect(
      text(
        table(() => [
          ['set', '2041', '7'],
          ['x', 2041, 7],
        ]),
      ),
    ).toBe('set\tS001\t7\nx\t2041\t7\n');
    expect(text(notesOutput([{ text: 'p is 0.2041.', names: ['2041 (no value)'] }]))).toBe(
      'p is 0.2041.\n    S001 (no value)\n',
    );
  });
});
