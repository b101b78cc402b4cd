// An HDF5 file through h5wasm. In the page this runs in a worker of its own.
import h5wasm, { Dataset, Group } from 'h5wasm';

export interface Node {
  /** The names in a group; null for a dataset. */
  keys: string[] | null;
  shape: number[];
  attributes: Record<string, unknown>;
}

let opened = 0;

function plain(value: unknown): unknown {
  return value instanceof BigInt64Array || value instanceof BigUint64Array
    ? Float64Array.from(value as ArrayLike<bigint>, Number)
    : value;
}

export class Hdf5File {
  #file: InstanceType<typeof h5wasm.File> | undefined;
  #discard = (): void => undefined;

  async open(blob: Blob): Promise<void> {
    const { FS } = await h5wasm.ready;
    const folder = `/${opened++}`;
    FS.mkdir(folder);
    // Only a browser's worker can read a blob in place.
    if ('FileReaderSync' in globalThis) {
      const { WORKERFS } = FS.filesystems as { WORKERFS: Parameters<typeof FS.mount>[0] };
      FS.mount(WORKERFS, { blobs: [{ name: 'file', data: blob }] }, folder);
    } else {
      FS.writeFile(`${folder}/file`, new Uint8Array(await blob.arrayBuffer()), {
        canOwn: true,
      } as object);
      this.#discard = () => FS.unlink(`${folder}/file`);
    }
    (await h5wasm.ready).activate_throwing_error_handler();
    this.#file = new h5wasm.File(`${folder}/file`, 'r');
  }

  close(): void {
    this.#file?.close();
    this.#discard();
  }

  describe(path: string): Node | null {
    // Asking for a path through a group that is not there is an error.
    let node: unknown = this.#file;
    for (const name of path.split('/').filter(Boolean))
      node = node instanceof Group && node.keys().includes(name) ? node.get(name) : null;
    if (!(node instanceof Group || node instanceof Dataset)) return null;
    const wanted = Object.entries(node.attrs).filter(([name]) =>
      /^(encoding-type|_index|column-order|shape|h5sparse_\w+)$/.test(name),
    );
    return {
      keys: node instanceof Group ? node.keys() : null,
      shape: node instanceof Dataset ? (node.shape ?? []) : [],
      attributes: Object.fromEntries(
        wanted.map(([name, attribute]) => [name, attribute.json_value]),
      ),
    };
  }

  #dataset(path: string): Dataset {
    const node = this.#file?.get(path);
    if (node instanceof Dataset) return node;
    throw new Error(`${path} is missing`);
  }

  /** Part of a dataset, cut along its first axis. */
  numbers(path: string, begin: number, end: number): Float64Array {
    if (end <= begin) return new Float64Array();
    return new Float64Array(plain(this.#dataset(path).slice([[begin, end]])) as ArrayLike<number>);
  }

  /** A whole dataset as text, with NaN as blank. */
  strings(path: string): string[] {
    const { value, metadata } = this.#dataset(path);
    const members = Object.entries(metadata.enum_type?.members ?? {});
    const named = new Map(members.map(([name, code]) => [code, name]));
    const spell = (item: string | number) => {
      if (typeof item === 'string') return item.trim();
      if (Number.isNaN(item)) return '';
      return (
        named.get(item) ??
        String(value instanceof Float32Array ? Number(item.toPrecision(7)) : item)
      );
    };
    return Array.from(plain(value) as ArrayLike<string | number>, spell);
  }
}
