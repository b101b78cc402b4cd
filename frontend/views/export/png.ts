import { sizeOf, svgOf } from './drawing.ts';

const DOTS_PER_PIXEL = 600 / 96;

/** Safari draws nothing on a larger canvas. */
const MOST = { area: 4096 ** 2, side: 16_384 };

/** PNG's pHYs chunk for 600 dots an inch, and where it goes: after the header. */
const RESOLUTION = Uint8Array.from(
  '00000009 70485973 00005c46 00005c46 01 14944341'.match(/\w\w/g) ?? [],
  (hex) => parseInt(hex, 16),
);
const HEADER_BYTES = 33;

export async function pngOf(svg: SVGSVGElement): Promise<Blob> {
  const [width, height] = sizeOf(svg);
  const scale = Math.min(
    DOTS_PER_PIXEL,
    Math.sqrt(MOST.area / (width * height)),
    MOST.side / Math.max(width, height),
  );
  const image = new Image();
  image.src = URL.createObjectURL(svgOf(svg));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));

  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await canvas.convertToBlob();
  return new Blob([png.slice(0, HEADER_BYTES), RESOLUTION, png.slice(HEADER_BYTES)], png);
}
