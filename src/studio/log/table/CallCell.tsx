import type { JournalRecord } from '../../../core/journal/record';
import { recordWords } from '../../../policy/explain/call-words';
import { UserText } from '../../kit/UserText';

/** A call's arguments on one line: a command as a command, and a path so that its end stays in sight. */
export function CallCell({ record }: { record: JournalRecord }) {
  const { kind, object } = recordWords(record);
  if (kind === 'file') {
    const name = Math.max(0, object.search(/[\\/][^\\/]*$/));
    return (
      <span className="call-path mono">
        {name > 0 && <UserText className="muted truncate">{object.slice(0, name)}</UserText>}
        <UserText className="truncate">{object.slice(name)}</UserText>
      </span>
    );
  }
  return <UserText className={`mono ${kind === 'other' ? 'muted' : `call-${kind}`}`}>{object}</UserText>;
}
