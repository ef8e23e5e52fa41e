import { hrefTo } from './route';

/** `#1234`, which opens that record in Log. */
export function RecordLink({ seq }: { seq: number }) {
  return (
    <a className="numeric" href={hrefTo({ tab: 'log', filter: '', record: seq })}>
      #{seq}
    </a>
  );
}
