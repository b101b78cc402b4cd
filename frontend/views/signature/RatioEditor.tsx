import { useState } from 'react';
import { findContrasts } from '../../analysis/signature/contrasts.ts';
import { RATIO_SCALE_NAMES } from '../../analysis/signature/given.ts';
import { guessControl } from '../../analysis/signature/suggest.ts';
import { titlesOf } from '../../analysis/signature/wording.ts';
import { at } from '../../collections.ts';
import { counted, InputError } from '../../messages.ts';
import type { RatioPlan, SignatureSettings } from '../../settings/signature.ts';
import { findColumn, levelsOf, type Samples } from '../../study/columns.ts';
import { NAME_COLUMN } from '../../study/join.ts';
import { Select } from '../common/controls.tsx';
import { Dialog } from '../common/Dialog.tsx';
import { getState } from '../state/store.ts';
import { confirmRatios } from './confirm.ts';
import { controlsIn, planOf, rolesOf, type RoleRow } from './roles.ts';
import { RoleTable } from './RoleTable.tsx';
import './signature.css';

type Groups = RatioPlan & { kind: 'groups' };

const KINDS = [
  ['groups', 'Treated over controls, by a column of the sheet'],
  ['listed', 'Treated over controls, sample by sample'],
  ['given', 'The table holds ratios already'],
] as const;

const asOptions = (names: string[]) => names.map((name) => [name, name] as const);

/** Labels that differ only in case stay apart on screen, until the user has said otherwise. */
function labelCase() {
  return getState().settings.labelCase === 'merge' ? 'merge' : 'keep';
}

function labelsIn(samples: Samples, column: string): string[] {
  return levelsOf(findColumn(samples, column, labelCase())).map(({ label }) => label);
}

function groupsBy(samples: Samples, column: string): Groups {
  const labels = labelsIn(samples, column);
  const control = guessControl(labels) ?? labels[0] ?? '';
  return { kind: 'groups', column, control, treated: null, within: null, paired: false };
}

function rowsFor(samples: Samples, plan: RatioPlan | null): RoleRow[] {
  try {
    const divided = plan && plan.kind !== 'given';
    return rolesOf(samples.names, divided ? findContrasts(samples, plan, labelCase()).list : []);
  } catch (error) {
    if (error instanceof InputError) return rolesOf(samples.names, []);
    throw error;
  }
}

interface GroupProps {
  samples: Samples;
  columns: string[];
  plan: Groups;
  onChange: (plan: Groups) => void;
}

function GroupFields({ samples, columns, plan, onChange }: GroupProps) {
  const labels = labelsIn(samples, plan.column);
  const others = columns.filter((name) => name !== plan.column);
  return (
    <>
      <Select
        label="Group column"
        value={plan.column}
        options={asOptions(columns)}
        onChange={(column) => onChange(groupsBy(samples, column))}
      />
      <Select
        label="Controls"
        value={plan.control}
        options={asOptions(labels)}
        onChange={(control) => onChange({ ...plan, control, treated: null })}
      />
      <Select
        label="Treated"
        value={plan.treated ?? ''}
        options={[
          ['', 'Every other group'],
          ...asOptions(labels.filter((l) => l !== plan.control)),
        ]}
        onChange={(treated) => onChange({ ...plan, treated: treated || null })}
      />
      <Select
        label="Matching"
        value={plan.within === null ? '' : `${Number(plan.paired)}${plan.within}`}
        options={[
          ['', 'Each over all the controls'],
          ...others.map((name) => [`1${name}`, `Paired by ${name}`] as const),
          ...others.map((name) => [`0${name}`, `Separate experiments by ${name}`] as const),
        ]}
        onChange={(key) =>
          onChange({ ...plan, within: key.slice(1) || null, paired: key.startsWith('1') })
        }
      />
    </>
  );
}

interface Props {
  samples: Samples;
  start: RatioPlan | null;
  onClose: () => void;
}

export function RatioEditor({ samples, start, onClose }: Props) {
  const columns = samples.columns.map(({ name }) => name).filter((name) => name !== NAME_COLUMN);
  const [plan, setPlan] = useState<RatioPlan>(() => start ?? planOf([]));
  const [rows, setRows] = useState(() => rowsFor(samples, start));
  const [own, setOwn] = useState(() => {
    const { average, ratioScale, description, organism } = getState().settings.signature;
    return { average, ratioScale, description, organism };
  });

  const regroup = (groups: Groups) => {
    setPlan(groups);
    setRows(rowsFor(samples, groups));
  };
  const relist = (edited: RoleRow[]) => {
    setPlan(planOf(edited));
    setRows(edited);
  };
  const changeKind = (kind: RatioPlan['kind']) => {
    if (kind === 'given') setPlan({ kind, condition: null });
    else if (kind === 'listed') relist(rows);
    else regroup(groupsBy(samples, at(columns, 0)));
  };
  const text = (label: string, name: 'description' | 'organism', placeholder: string) => (
    <label className="field">
      <span>{label}</span>
      <input
        value={own[name]}
        placeholder={placeholder}
        onChange={({ target }) => setOwn({ ...own, [name]: target.value })}
      />
    </label>
  );

  const given = plan.kind === 'given';
  const treated = given ? rows.length : rows.filter(({ role }) => role === 'treated').length;
  const ready = given || (treated > 0 && controlsIn(rows).length > 0);
  const scales = Object.entries({ auto: 'Recognise from the values', ...RATIO_SCALE_NAMES });
  return (
    <Dialog title="Set up ratios" onClose={onClose}>
      <div className="ratio-fields">
        <Select
          label="Ratios are"
          value={plan.kind}
          options={KINDS.filter(([kind]) => kind !== 'groups' || columns.length > 0)}
          onChange={changeKind}
        />
        {plan.kind === 'groups' && (
          <GroupFields samples={samples} columns={columns} plan={plan} onChange={regroup} />
        )}
        {plan.kind === 'given' && (
          <>
            <Select
              label="Their scale"
              value={own.ratioScale}
              options={scales as [SignatureSettings['ratioScale'], string][]}
              onChange={(ratioScale) => setOwn({ ...own, ratioScale })}
            />
            <Select
              label="Condition"
              value={plan.condition ?? ''}
              options={[['', 'Not known'], ...asOptions(columns)]}
              onChange={(condition) => setPlan({ ...plan, condition: condition || null })}
            />
          </>
        )}
      </div>
      {!given && <RoleTable rows={rows} titleOf={titlesOf(samples)} onChange={relist} />}
      <div className="ratio-fields">
        {!given && (
          <Select
            label="Several controls"
            value={own.average}
            options={[
              ['mean', 'Take their mean'],
              ['median', 'Take their median'],
            ]}
            onChange={(average) => setOwn({ ...own, average })}
          />
        )}
        {text('Organism', 'organism', 'From the genes')}
        {text('Description', 'description', 'For the library, such as the cell type')}
      </div>
      <div className="spread">
        <span className="muted small" role="status">
          {ready
            ? `This gives ${counted(treated, 'signature')}.`
            : 'At least one treated sample needs a control.'}
        </span>
        <button
          className="primary"
          disabled={!ready}
          onClick={() => {
            confirmRatios(plan, own);
            onClose();
          }}
        >
          Use these
        </button>
      </div>
    </Dialog>
  );
}
