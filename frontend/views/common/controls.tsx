import type { ReactNode } from 'react';

interface SelectProps<T extends string> {
  label: string;
  value: T | '';
  /** Each option's value and text. */
  options: readonly (readonly [T, string])[];
  onChange: (value: T) => void;
  placeholder?: string;
  /** Keeps the label for screen readers only. */
  bare?: boolean;
}

export function Select<T extends string>({
  label,
  value,
  options,
  onChange,
  placeholder,
  bare,
}: SelectProps<T>) {
  const select = (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.target.value as T)}
    >
      {placeholder !== undefined && (
        <option value="" disabled>
          {placeholder}
        </option>
      )}
      {value && !options.some(([option]) => option === value) && (
        <option value={value} disabled>
          {value} (none)
        </option>
      )}
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
  return bare ? (
    select
  ) : (
    <label className="field">
      <span>{label}</span>
      {select}
    </label>
  );
}

interface CheckProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

export function Check({ checked, onChange, children }: CheckProps) {
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

interface WholeNumberProps {
  label: string;
  value: number | null;
  min: number;
  max?: number;
  /** Shown for no value; without it a value is required. */
  placeholder?: string;
  onChange: (value: number | null) => void;
}

/** Reports a value when the user has finished typing it, and takes back one that is not allowed. */
export function WholeNumber({ label, value, onChange, ...limits }: WholeNumberProps) {
  const finish = (input: HTMLInputElement) => {
    const typed = input.value === '' ? null : input.valueAsNumber;
    if (!input.reportValidity()) input.value = String(value ?? '');
    else if (typed !== value) onChange(typed);
  };
  return (
    <label className="field">
      <span>{label}</span>
      <input
        key={value}
        type="number"
        defaultValue={value ?? ''}
        required={limits.placeholder === undefined}
        onBlur={(event) => finish(event.target)}
        onKeyDown={(event) => event.key === 'Enter' && finish(event.currentTarget)}
        {...limits}
      />
    </label>
  );
}

export function Search({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (value: string) => void;
}) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

export function RemoveButton({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button className="remove" aria-label={label} title={label} onClick={onClick}>
      ×
    </button>
  );
}
