export interface Probe {
  /** Records an emitter or its class, a mitt, or an RxJS subject. */
  watch(bus: object): Probe;
  /** Begins a run of a level, after closing the last run of that name. */
  open(name: string): void;
  /** Says that a level is over and that its teardown has run. It removes no listener. */
  close(name: string): void;
  /** Runs `work` as the code of an open level, or with null of the whole game. */
  within<T>(name: string | null, work: () => T): T;
}
