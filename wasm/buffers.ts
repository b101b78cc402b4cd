/** The buffers behind every typed array in a value, however deeply it is nested. */
export function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

const disposable = new WeakSet<ArrayBuffer>();

/** Marks a value as made for one call, so that its arrays move to the worker without a copy. */
export function handOver<T>(value: T): T {
  for (const buffer of buffersIn(value)) disposable.add(buffer);
  return value;
}

export function handedOverIn(value: unknown): ArrayBuffer[] {
  return buffersIn(value).filter((buffer) => disposable.has(buffer));
}

// The system clears fresh memory page by page, which costs more than filling it. So the buffers
// that carry slices to the workers come back with the answers, and are used again.
const LOAN_BYTES = 2 ** 21;
const spare: ArrayBuffer[] = [];

/** A buffer of at least `bytes`, with any content, for the arguments of one call. */
export function borrow(bytes: number): ArrayBuffer {
  const buffer =
    bytes > LOAN_BYTES ? new ArrayBuffer(bytes) : (spare.pop() ?? new ArrayBuffer(LOAN_BYTES));
  disposable.add(buffer);
  return buffer;
}

export function loansIn(value: unknown): ArrayBuffer[] {
  return buffersIn(value).filter(({ byteLength }) => byteLength === LOAN_BYTES);
}

export function takeBack(loans: ArrayBuffer[]): void {
  spare.push(...loans);
  spare.splice(32);
}
