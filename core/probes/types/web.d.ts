// Types for waydown-web.js. Keep this file beside it.

export interface Probe {
  /** Ends the trace, and sends what is left of it. */
  end(): Promise<void>;
}

declare global {
  var waydown: {
    /** Starts to record. Call it before the game subscribes. */
    start(options?: Options): Probe;
  };
}
