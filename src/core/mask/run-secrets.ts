// The secrets that a run has shown, so that a later call which uses one is masked too, even after a reload.
import { sha256 } from '../call/sha256';
import { findSuspects, type Fingerprint, fingerprintOf } from './fingerprints';

const MOST_RUNS = 200;
const MOST_SECRETS = 32;

/** Where the fingerprints of each run's secrets outlast the tab. The secrets themselves are never stored. */
export interface FingerprintStore {
  load(run: string): Promise<Fingerprint[]>;
  save(run: string, fingerprints: Fingerprint[]): Promise<void>;
}

export class SecretsOfRun {
  /** Oldest first. */
  readonly known = new Set<string>();
  /** Those that were stored before, and have not been met since. */
  private stored: Fingerprint[] = [];
  private loading?: Promise<void>;
  private isSaved = true;

  constructor(
    private readonly run = '',
    private readonly store?: FingerprintStore,
  ) {}

  /** If it rejects, nothing of this run can safely be masked. */
  load(): Promise<void> | undefined {
    return (this.loading ??= this.store?.load(this.run).then(
      (stored) => void (this.stored = stored),
      (error: unknown) => {
        this.loading = undefined;
        throw error;
      },
    ));
  }

  add(secret: string): void {
    this.isSaved &&= this.known.has(secret);
    this.known.add(secret);
    const [oldest = ''] = this.known;
    if (this.known.size > MOST_SECRETS) this.known.delete(oldest);
  }

  findSuspects(text: string, suspects: Set<string>): void {
    for (const fingerprint of this.stored) findSuspects(text, fingerprint, suspects);
  }

  /** Those of the suspects that are secrets. They are known from now on. */
  async confirm(suspects: string[]): Promise<string[]> {
    const { stored } = this;
    const hashes = await Promise.all(suspects.map((suspect) => sha256(suspect)));
    const secrets = suspects.filter(
      (suspect, at) => this.known.has(suspect) || stored.some(({ hash }) => hash === hashes[at]),
    );
    this.stored = this.stored.filter(({ hash }) => !hashes.includes(hash));
    for (const secret of secrets) this.add(secret);
    return secrets;
  }

  /** A failure must not cost a call its record. The secrets are still known, and the next call tries again. */
  save(): Promise<void> | undefined {
    const { store } = this;
    if (this.isSaved || !store) return undefined;
    this.isSaved = true;
    return Promise.all(Array.from(this.known, fingerprintOf))
      .then((fresh) => {
        const older = this.stored.filter(({ hash }) => !fresh.some((each) => each.hash === hash));
        return store.save(this.run, [...older, ...fresh].slice(-MOST_SECRETS));
      })
      .catch(() => void (this.isSaved = false));
  }
}

/** The latest runs' secrets. */
export class RunSecrets {
  private readonly runs = new Map<string, SecretsOfRun>();

  constructor(private readonly store?: FingerprintStore) {}

  /** A call that belongs to no run shares nothing. */
  of({ run }: { run?: string }): SecretsOfRun | undefined {
    if (run === undefined) return undefined;
    const secrets = this.runs.get(run) ?? new SecretsOfRun(run, this.store);
    this.runs.delete(run);
    this.runs.set(run, secrets);
    const [oldest = ''] = this.runs.keys();
    if (this.runs.size > MOST_RUNS) this.runs.delete(oldest);
    return secrets;
  }
}
