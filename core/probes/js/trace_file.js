// The Node probe's trace file.
import {safely} from './values.js';
/** @import {Fields, Later} from './recorder.js' */

/** Writes lines without ever waiting. What the file will not take is kept, up to `limit` bytes.
 *
 *  Events are written as soon as the running code returns, and all else at once, so that the file is whole
 *  however the process ends. A handler for Ctrl+C would make a busy game deaf to it. */
export class TraceFile {
  /** @param {typeof import('node:fs')} fs @param {string} file @param {number} limit */
  constructor(fs, file, limit) {
    this.fs = fs;
    this.limit = limit;
    this.lines = '';
    this.unwritten = Buffer.alloc(0);
    this.dropped = 0;
    this.flushedAt = 0;
    this.scheduled = false;
    this.timers = {nextTick: process.nextTick, setTimeout}; // the real ones, should a test fake them later
    const {O_WRONLY, O_CREAT, O_TRUNC, O_NONBLOCK} = fs.constants;
    try {
      this.descriptor = fs.openSync(file, O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK);
    } catch (error) {
      console.error(`waydown: nothing is recorded: ${error}`);
    }
  }

  /** Events may fill only half of the buffer, for findings need the other records more.
   *  @param {Fields} record @param {Later} [later] */
  write(record, later) {
    if (this.descriptor === undefined) return;
    const room = record.t === 'end' ? Infinity : record.event ? this.limit / 2 : this.limit;
    if (this.unwritten.length + this.lines.length >= room) return void this.dropped++;
    this.admitLoss();
    safely(() => later?.fill());
    if (record.t !== 'deliver') record.ms = Math.round(performance.now());
    this.lines += JSON.stringify(record) + '\n';
    const full = this.lines.length >= Math.min(1 << 16, this.limit / 4);
    if (full || (!this.unwritten.length && (!record.event || record.ms > this.flushedAt + 100))) this.flush();
    else this.flushSoon();
  }

  admitLoss() {
    if (this.dropped) this.lines += `{"t":"dropped","count":${this.dropped}}\n`;
    this.dropped = 0;
  }

  flushSoon() {
    if (this.scheduled) return;
    this.scheduled = true;
    const flush = () => {
      this.scheduled = false;
      this.flush();
    };
    if (this.unwritten.length) this.timers.setTimeout(flush, 100).unref();
    else this.timers.nextTick(flush);
  }

  flush() {
    const {descriptor} = this;
    if (descriptor === undefined) return;
    const bytes = Buffer.concat([this.unwritten, Buffer.from(this.lines)]);
    this.lines = '';
    this.flushedAt = performance.now();
    this.unwritten = bytes.subarray(safely(() => this.fs.writeSync(descriptor, bytes)));
    if (!this.unwritten.length) this.admitLoss();
    if (this.unwritten.length || this.lines) this.flushSoon();
  }

  end() {
    this.write({t: 'end'});
    this.flush();
    safely(() => this.fs.closeSync(this.descriptor ?? -1));
    this.descriptor = undefined;
  }
}
