// Types for waydown-phaser.js. Keep this file beside it.

export interface Options {
  /** Where to send the trace. The default is http://127.0.0.1:7420/trace. */
  url?: string;
  /** Takes each batch of lines, in place of `url`. */
  send?: (lines: string) => unknown;
  /** Also record the events that only the engine hears. */
  frames?: boolean;
  /** How many bytes to keep while the debugger is away. */
  buffer?: number;
}

export interface Probe {
  /** Also records a bus that is not Phaser's: an emitter or its class, a mitt, or an RxJS subject. */
  watch(bus: object): Probe;
  /** Ends the trace, and sends what is left of it. */
  end(): Promise<void>;
}

declare global {
  var waydown: {
    /** Starts to record. Call it before making the game. */
    attach(phaser: object, options?: Options): Probe;
  };
}
