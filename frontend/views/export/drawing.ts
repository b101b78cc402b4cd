import type { Rename } from '../../analysis/outputs.ts';

/** A standalone SVG, as an element or as its text, with `width` and `height` in pixels. */
export type Drawing = () => SVGSVGElement | string | Promise<SVGSVGElement | string>;

/** The drawing as an element of its own, with its words renamed. */
export async function elementOf(drawing: Drawing, rename: Rename): Promise<SVGSVGElement> {
  const drawn = await drawing();
  const svg =
    typeof drawn === 'string'
      ? (new DOMParser()
          .parseFromString(drawn, 'image/svg+xml')
          .querySelector('svg') as SVGSVGElement)
      : drawn;
  const words = document.createTreeWalker(svg, NodeFilter.SHOW_TEXT);
  while (words.nextNode()) words.currentNode.nodeValue = rename(words.currentNode.nodeValue ?? '');
  for (const labelled of [svg, ...svg.querySelectorAll('[aria-label]')])
    labelled.removeAttribute('aria-label');
  return svg;
}

export function sizeOf(svg: SVGSVGElement): [number, number] {
  return [svg.width.baseVal.value, svg.height.baseVal.value];
}

export function svgOf(svg: SVGSVGElement): Blob {
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
}
