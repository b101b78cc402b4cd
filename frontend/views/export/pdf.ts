import regular from '@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?inline';
import bold from '@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf?inline';
import { jsPDF } from 'jspdf';
import { svg2pdf } from 'svg2pdf.js';
import { unique } from '../../collections.ts';
import { examples, InputError } from '../../messages.ts';
import { sizeOf } from './drawing.ts';

const POINTS_PER_PIXEL = 0.75;
const LONGEST_SIDE = 14_400;

/** Arimo has Arial's metrics, and the Greek letters that pathways are named with. */
const FONT = 'Arimo';

function requireGlyphs(pdf: jsPDF, text: string): void {
  const font = pdf.setFont(FONT).getFont().metadata as { characterToGlyph(code: number): number };
  const absent = unique(text.match(/\S/gu) ?? []).filter(
    (letter) => !font.characterToGlyph(letter.codePointAt(0) ?? 0),
  );
  if (absent.length > 0)
    throw new InputError(
      `The PDF’s font lacks ${examples(absent)}. Save the figure as SVG or PNG.`,
    );
}

export async function pdfOf(svg: SVGSVGElement): Promise<Blob> {
  const size = sizeOf(svg);
  const scale = Math.min(POINTS_PER_PIXEL, LONGEST_SIDE / Math.max(...size));
  const [width, height] = [size[0] * scale, size[1] * scale];
  const pdf = new jsPDF({
    unit: 'pt',
    format: [width, height],
    orientation: width > height ? 'landscape' : 'portrait',
    putOnlyUsedFonts: true,
    compress: true,
  });
  for (const [style, address] of Object.entries({ normal: regular, bold })) {
    pdf.addFileToVFS(style, address.slice(address.indexOf(',') + 1));
    pdf.addFont(style, FONT, style);
  }
  requireGlyphs(pdf, svg.textContent);

  for (const each of [svg, ...svg.querySelectorAll('[font-family]')])
    each.setAttribute('font-family', FONT);
  for (const each of svg.querySelectorAll('[font-weight]')) {
    const weight = each.getAttribute('font-weight');
    each.setAttribute('font-weight', weight === 'bold' || Number(weight) > 500 ? 'bold' : 'normal');
  }
  // A halo, which should lie beneath its text, would be drawn over it.
  for (const haloed of svg.querySelectorAll('[paint-order]')) haloed.removeAttribute('stroke');
  await svg2pdf(svg, pdf, { width, height });
  return pdf.output('blob');
}
