import type { Json } from './json';

/** All that went into a call's id, besides its run and the calls before it. */
export interface Request {
  id?: string;
  operation?: string;
  arguments?: Json;
  time?: number;
}

export interface FoundCall extends Request {
  operation: string;
  run: Run;
  /** Claude Code may still write it again, with more of its arguments. */
  streaming?: boolean;
}

export class Run {
  /** Its messages through the first call. They name a run that has no id of its own. */
  readonly opening: Json[] = [];
  private called = false;

  constructor(
    private readonly found: FoundCall[],
    readonly id: string | undefined,
  ) {}

  message(message: Json): void {
    if (!this.called && this.id === undefined) this.opening.push(message);
  }

  call(request: Request): FoundCall | undefined {
    if (request.operation === undefined) return undefined;
    const call = { ...request, operation: request.operation, run: this };
    this.called = true;
    this.found.push(call);
    return call;
  }
}

export class Transcript {
  readonly found: FoundCall[] = [];
  private readonly runs = new Map<string, Run>();

  /** The run with this id, wherever in the file its lines are. */
  run(id: string): Run {
    const run = this.runs.get(id) ?? this.newRun(id);
    this.runs.set(id, run);
    return run;
  }

  newRun(id?: string): Run {
    return new Run(this.found, id);
  }
}
