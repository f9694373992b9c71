// Types for waydown-phaser.js. Keep this file beside it.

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
