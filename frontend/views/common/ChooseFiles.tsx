import { useRef, type ReactNode } from 'react';
import type { Role } from '../../messages.ts';
import type { InputFile } from '../../study/source.ts';
import { openFiles } from '../state/open.ts';

interface Props {
  role?: Role;
  primary?: boolean;
  onChosen?: () => void;
  /** Takes the files, in place of the study. */
  onFiles?: (files: InputFile[]) => Promise<void>;
  children: ReactNode;
}

/** A button that opens a file as `role`. Several may be a whole study, so their content decides. */
export function ChooseFiles({ role, primary, onChosen, onFiles, children }: Props) {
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
          void (onFiles ?? openFiles)(files, {
            role: files.length === 1 || role === 'sets' ? role : undefined,
          });
          target.value = '';
          onChosen?.();
        }}
      />
    </>
  );
}
