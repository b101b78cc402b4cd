// A picture as a PNG file, without a canvas, so that a figure can be made outside a page too.
import type { Picture } from './cells.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function chunk(type: string, data: Uint8Array): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(data.length + 12);
  bytes.set(new TextEncoder().encode(type), 4);
  bytes.set(data, 8);
  let crc = -1;
  for (let i = 4; i < bytes.length - 4; i++)
    crc = (CRC_TABLE[(crc ^ (bytes[i] ?? 0)) & 0xff] ?? 0) ^ (crc >>> 8);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, data.length);
  view.setInt32(bytes.length - 4, ~crc);
  return bytes;
}

/** Opaque, since journals refuse transparency: what is transparent becomes white. */
export async function pngOf({ pixels, width }: Picture, pause: () => Promise<void>) {
  const height = pixels.length / width;
  const { readable, writable } = new CompressionStream('deflate');
  const compressed = new Response(readable).arrayBuffer();
  const writer = writable.getWriter();
  for (let y = 0; y < height; y++) {
    // A line starts with its filter, and 0 is none.
    const line = new Uint8Array(1 + 3 * width);
    for (let x = 0; x < width; x++) {
      const pixel = pixels[y * width + x] || 0xffffff;
      line[3 * x + 1] = pixel;
      line[3 * x + 2] = pixel >> 8;
      line[3 * x + 3] = pixel >> 16;
    }
    await writer.write(line);
    await pause();
  }
  await writer.close();

  // After the size come the bits of a channel, and 2 for red, green and blue.
  const header = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0);
  new DataView(header.buffer).setUint32(0, width);
  new DataView(header.buffer).setUint32(4, height);
  const file = new Blob([
    Uint8Array.from(SIGNATURE),
    chunk('IHDR', header),
    chunk('IDAT', new Uint8Array(await compressed)),
    chunk('IEND', new Uint8Array()),
  ]);
  return new Uint8Array(await file.arrayBuffer());
}
