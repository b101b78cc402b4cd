import { useMemo, useState } from 'react';
import { looksLikeSubjects } from '../../analysis/repeats.ts';
import { countOf } from '../../collections.ts';
import { groupingColumns } from '../../figures/bands.ts';
import { counted } from '../../messages.ts';
import type { Question, Subjects } from '../../settings.ts';
import type { Column, Level, Samples } from '../../study/columns.ts';
import { Check, Select } from '../common/controls.tsx';
import { update } from '../state/analysis.ts';
import { useStore } from '../state/store.ts';
import { Covariates } from './Covariates.tsx';
import { DesignAdvice } from './DesignAdvice.tsx';
import { EventFields } from './EventFields.tsx';
import {
  askableColumns,
  assumedKind,
  eventColumns,
  groupsOf,
  kindsFor,
  makeQuestion,
} from './questions.ts';

const KINDS: Record<Question['kind'], string> = {
  compare: 'Two groups (t test)',
  anova: 'All groups (ANOVA)',
  correlate: 'Correlation',
  survival: 'Survival (Cox)',
};

function Groups({
  question,
  groups,
}: {
  question: Question & { kind: 'compare' };
  groups: Level[];
}) {
  const options = groups.map(
    ({ label, samples }) => [label, `${label} (${samples.length})`] as const,
  );
  const { a, b } = question;
  // Choosing the other side's group swaps the two.
  const set = (next: { a: string; b: string }) =>
    update({ question: { ...question, ...(next.a === next.b ? { a: b, b: a } : next) } });
  return (
    <>
      <Select
        label="Group"
        value={a}
        options={options}
        onChange={(label) => set({ a: label, b })}
      />
      <Select
        label="Reference"
        value={b}
        options={options}
        onChange={(label) => set({ a, b: label })}
      />
    </>
  );
}

function SubjectsField({ question, columns }: { question: Question; columns: Column[] }) {
  const subjects = useStore((state) => state.settings.subjects);
  const repeating = columns.filter(({ name, labels }) => {
    const distinct = new Set(labels.filter(Boolean)).size;
    return name !== question.column && distinct > 2 && distinct < countOf(labels, Boolean);
  });
  repeating.sort((a, b) => Number(looksLikeSubjects(b)) - Number(looksLikeSubjects(a)));
  const names = [
    ...new Set([
      ...repeating.map(({ name }) => name),
      ...('column' in subjects ? [subjects.column] : []),
    ]),
  ];
  if (names.length === 0) return null;

  const choices: [Subjects, string][] = [
    [{ kind: subjects.kind === 'independent' ? 'independent' : 'unstated' }, 'Independent'],
    ...(question.kind === 'compare'
      ? names.map((column): [Subjects, string] => [{ kind: 'pair', column }, `Paired by ${column}`])
      : []),
    ...names.map((column): [Subjects, string] => [
      { kind: 'subject', column },
      `Averaged by ${column}`,
    ]),
  ];
  return (
    <Select
      label="Samples are"
      value={JSON.stringify(subjects)}
      options={choices.map(([choice, text]) => [JSON.stringify(choice), text])}
      onChange={(choice) => update({ subjects: JSON.parse(choice) as Subjects })}
    />
  );
}

export function QuestionForm({ samples }: { samples: Samples }) {
  const { question, labelCase, subjects, adjust, contrasts, correlateBy } = useStore(
    (state) => state.settings,
  );
  const [undecided, setUndecided] = useState('');
  const columns = useMemo(() => askableColumns(samples), [samples]);
  const groupings = useMemo(() => groupingColumns(samples), [samples]);
  if (columns.length === 0 && !question) {
    return (
      <p className="muted">
        Nothing tells the samples apart yet. Add a sample sheet, or type the groups.
      </p>
    );
  }

  const column = samples.columns.find(({ name }) => name === (question?.column ?? undecided));
  const groups = column ? groupsOf(column, labelCase) : [];
  const events = column?.numbers ? eventColumns(columns, column) : [];
  const kinds = column ? kindsFor(column, groups, events) : [];
  const blanks = countOf(column?.labels ?? [], (label) => label === null);

  // Whether repeated subjects matter depends on the question, so a new one asks afresh.
  const ask = (next: Question | null) =>
    update({
      question: next,
      subjects: subjects.kind === 'subject' ? subjects : { kind: 'unstated' },
      adjust: adjust.filter((name) => name !== next?.column),
      eventIs: [],
      correlateBy: null,
      moderated: false,
    });
  const chooseColumn = (name: string) => {
    const next = columns.find((each) => each.name === name);
    const levels = next ? groupsOf(next, labelCase) : [];
    const outcomes = next ? eventColumns(columns, next) : [];
    const kind = next && assumedKind(next, levels, outcomes);
    setUndecided(name);
    ask(kind ? makeQuestion(kind, name, levels, outcomes) : null);
  };

  return (
    <div className="form">
      <Select
        label="Column"
        value={column?.name ?? ''}
        options={[
          ['', column ? 'No question' : 'Choose a column…'],
          ...columns.map(({ name }) => [name, name] as const),
        ]}
        onChange={chooseColumn}
      />
      {column && (kinds.length > 1 || !question) && (
        <Select
          label="Test"
          placeholder={`${groups.length} values: choose…`}
          value={question?.kind ?? ''}
          options={kinds.map((kind) => [kind, KINDS[kind]])}
          onChange={(kind) => ask(makeQuestion(kind, column.name, groups, events))}
        />
      )}
      {question?.kind === 'compare' && <Groups question={question} groups={groups} />}
      {question?.kind === 'correlate' && (
        <Select
          label="Method"
          value={question.method}
          options={[
            ['pearson', 'Linear (Pearson)'],
            ['spearman', 'By ranks (Spearman)'],
          ]}
          onChange={(method) => update({ question: { ...question, method } })}
        />
      )}
      {question?.kind === 'correlate' && groupings.length > 0 && (
        <Select
          label="Also within"
          value={correlateBy ?? ''}
          options={[['', 'No groups'], ...groupings.map(({ name }) => [name, name] as const)]}
          onChange={(name) => update({ correlateBy: name || null })}
        />
      )}
      {question?.kind === 'anova' && (
        <Check checked={contrasts} onChange={(on) => update({ contrasts: on })}>
          Also compare every two groups
        </Check>
      )}
      {question?.kind === 'survival' && events.some(({ name }) => name === question.event) && (
        <EventFields question={question} samples={samples} candidates={events} />
      )}
      {question && <SubjectsField question={question} columns={columns} />}
      {question && <Covariates question={question} columns={columns} />}
      {blanks > 0 && (
        <p className="muted small">{counted(blanks, 'sample')} with no value will not be tested.</p>
      )}
      {question && <DesignAdvice />}
    </div>
  );
}
