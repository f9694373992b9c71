export interface Options {
  /** Where to send the trace. The default is http://127.0.0.1:7420/trace. */
  url?: string;
  /** Takes each batch of lines, in place of `url`. */
  send?: (lines: string) => unknown;
  /** Also record the events that only an engine or a library hears. */
  frames?: boolean;
  /** How many bytes to keep while the debugger is away. */
  buffer?: number;
}
