import type { MainModule } from '../build/wasm/core.js';

export type * from '../build/wasm/core.js';

/** The functions that the bindings export. */
export type Core = MainModule;

/** Embind's types allow bytes for a string field, but one that it returns is always a string. */
export type Returned<T> = T extends ArrayBuffer | Uint8Array | Uint8ClampedArray | Int8Array
  ? never
  : T extends Float64Array | Int32Array
    ? T
    : { [Key in keyof T]: Returned<T[Key]> };

export type Output<Name extends keyof Core> = Returned<ReturnType<Core[Name]>>;

export type Matrix = ReturnType<Core['standardise']>;
