// What keeping a studio's own journal needs of storage. Every piece of work takes a snapshot, plans from that alone,
// and commits. The commit compares the generation, then shows the planner what is stored now. No lock is relied on.
import type { Checkpoint } from '../journal/chain';
import type { Chunk, Snapshot } from '../journal/source';
import type { JournalState, Span } from '../journal/state';
import type { Reader } from '../journal/verify-journal';
import type { JournalTree } from '../signing/journal-tree';
import type { SigningKey } from '../signing/keys';
import type { Caution, Removal } from './removal';
import type { PolicyChoice, PolicyVersion } from './restored-policy';

/** What the core uses of a check's explanation. */
export interface Findings {
  total: number;
  changed: Span[];
}

export type SnapshotReader<Explanation extends Findings = Findings> = Reader<Snapshot, Explanation>;

/** The last check, if it found the journal broken. */
export interface Damage<Explanation = Findings> {
  id: string;
  time: string;
  soundThrough: number;
  result: Explanation;
}

export interface StoredTree {
  /** Absent until there is a record. */
  tree?: JournalTree;
  /** The newest signed checkpoint, which may have come with a restored journal. */
  checkpoint?: string;
  /** Every key that has signed this journal, oldest first. */
  keys: string[];
  /** The tree came with a restored journal, and has yet to be compared with that journal's checkpoint. */
  unproved?: boolean;
}

/** What is known of one generation beside its lines. All of it goes when the journal is replaced. */
export interface Notes {
  tree?: StoredTree;
  damage?: Damage;
  /** Those that the user gave. Every check holds the journal to them. */
  checkpoints?: Checkpoint[];
  policyChoice?: PolicyChoice;
  /** The last record that was downloaded with all before it, or restored from files. */
  copiedThrough?: number;
}

/** Days that wait for a person's word. */
export interface Question {
  removal: Removal;
  cautions: Caution[];
}

export interface Retention {
  /** Absent when retention is off. */
  keep?: number;
  /** The last time that was taken for right: a person acted at it, or the clock came to it in small steps. */
  clockSeen?: string;
  /** Once asked, it stays until it is answered, even if its reasons pass: a wrong clock must not win by waiting. */
  question?: Question;
  last?: { removal: Removal; time: string };
}

/** All but the lines and the policies' texts. */
export interface Stored {
  state: JournalState;
  /** Each time that a policy was put in force, oldest first. */
  versions: PolicyVersion[];
  notes: Notes;
  retention: Retention;
  hasLines: boolean;
  hasPendingCalls: boolean;
}

export type OwnSnapshot = Snapshot & Stored;

export const isOwn = (snapshot: Snapshot): snapshot is OwnSnapshot => 'notes' in snapshot;

/** The steps of one commit, in this order. */
export interface Edit {
  /** Every line and note goes, with what was queued or remembered for them. */
  clear?: true;
  /** A restored journal's parts. Its `versions` take the place of the stored ones. */
  add?: { chunks: Chunk[]; policies: Map<string, string>; versions: PolicyVersion[] };
  /** The snapshot's first chunks go, with the deliveries of the records before the new start. */
  remove?: Chunk[];
  state?: JournalState;
  /** Only the members that are named change. One that is undefined goes. */
  notes?: Notes;
  retention?: Retention;
}

export interface JournalStore {
  snapshot(): Promise<OwnSnapshot>;
  /**
   * In one transaction, writes what `decide` makes of what is stored now. It rejects with `Outdated` under another
   * generation, and with whatever `decide` throws. Nothing is written then.
   */
  commit(generation: number, decide: (now: Stored) => Edit, signal?: AbortSignal): Promise<void>;
  /** It is made when first wanted. Undefined where WebCrypto has no Ed25519. */
  signingKey(): Promise<SigningKey | undefined>;
}

export const hashInForce = ({ versions }: Stored): string | undefined => versions.at(-1)?.hash;

/** Whether a check or a checkpoint has told something against the journal since `then`. */
export function hasNewDoubts({ notes: now }: Stored, { notes: then }: Stored): boolean {
  const known = new Set(then.checkpoints?.map(({ hash }) => hash));
  const newDamage = now.damage !== undefined && now.damage.id !== then.damage?.id;
  return newDamage || (now.checkpoints ?? []).some(({ hash }) => !known.has(hash));
}
