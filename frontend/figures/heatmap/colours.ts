// From a value to its colour. Every palette can be read with any colour vision.
import { at } from '../../collections.ts';
import { clamp } from './ruler.ts';

interface Palette {
  title: string;
  diverging: boolean;
  light: string;
  /** Where the neutral colour is white, a dark page has its own, so that it stays in the background. */
  dark?: string;
}

/** The light ones are ColorBrewer's (Cynthia Brewer), and viridis (Smith and van der Walt). */
export const PALETTES = {
  'blue-red': {
    title: 'Blue to red',
    diverging: true,
    light: '2166ac 67a9cf d1e5f0 f7f7f7 fddbc7 ef8a62 b2182b',
    dark: '7cc0f8 3f88c8 2b4f73 262c35 73383a c8524a ff9478',
  },
  'purple-orange': {
    title: 'Purple to orange',
    diverging: true,
    light: '542788 998ec3 d8daeb f7f7f7 fee0b6 f1a340 b35806',
    dark: 'c3aef5 8a6fc9 4f4277 262c35 6b4a26 bd7a24 ffb84d',
  },
  'teal-brown': {
    title: 'Teal to brown',
    diverging: true,
    light: '01665e 5ab4ac c7eae5 f7f7f7 f6e8c3 d8b365 8c510a',
    dark: '72dccf 329b91 265a5a 262c35 5e4c2e a67e38 ecc274',
  },
  blues: {
    title: 'Blues',
    diverging: false,
    light: 'f7fbff c6dbef 6baed6 2171b5 08306b',
    dark: '262c35 2b4f73 3f88c8 7cc0f8 dcefff',
  },
  viridis: {
    title: 'Viridis',
    diverging: false,
    light: '440154 472d7b 3b528b 2c728e 21918c 28ae80 5ec962 addc30 fde725',
  },
} satisfies Record<string, Palette>;

export type PaletteName = keyof typeof PALETTES;

/** All that decides the colour of a cell, or of a pixel that several share. */
export interface Colouring {
  palette: PaletteName;
  low: number;
  high: number;
  /** Only the sign counts: down, no call or up. */
  ternary: boolean;
  /** What a pixel shows of the cells that share it. */
  merge: 'mean' | 'extreme';
}

/** Odd, so that one shade is the very middle. */
export const SHADES = 255;

export interface Shades {
  /** From lowest to highest, as `ImageData` stores them. */
  pixels: Uint32Array;
  missing: number;
}

function pixelOf(hex: string): number {
  const rgb = parseInt(hex, 16);
  return (0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16)) >>> 0;
}

export function hexOf(pixel: number): string {
  const rgb = ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
  return `#${rgb.toString(16).padStart(6, '0')}`;
}

export function blend(from: number, to: number, share: number): number {
  let pixel = 0xff000000;
  for (let shift = 0; shift < 24; shift += 8) {
    const [a, b] = [(from >> shift) & 0xff, (to >> shift) & 0xff];
    pixel |= Math.round(a + (b - a) * share) << shift;
  }
  return pixel >>> 0;
}

export function isDark(pixel: number): boolean {
  return 0.3 * (pixel & 0xff) + 0.59 * ((pixel >> 8) & 0xff) + 0.11 * ((pixel >> 16) & 0xff) < 140;
}

/** So many even steps through colours, given as hexadecimal with spaces between. */
export function ramp(stops: string, steps: number): Uint32Array {
  const pixels = stops.split(' ').map(pixelOf);
  return Uint32Array.from({ length: steps }, (_, step) => {
    const position = (step / (steps - 1)) * (pixels.length - 1);
    const stop = Math.min(Math.floor(position), pixels.length - 2);
    return blend(at(pixels, stop), at(pixels, stop + 1), position - stop);
  });
}

/** A grey that is in no palette. */
export function missingPixel(dark: boolean): number {
  return pixelOf(dark ? '7d838a' : 'a3a5a5');
}

export function shadesOf(name: PaletteName, dark: boolean): Shades {
  const palette: Palette = PALETTES[name];
  const stops = dark ? (palette.dark ?? palette.light) : palette.light;
  return { pixels: ramp(stops, SHADES), missing: missingPixel(dark) };
}

/** Which of so many steps a value takes. Values beyond the range take its ends. */
export function stepOf(value: number, low: number, high: number, steps: number): number {
  const share = high > low ? (value - low) / (high - low) : 0.5;
  return clamp(Math.round(share * (steps - 1)), 0, steps - 1);
}
