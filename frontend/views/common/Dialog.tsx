import { useEffect, useRef, type ReactNode } from 'react';
import { RemoveButton } from './controls.tsx';

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <header className="spread">
        <h2>{title}</h2>
        <RemoveButton label="Close" onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}
