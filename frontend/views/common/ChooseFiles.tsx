import { useRef, type ReactNode } from 'react';
import type { Role } from '../../messages.ts';
import { addFiles } from '../state/files.ts';

interface Props {
  role?: Role;
  primary?: boolean;
  onChosen?: () => void;
  children: ReactNode;
}

/** A button that opens files as `role` or, without one, as whatever they turn out to be. */
export function ChooseFiles({ role, primary, onChosen, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button className={primary ? 'primary' : undefined} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void addFiles(
            Array.from(target.files ?? [], (blob) => ({ name: blob.name, blob })),
            { role },
          );
          target.value = '';
          onChosen?.();
        }}
      />
    </>
  );
}
