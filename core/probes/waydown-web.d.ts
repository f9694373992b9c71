// Types for waydown-web.js. Keep this file beside it.

export interface Options {
  /** Where to send the trace. The default is http://127.0.0.1:7420/trace. */
  url?: string;
  /** Takes each batch of lines, in place of `url`. */
  send?: (lines: string) => unknown;
  /** Also record the events that only a library hears. */
  frames?: boolean;
  /** How many bytes to keep while the debugger is away. */
  buffer?: number;
}

export interface Probe {
  /** Records an emitter or its class, a mitt, or an RxJS subject. */
  watch(bus: object): Probe;
  /** Begins a run of a level, after closing the last run of that name. */
  open(name: string): void;
  /** Says that a level is over and that its teardown has run. It removes no listener. */
  close(name: string): void;
  /** Runs `work` as the code of an open level, or with null of the whole game. */
  within<T>(name: string | null, work: () => T): T;
  /** Ends the trace, and sends what is left of it. */
  end(): Promise<void>;
}

declare global {
  var waydown: {
    /** Starts to record. Call it before the game subscribes. */
    start(options?: Options): Probe;
  };
}
