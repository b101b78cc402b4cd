import { useEffect, useMemo } from 'react';
import { usePlace } from '../state/route.ts';
import { CONTENTS, renderPage } from './pages.ts';
import './manual.css';

export function Manual() {
  const [name = '', heading = ''] = usePlace().split('/');
  const [contents, page] = useMemo(
    () => [renderPage(CONTENTS) ?? '', renderPage(name) ?? renderPage('getting-started') ?? ''],
    [name],
  );
  useEffect(() => {
    scrollTo(0, 0);
    document.getElementById(heading)?.scrollIntoView();
  }, [name, heading]);
  return (
    <div className="manual">
      <nav aria-label="Manual" dangerouslySetInnerHTML={{ __html: contents }} />
      <article className="card prose" dangerouslySetInnerHTML={{ __html: page }} />
    </div>
  );
}
