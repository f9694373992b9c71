// Types for waydown-node.cjs. Keep this file beside it.

export interface Probe {
  /** Ends the trace before the process ends. */
  end(): void;
}

/** Begins a trace in `file`, by default trace.jsonl. `buffer` is how many bytes to keep while it takes none. */
export function start(options?: {file?: string; buffer?: number}): Probe;
