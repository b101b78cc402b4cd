import { useRef, type ReactNode } from 'react';
import type { InputFile } from '../../study/source.ts';

interface Props {
  onPick: (files: InputFile[]) => Promise<void>;
  primary?: boolean;
  /** An ending, if just one file of that kind is wanted. */
  accept?: string;
  children: ReactNode;
}

export function PickFiles({ onPick, primary, accept, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button className={primary ? 'primary' : undefined} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        accept={accept}
        multiple={!accept}
        hidden
        onChange={({ target }) => {
          void onPick(Array.from(target.files ?? [], (blob) => ({ name: blob.name, blob })));
          target.value = '';
        }}
      />
    </>
  );
}
