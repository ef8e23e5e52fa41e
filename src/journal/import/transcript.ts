import { type Json, objectsIn } from '../../core/call/json';
import { ensure } from '../../core/policy/once';
import { type FoundCall, noteProblem, type Reading, type Request, type Result, type Setting } from './call';
import { asText } from './members';
import type { Conversation } from './once/known-calls';
import { wordsDigest } from './once/digest';
import { Pairing } from './pairing';
import { Requests } from './requests';
import { writtenByUser } from './user-words';

/** `lines` may go on anywhere later in the file; a `list` is whole; a `request` may repeat the ones before it. */
type Kind = 'lines' | 'list' | 'request';

let made = 0;

/** One copy of a conversation, or of a part of one. A reader tells it the calls and results, in the file's order. */
export class Run {
  readonly serial = ++made;
  /** Where a result's id is looked for. */
  scope: string;
  /** It holds for the calls that follow, unless they say otherwise. */
  setting: Setting = {};
  nearTime?: number;
  origin?: string;
  /** What to call a run whose `id` is not known, in place of a name made from its first call. */
  title?: string;
  /** For a request: how many messages it has. */
  length = 0;
  /** For a subagent that has a session of its own: the session that started it, whose run its calls are part of. */
  parent?: string;
  /**
   * The conversation that it turned out to be, and what the user has written since its last call. Requests to a model
   * that name one another share this.
   */
  thread: { conversation?: Conversation; requests?: string[] } = {};
  /** Nothing more will be added. */
  ended = false;
  calls = 0;
  words = 0;
  private said?: string;
  /** The calls of this turn. */
  private recent: FoundCall[] = [];

  constructor(
    readonly transcript: Transcript,
    readonly id: string | undefined,
    readonly kind: Kind,
  ) {
    this.scope = id !== undefined ? `run ${id}` : kind === 'lines' ? 'lines' : String(this.serial);
    if (kind === 'request') this.thread.requests = [];
  }

  /** The content of a message in the user's name. What the user wrote of it goes with the next call. */
  request(content: Json | undefined): void {
    const texts = typeof content === 'string' ? [content] : objectsIn(content).map(({ text }) => asText(text) ?? '');
    const written = texts.flatMap((text) => writtenByUser(text) ?? []);
    if (written.length > 0) (this.thread.requests ??= []).push(written.join('\n'));
  }

  /** What the user said. It tells apart conversations, and turns, whose calls look alike. */
  hear(text: string): void {
    if (this.id !== undefined || (this.said === undefined && this.words === 0 && this.calls === 0)) this.said = text;
  }

  /** `result` is for a call that carries its own. */
  call(format: string, request: Request, result?: Result): FoundCall | undefined {
    const { id, operation, labels } = request;
    const { transcript, setting } = this;
    if (operation === undefined) {
      transcript.problem('A call names no tool, so it was left out.');
      return undefined;
    }
    if (this.said !== undefined) this.words = wordsDigest(this.said);
    this.said = undefined;
    const call: FoundCall = {
      ...request,
      operation,
      origin: request.origin ?? this.origin,
      cwd: request.cwd ?? setting.cwd,
      workdir: request.workdir ?? setting.workdir,
      requests: request.bySubagent || this.parent !== undefined ? [] : this.thread.requests?.splice(0),
      labels: labels ? { ...setting.labels, ...labels } : setting.labels,
      format,
      run: this,
      words: this.words,
      nearTime: this.nearTime,
      result,
      position: transcript.position,
    };
    this.calls++;
    transcript.found.push(call);
    transcript.formats.add(format);
    if (result) return call;
    if (this.recent.at(-1)?.result) this.recent = this.recent.filter((each) => !each.result);
    this.recent.push(call);
    if (id !== undefined) transcript.shared.pairing.expect(call, id);
    return call;
  }

  waitingCall(id: string | undefined): FoundCall | undefined {
    return id === undefined ? undefined : this.transcript.shared.pairing.waitingCall(this, id);
  }

  /**
   * It answers the latest unanswered call of its id. Where either has no id, it answers the turn's first unanswered
   * call, of the tool that it names if it names one.
   */
  result(id: string | undefined, result: Result, operation?: string): void {
    const { shared, place, position } = this.transcript;
    const isOpen = (call: FoundCall) => !call.result && (id === undefined || call.id === undefined);
    const call =
      this.waitingCall(id) ??
      this.recent.find((each) => isOpen(each) && each.operation === operation) ??
      this.recent.find(isOpen);
    if (call) call.result = result;
    else shared.pairing.keep({ id, result, run: this, calls: this.calls, place, position });
    if (call?.original) call.original.result ??= result;
    // Asking drops the calls that have their results, and so frees them.
    this.waitingCall(id);
  }

  /** A new turn has begun, so the calls that have no result yet are unlikely to get one. */
  moveOn(): void {
    for (const call of this.recent) call.passed = true;
    this.recent = [];
  }
}

/** What the files of one import have in common. */
export class Shared {
  readonly pairing = new Pairing();
  readonly requests = new Requests();

  /** `separateFiles`: the user says that runs which only look the same in two files are two. */
  constructor(readonly separateFiles: boolean) {}
}

/** What has been found in one file so far. */
export class Transcript {
  readonly found: FoundCall[] = [];
  readonly formats = new Set<string>();
  readonly serial = ++made;
  /** Where the reading is, in the file and in the bytes of the whole import. */
  place?: string;
  position = 0;
  private readonly runs = new Map<string, Run>();

  constructor(
    readonly reading: Reading,
    readonly shared: Shared,
  ) {}

  /** The run with this id, wherever in the file its lines are. */
  run(id: string): Run {
    return ensure(this.runs, id, () => this.newRun(id));
  }

  newRun(id?: string, kind: Kind = 'lines'): Run {
    return new Run(this, id, kind);
  }

  problem(message: string): void {
    noteProblem(this.reading, { place: this.place, message });
  }
}
