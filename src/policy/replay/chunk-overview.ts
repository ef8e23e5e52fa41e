// What a first reading of a chunk notes down, so that a later replay can read only the lines that it needs.
import type { Line } from '../../core/journal/lines';
import type { TicketSpan } from '../../core/policy/history/tickets';
import { ensure } from '../../core/policy/once';
import { Numbering } from './numbering';
import { type CallShape, shapeKey } from './rule-plan';
import { LF } from '../../core/text/lines';

/** Some of a chunk's lines, one after another. */
export interface Excerpt {
  bytes: Uint8Array;
  /** Where each begins in the chunk, and where in `bytes`. */
  starts: Map<number, number>;
}

/** It is the same under any policy. */
export interface Overview {
  shapes: CallShape[];
  /** For each listed decision, its call's place in `shapes`. */
  calls: Uint32Array;
  tickets: TicketSpan[];
  /** Every line of the chunk's rarest operations. */
  rare: Excerpt;
}

/** The most of a chunk's bytes that its rare lines take. */
const RARE_SHARE = 0.03;

export class OverviewNotes {
  private readonly shapes = new Numbering(shapeKey);
  private readonly calls: number[] = [];
  private readonly operations = new Map<string, { size: number; lines: Line[] }>();

  /** A call that has one decision, or two. */
  add(line: Line, shape: CallShape, decisions: number): void {
    const number = this.shapes.number(shape);
    for (let each = 0; each < decisions; each++) this.calls.push(number);
    const operation = ensure(this.operations, shape.operation, () => ({ size: 0, lines: [] }));
    operation.size += line.end - line.start + 1;
    operation.lines.push(line);
  }

  finish(bytes: Uint8Array, tickets: TicketSpan[]): Overview {
    return { shapes: this.shapes.items, calls: Uint32Array.from(this.calls), tickets, rare: this.rareLines(bytes) };
  }

  private rareLines(chunk: Uint8Array): Excerpt {
    const rarest: Line[][] = [];
    let total = 0;
    for (const { size, lines } of [...this.operations.values()].sort((a, b) => a.size - b.size)) {
      if (total + size > RARE_SHARE * chunk.length) break;
      total += size;
      rarest.push(lines);
    }
    const excerpt: Excerpt = { bytes: new Uint8Array(total), starts: new Map() };
    let at = 0;
    for (const { start, end } of rarest.flat()) {
      excerpt.starts.set(start, at);
      excerpt.bytes.set(chunk.subarray(start, end), at);
      at += end - start;
      excerpt.bytes[at++] = LF;
    }
    return excerpt;
  }
}
