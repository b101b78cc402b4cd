// The files of docs/, which are part of the page so that they can be read offline.
import { Marked } from 'marked';

const texts = import.meta.glob<string>('../../../docs/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const images = import.meta.glob<string>('../../../docs/*.png', {
  query: '?inline',
  import: 'default',
  eager: true,
});

const inDocs = (file: string) => `../../../docs/${file}`;

/** As GitHub names a heading, so that one link works in both places. */
function slugOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\d -]/gu, '')
    .replaceAll(' ', '-');
}

/** The contents page lists the others. */
export const CONTENTS = 'README';

export function renderPage(name: string): string | undefined {
  const text = texts[inDocs(`${name}.md`)];
  const marked = new Marked({
    walkTokens(token) {
      if (token.type === 'image') token.href = images[inDocs(token.href as string)];
      if (token.type !== 'link' || /^https?:/.test(token.href as string)) return;
      const [file = '', heading] = (token.href as string).split('#');
      token.href = ['#manual', file.replace(/\.md$/, '') || name, heading]
        .filter(Boolean)
        .join('/');
    },
    renderer: {
      heading({ tokens, text, depth }) {
        return `<h${depth} id="${slugOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
    },
  });
  return text && marked.parse(text, { async: false });
}
