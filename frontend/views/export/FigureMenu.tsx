import { Select } from '../common/controls.tsx';
import { save } from './save.ts';

/** A standalone SVG, as an element or as its text, with `width` and `height` in pixels. */
export type Drawing = () => SVGSVGElement | string | Promise<SVGSVGElement | string>;

export function FigureMenu({ name, svg }: { name: string; svg: Drawing }) {
  const saveAs = async (format: string) => {
    const drawn = await svg();
    const text = typeof drawn === 'string' ? drawn : new XMLSerializer().serializeToString(drawn);
    save(`${name}.${format}`, new Blob([text]));
  };
  return (
    <Select
      bare
      label={`Save figure: ${name}`}
      placeholder="Save figure…"
      value=""
      options={[['svg', 'SVG']]}
      onChange={(format) => void saveAs(format)}
    />
  );
}
