interface Entry {
  inputs: readonly unknown[];
  options: string;
  result: unknown;
}

/** The last finished result of each step. */
export class Memory {
  readonly #entries = new Map<string, Entry>();

  /** Reuses it if `inputs` are the same objects and `options` are equal as JSON. */
  async recall<T>(
    step: string,
    inputs: readonly unknown[],
    options: unknown,
    compute: () => Promise<T>,
  ): Promise<T> {
    const key = JSON.stringify(options);
    const last = this.#entries.get(step);
    const same =
      last?.inputs.length === inputs.length && last.inputs.every((input, i) => input === inputs[i]);
    if (same && last.options === key) return last.result as T;

    const result = await compute();
    this.#entries.set(step, { inputs, options: key, result });
    return result;
  }
}
