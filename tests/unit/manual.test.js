import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { CONTENTS, renderPage } from '../../frontend/views/manual/pages.ts';

const PAGES = readdirSync(new URL('../../docs', import.meta.url)).flatMap(
  (file) => /^(.+)\.md$/.exec(file)?.[1] ?? [],
);

const linksOf = (page) => [...renderPage(page).matchAll(/href="#manual\/([^/"]*)\/?([^"]*)"/g)];

it('lists every page in the contents', () => {
  const listed = linksOf(CONTENTS).map(([, page]) => page);
  expect([CONTENTS, ...listed].sort()).toEqual(PAGES.toSorted());
});

it.each(PAGES)('has no broken link or image in %s', (page) => {
  const broken = linksOf(page).filter(([, target, heading]) => {
    const html = renderPage(target);
    return !html || (heading && !html.includes(`id="${heading}"`));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
  expect(renderPage(page)).not.toMatch(/<img src="(?!data:)/);
});
