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
