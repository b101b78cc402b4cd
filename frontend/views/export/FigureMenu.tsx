import { unchanged } from '../../analysis/outputs.ts';
import { elementOf, svgOf, type Drawing } from './drawing.ts';
import { ExportMenu, type Export } from './ExportMenu.tsx';
import { currentCodes } from './names.ts';
import { usePinned } from './pinned.ts';
import { pngOf } from './png.ts';

export type { Drawing };

const FORMATS = {
  svg: ['SVG, to edit', svgOf],
  pdf: ['PDF', async (svg: SVGSVGElement) => (await import('./pdf.ts')).pdfOf(svg)],
  png: ['PNG, 600 dpi', pngOf],
} as const;

export function FigureMenu({ name, svg }: { name: string; svg: Drawing }) {
  const exports = Object.entries(FORMATS).map(([format, [label, convert]]): [string, Export] => [
    format,
    {
      label,
      file: `${name}.${format}`,
      make: async (rename) => convert(await elementOf(svg, rename)),
    },
  ]);
  const pin = async () => {
    const drawn = await svgOf(await elementOf(svg, unchanged)).text();
    const names = [...currentCodes().keys()];
    usePinned.setState([...usePinned.getState(), { name, svg: drawn, names }], true);
  };
  return (
    <ExportMenu
      label={`Save figure: ${name}`}
      placeholder="Save figure"
      onPin={pin}
      className="export"
      exports={Object.fromEntries(exports)}
    />
  );
}
