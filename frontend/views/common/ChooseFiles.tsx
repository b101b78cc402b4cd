import { useRef, type ReactNode } from 'react';
import type { Role } from '../../messages.ts';
import { openFiles } from '../state/open.ts';

interface Props {
  role?: Role;
  primary?: boolean;
  onChosen?: () => void;
  children: ReactNode;
}

/** A button that opens a file as `role`. Several may be a whole study, so their content decides. */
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
          const files = Array.from(target.files ?? [], (blob) => ({ name: blob.name, blob }));
          void openFiles(files, { role: files.length === 1 || role === 'sets' ? role : undefined });
          target.value = '';
          onChosen?.();
        }}
      />
    </>
  );
}
